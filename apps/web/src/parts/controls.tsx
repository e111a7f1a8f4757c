import { useState } from "preact/hooks";
import { changed, navigate } from "../router.js";

type Choices = [value: string, label: string][];

/** A filter that lives in the address, under `name`. The first choice is the default. */
export function Choice(props: {
  name: string;
  label: string;
  query: URLSearchParams;
  choices: Choices;
}) {
  const { name, label, query, choices } = props;
  return (
    <select
      aria-label={label}
      value={query.get(name) ?? choices[0]?.[0]}
      onChange={({ currentTarget }) =>
        navigate(changed({ [name]: currentTarget.value }), { replace: true })
      }
    >
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function TextFilter(props: { name: string; label: string; query: URLSearchParams }) {
  const { name, label, query } = props;
  return (
    <input
      class="text-filter"
      type="search"
      aria-label={label}
      placeholder={label}
      value={query.get(name) ?? ""}
      onInput={({ currentTarget }) =>
        navigate(changed({ [name]: currentTarget.value }), { replace: true })
      }
    />
  );
}

export const Tabs = (props: { current: string; tabs: Choices; href: (tab: string) => string }) => (
  <nav class="tabs" aria-label="Tabs">
    {props.tabs.map(([tab, label]) => (
      <a key={tab} href={props.href(tab)} aria-current={tab === props.current ? "page" : undefined}>
        {label}
      </a>
    ))}
  </nav>
);

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [outcome, setOutcome] = useState<string>();
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setOutcome("Copied"),
      () => setOutcome("Select it to copy"),
    );
  return (
    <button type="button" onClick={copy} onBlur={() => setOutcome(undefined)}>
      {outcome ?? label}
    </button>
  );
}

/** A command for the person's own terminal. */
export const Command = ({ text }: { text: string }) => (
  <div class="command">
    <code>{text}</code>
    <CopyButton text={text} />
  </div>
);
