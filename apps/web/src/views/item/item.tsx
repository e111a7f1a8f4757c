import type { FileText, ItemAddress, ItemView } from "@kiwi/protocol";
import { Tabs } from "../../parts/controls.js";
import { History } from "../../parts/history.js";
import { HoldCard } from "../../parts/hold.js";
import { Icon, TypeIcon } from "../../parts/icon.js";
import { Labels } from "../../parts/mentions.js";
import { Banner, Empty, Failed, Loaded } from "../../parts/states.js";
import { Code, linesBefore, Prose } from "../../parts/text.js";
import { itemHref, useTitle, withQuery } from "../../router.js";
import { type Answer, useApi } from "../../use-api.js";
import { Editor } from "./editor.js";
import { Facts } from "./facts.js";
import { Passages } from "./passages.js";

interface Props {
  address: ItemAddress;
  query: URLSearchParams;
}

type ItemProps = Props & { item: ItemView; isGone: boolean };

const isMissing = ({ failure }: Answer<unknown>): boolean => failure?.code === "not_found";

/** An open editor says itself that its file is gone, and how to keep the text. */
const forEditor = <Data,>(answer: Answer<Data>): Answer<Data> =>
  answer.data && isMissing(answer) ? { ...answer, failure: undefined } : answer;

const extensionOf = (path: string): string => path.split(".").at(-1)?.toLowerCase() ?? "";
const isMarkdown = (path: string): boolean => ["md", "markdown"].includes(extensionOf(path));

/** Another file of the item is its whole text, where the item's own has a header. */
function Body(props: ItemProps & { shown: FileText; tab: string }) {
  const { address, query, item, shown, tab } = props;
  const file = query.get("file") ?? undefined;
  if (tab === "edit")
    return (
      <Editor
        address={{ ...address, source: item.source, file }}
        saved={shown}
        isGone={props.isGone}
        done={itemHref(address, { file })}
      />
    );

  const content = file ? shown.text : item.content;
  const at = query.has("at") ? linesBefore(content, Number(query.get("at"))) + 1 : undefined;
  if (tab === "read" && isMarkdown(shown.path)) {
    if (!content.trim()) return <p class="muted">It has no text below its header.</p>;
    // Markdown would run the lines of a directive in bare XML together.
    if (/^\s*<(?:directive|\?xml)\b/.test(content)) return <Code text={content} language="xml" />;
    return <Prose text={content} line={at} context={{ ...item, file }} />;
  }
  const line = Number(query.get("line")) || (file ? at : undefined);
  return (
    <Code
      text={shown.revealed ?? shown.text}
      language={item.hold?.blocks === "read" ? "plaintext" : extensionOf(shown.path)}
      line={line}
    />
  );
}

function OtherFile(props: ItemProps & { tab: string; file: string }) {
  const answer = useApi("file", { ...props.address, file: props.file });
  return (
    <>
      <p class="toolbar">
        <strong>{props.file}</strong>
        <a href={itemHref(props.address)}>Back to the item</a>
      </p>
      <Loaded answer={props.tab === "edit" ? forEditor(answer) : answer}>
        {(shown) => <Body {...props} shown={shown} isGone={isMissing(answer)} />}
      </Loaded>
    </>
  );
}

function Warnings({ item }: { item: ItemView }) {
  const { broken, hold, stale, retired, superseded_by: successor } = item;
  return (
    <div class="stack">
      {broken && <Failed failure={broken} />}
      {hold && <HoldCard hold={hold} />}
      {(retired || successor) && (
        <Banner tone="warning">
          This note is {retired ?? "superseded"}.{" "}
          {successor && (
            <>
              Read <a href={itemHref({ type: item.type, id: successor })}>{successor}</a> instead.
            </>
          )}
        </Banner>
      )}
      {stale && <Banner tone="warning">This text differs from the source it was made of.</Banner>}
    </div>
  );
}

function Item({ item, ...props }: ItemProps) {
  const { address, query } = props;
  const file = query.get("file") ?? undefined;
  const isBuiltIn = item.source === "builtin";
  const isReadable = !item.broken && item.hold?.blocks !== "read";
  const hasProse = isReadable && isMarkdown(file ?? item.path);
  const tabs = [
    hasProse && ["read", "Read"],
    ["source", "Source"],
    isReadable && item.type === "document" && ["passages", "Passages"],
    !isBuiltIn && ["history", "History"],
  ].filter(Boolean) as [string, string][];
  const asked = query.get("tab");
  const known = [...tabs.map(([name]) => name), ...(isBuiltIn ? [] : ["edit"])];
  const tab = known.find((name) => name === asked) ?? (known[0] as string);

  return (
    <article class="stack">
      <header class="item-head">
        <TypeIcon type={item.type} />
        <div class="grow">
          <h1>{item.title ?? item.id}</h1>
          {item.description && <p>{item.description}</p>}
          <div class="labels">
            <Labels category={item.category} tags={item.tags} />
          </div>
        </div>
        {!isBuiltIn && (
          <div class="actions">
            {item.type === "context" && (
              <a class="button" href={withQuery("/", { context: item.id })}>
                <Icon name="library" /> Its items
              </a>
            )}
            <a class="button" href={withQuery("/graph", { around: `${item.type}:${item.id}` })}>
              <Icon name="graph" /> In the graph
            </a>
            {tab !== "edit" && (
              <a class="button" href={itemHref(item, { tab: "edit", file })}>
                <Icon name="edit" /> Edit
              </a>
            )}
          </div>
        )}
      </header>
      <Warnings item={item} />
      <div class="item-columns">
        <div class="stack">
          <Tabs current={tab} tabs={tabs} href={(name) => itemHref(address, { tab: name, file })} />
          {tab === "history" ? (
            <History item={item} />
          ) : tab === "passages" ? (
            <Passages item={item} query={query} />
          ) : file ? (
            <OtherFile key={file} {...props} item={item} tab={tab} file={file} />
          ) : (
            <Body {...props} item={item} shown={item} tab={tab} />
          )}
        </div>
        <Facts item={item} />
      </div>
    </article>
  );
}

export function ItemPage(props: Props) {
  const answer = useApi("item", props.address);
  const { type, id } = props.address;
  useTitle(answer.data?.title ?? id);
  const isGone = isMissing(answer);
  const isEditing = answer.data && props.query.get("tab") === "edit";
  if (isGone && !isEditing) {
    return (
      <Empty icon="search" title={`There is no ${type} “${id}”`}>
        It may have been moved or deleted. <a href={withQuery("/", { q: id })}>Search for it</a>, or
        look among the <a href="/changes?tab=deleted">deleted items</a>.
      </Empty>
    );
  }
  return (
    <div class="page">
      <Loaded answer={forEditor(answer)}>
        {(item) => <Item {...props} item={item} isGone={isGone} />}
      </Loaded>
    </div>
  );
}
