import type { Result, SearchQuery } from "@kiwi/protocol";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ViewProps } from "../app.js";
import { moveThroughResults } from "../keyboard.js";
import { Choice, TextFilter } from "../parts/controls.js";
import { Icon, TypeIcon } from "../parts/icon.js";
import { Labels, Time } from "../parts/mentions.js";
import { ResultsPager } from "../parts/paging.js";
import { Empty, Loaded } from "../parts/states.js";
import { changed, itemHref, navigate, offsetIn, useTitle, withQuery } from "../router.js";
import { useApi } from "../use-api.js";
import { typeLabel, withoutMarks } from "../words.js";

const FILTERS = ["type", "source", "context", "category", "tag", "since"];

/** The text with the starts of the query's words marked. */
function Matched({ text, words }: { text: string; words: string[] }) {
  if (words.length === 0) return <>{text}</>;
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${words.join("|")})`, "giu");
  return (
    <>{text.split(pattern).map((part, at) => (at % 2 ? <mark key={at}>{part}</mark> : part))}</>
  );
}

const hrefOf = (result: Result): string =>
  itemHref(result, { file: result.file, at: result.offset || undefined });

function ResultRow({ result, words }: { result: Result; words: string[] }) {
  const { id, title, description, snippet, heading, page, file } = result;
  const place = [file, heading !== title && heading, page && `page ${page}`].filter(Boolean);
  const isMatch = (text = "") =>
    words.some((word) => text.toLowerCase().includes(word.toLowerCase()));
  const summary = isMatch(snippet) && !isMatch(description) ? snippet : (description ?? snippet);
  return (
    <li class="row">
      <TypeIcon type={result.type} />
      <div class="grow">
        <div class="row-head">
          <a class="row-link" href={hrefOf(result)}>
            <Matched text={title ?? id} words={words} />
          </a>
          {words.length > 0 && place.length > 0 && <span class="muted">{place.join(" · ")}</span>}
          {result.held && <span class="badge warning">Waits for approval</span>}
          {result.retired && <span class="badge">Retired</span>}
          {result.source === "user" && <span class="badge">Yours</span>}
          {result.source === "builtin" && <span class="badge">Built in</span>}
        </div>
        {summary && (
          <p class="summary">
            <Matched text={withoutMarks(summary)} words={words} />
          </p>
        )}
      </div>
      <div class="row-side">
        {result.source !== "builtin" && <Time time={result.updated_at} />}
        <span class="labels">
          <Labels category={result.category} tags={result.tags.slice(0, 2)} />
        </span>
      </div>
    </li>
  );
}

function NoResults({ text, isFiltered }: { text: string; isFiltered: boolean }) {
  if (isFiltered) {
    return (
      <Empty icon="search" title="Nothing matches with these filters">
        <a href={withQuery("/", { q: text })}>Take them off</a>
      </Empty>
    );
  }
  return text.trim() ? (
    <Empty icon="search" title="Nothing matches">
      Try other words, or look among the <a href="/changes?tab=deleted">deleted items</a>.
    </Empty>
  ) : (
    <Empty icon="library" title="This library is empty">
      Ask your agent to save a note or a workflow, add a folder with <code>kiwi add docs</code>, or
      put a Markdown file into <code>.ai/knowledge</code>.
    </Empty>
  );
}

function ContextChoice({ query }: ViewProps) {
  const listed = useApi("search", { query: "", type: "context" }).data?.results ?? [];
  const ids = new Set([...listed.map(({ id }) => id), ...query.getAll("context")]);
  const choices = [...ids].map((id): [string, string] => [id, id]);
  return (
    <Choice
      name="context"
      label="Context"
      query={query}
      choices={[["", "Any context"], ...choices]}
    />
  );
}

export function LibraryView({ query, library }: ViewProps) {
  useTitle("Library");
  const text = query.get("q") ?? "";
  const filters = Object.fromEntries(FILTERS.map((name) => [name, query.get(name) || undefined]));
  const order = query.get("sort") ?? (text.trim() ? "relevance" : "recent");
  const sort = order as SearchQuery["sort"];
  const answer = useApi("search", { query: text, ...filters, sort, offset: offsetIn(query) });
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    addEventListener("keydown", moveThroughResults);
    return () => removeEventListener("keydown", moveThroughResults);
  }, []);

  // Enter often comes before the answer to what was typed.
  const [enteredText, setEnteredText] = useState<string>();
  useLayoutEffect(() => {
    if (enteredText === undefined || (enteredText === text && answer.isLoading)) return;
    setEnteredText(undefined);
    const first = enteredText === text && !answer.failure && answer.data?.results[0];
    if (first) navigate(hrefOf(first));
  });

  const types = library?.types ?? [];
  const total = types.reduce((sum, { count }) => sum + count, 0);
  return (
    <div class="page">
      <h1 class="unseen">Library</h1>
      <label class="search">
        <Icon name="search" />
        <input
          id="search"
          ref={field}
          type="search"
          aria-label="Search the library"
          placeholder="Search the library"
          autoComplete="off"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) =>
            navigate(changed({ q: currentTarget.value }), { replace: true })
          }
          onKeyDown={({ key, isComposing, currentTarget }) =>
            key === "Enter" && !isComposing && setEnteredText(currentTarget.value)
          }
        />
        <kbd>/</kbd>
      </label>
      <nav class="pills" aria-label="Types">
        {[{ type: undefined, count: total }, ...types].map(({ type, count }) => (
          <a
            key={type}
            href={changed({ type })}
            data-type={type}
            aria-current={type === filters.type}
          >
            {type && <Icon name={type} />}
            {type ? typeLabel(type) : "All"}
            <span class="muted">{library && count.toLocaleString("en")}</span>
          </a>
        ))}
      </nav>
      <div class="toolbar">
        <Choice
          name="source"
          label="Space"
          query={query}
          choices={[
            ["", "Both spaces"],
            ["project", "This project"],
            ["user", "Your user space"],
          ]}
        />
        <Choice
          name="since"
          label="Changed"
          query={query}
          choices={[
            ["", "Any time"],
            ["1d", "Last day"],
            ["7d", "Last week"],
            ["30d", "Last month"],
          ]}
        />
        {types.some(({ type, count }) => type === "context" && count > 0) && (
          <ContextChoice query={query} />
        )}
        <TextFilter name="category" label="Category" query={query} />
        <TextFilter name="tag" label="Tag" query={query} />
        <span class="grow" />
        <Choice
          name="sort"
          label="Order"
          query={query}
          choices={
            text.trim()
              ? [
                  ["", "Best match"],
                  ["recent", "Newest first"],
                ]
              : [
                  ["", "Newest first"],
                  ["relevance", "By id"],
                ]
          }
        />
      </div>
      <Loaded answer={answer} waiting="Reading the library…">
        {(found) => {
          const typed = text.match(/[\p{L}\p{N}]{3,}/gu) ?? [];
          if (found.results.length === 0 && found.offset === 0)
            return <NoResults text={text} isFiltered={Object.values(filters).some(Boolean)} />;
          return (
            <>
              <ul class="list" aria-label="Results">
                {found.results.map((result) => (
                  <ResultRow key={hrefOf(result)} result={result} words={typed} />
                ))}
              </ul>
              <ResultsPager {...found} />
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
