import type { ComponentChildren as Children } from "preact";
import { useState } from "preact/hooks";

/** A row that opens. Its content is only there, and only asks the server, while it is open. */
export function Fold(props: { summary: Children; startsOpen?: boolean; children: Children }) {
  const [isOpen, setOpen] = useState(props.startsOpen ?? false);
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="line">{props.summary}</summary>
      {isOpen && <div class="fold-body">{props.children}</div>}
    </details>
  );
}
