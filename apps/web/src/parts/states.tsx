import type { Failure } from "@kiwi/protocol";
import type { ComponentChildren as Children } from "preact";
import { useTitle } from "../router.js";
import { type Answer, refreshAll } from "../use-api.js";
import { Icon } from "./icon.js";

/** The core's own hints are for an agent, and these two would name its tools. */
const HINTS: Record<string, string> = {
  not_found: "It may have been moved or deleted. Search the library, or look under Changes.",
  approval_required: "Look under Approvals.",
};

/** Asking again does not mend these. */
const LASTING = ["invalid_item", "invalid_argument", "not_found"];

export function Page(props: {
  title: string;
  lead?: string;
  tools?: Children;
  children: Children;
}) {
  useTitle(props.title);
  return (
    <div class="page">
      <div class="page-head">
        <div>
          <h1>{props.title}</h1>
          {props.lead && <p>{props.lead}</p>}
        </div>
        {props.tools}
      </div>
      {props.children}
    </div>
  );
}

export const Empty = (props: { icon: string; title: string; children?: Children }) => (
  <div class="empty">
    <Icon name={props.icon} />
    <h2>{props.title}</h2>
    <p>{props.children}</p>
  </div>
);

export const Banner = (props: { tone: "error" | "warning" | "good"; children: Children }) => (
  <div class={`banner ${props.tone}`} role={props.tone === "error" ? "alert" : "status"}>
    <Icon name={props.tone === "good" ? "done" : "alert"} />
    <div>{props.children}</div>
  </div>
);

export const Failed = ({ failure, children }: { failure: Failure; children?: Children }) => (
  <Banner tone="error">
    <strong>{failure.error}</strong>
    <p>{HINTS[failure.code] ?? failure.hint}</p>
    {children}
  </Banner>
);

export function Notices({ notices = [] }: { notices?: string[] }) {
  if (notices.length === 0) return null;
  return (
    <details class="notices">
      <summary>{notices.length === 1 ? "A notice" : `${notices.length} notices`} from Kiwi</summary>
      {notices.map((notice) => (
        <p key={notice}>{notice}</p>
      ))}
    </details>
  );
}

/** An answer in each of its states. What was shown stays on the page through a failure. */
export function Loaded<Data extends object>(props: {
  answer: Answer<Data>;
  waiting?: string;
  children: (data: Data) => Children;
}) {
  const { data, failure, isLoading } = props.answer;
  return (
    <div class="loaded" aria-busy={isLoading}>
      {failure && (
        <Failed failure={failure}>
          {!LASTING.includes(failure.code) && (
            <button type="button" onClick={refreshAll}>
              Try again
            </button>
          )}
        </Failed>
      )}
      {!data && !failure && (
        <p class="waiting" role="status">
          {props.waiting ?? "Loading…"}
        </p>
      )}
      {data && props.children(data)}
      {data && "notices" in data && <Notices notices={data.notices as string[]} />}
    </div>
  );
}
