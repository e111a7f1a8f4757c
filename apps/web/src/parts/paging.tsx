import type { Results } from "@kiwi/protocol";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { changed, navigate } from "../router.js";

interface PagerProps {
  label: string;
  back?: () => void;
  on?: () => void;
}

export function Pager({ label, back, on }: PagerProps) {
  if (!back && !on) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <span>{label}</span>
      <button type="button" disabled={!back} onClick={back}>
        Previous
      </button>
      <button type="button" disabled={!on} onClick={on}>
        Next
      </button>
    </nav>
  );
}

/** For a list that the server pages. Its place is in the address. */
export function ResultsPager({ results, offset, page_size, more }: Results<unknown>) {
  const to = (place: number) => () => navigate(changed({ offset: place > 0 ? place : undefined }));
  return (
    <Pager
      label={results.length > 0 ? `${offset + 1}–${offset + results.length}` : ""}
      back={offset > 0 ? to(offset - page_size) : undefined}
      on={more ? to(offset + results.length) : undefined}
    />
  );
}

/** For a list that has arrived whole. */
export function Paged<Row>(props: {
  rows: Row[];
  size: number;
  children: (rows: Row[]) => ComponentChildren;
}) {
  const { rows, size } = props;
  const [wanted, setPage] = useState(0);
  const page = Math.max(0, Math.min(wanted, Math.ceil(rows.length / size) - 1));
  const end = Math.min((page + 1) * size, rows.length);
  return (
    <>
      {props.children(rows.slice(page * size, end))}
      <Pager
        label={`${page * size + 1}–${end} of ${rows.length.toLocaleString("en")}`}
        back={page > 0 ? () => setPage(page - 1) : undefined}
        on={end < rows.length ? () => setPage(page + 1) : undefined}
      />
    </>
  );
}
