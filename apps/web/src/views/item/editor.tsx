import type { Failure, FileText, Input } from "@kiwi/protocol";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../api.js";
import { CopyButton } from "../../parts/controls.js";
import { Banner, Failed } from "../../parts/states.js";
import { navigate, useUnsavedText } from "../../router.js";
import { refreshAll, refreshed } from "../../use-api.js";
import { Conflict } from "./conflict.js";

interface Props {
  address: Input<"file">;
  /** The file as it is on disk, which may change while the person types. */
  saved: FileText;
  /** Where to go afterwards. */
  done: string;
  /** The file is no longer at its address. */
  isGone: boolean;
}

const Gone = ({ text }: { text: string }) => (
  <Banner tone="warning">
    <strong>This file was moved or deleted while you were editing</strong>
    <p>
      Your text is still below, and is not saved. Copy it, or restore the item from{" "}
      <a href="/changes" target="_blank" rel="noopener">
        Changes, in a new tab
      </a>
      , and save again.
    </p>
    <CopyButton text={text} label="Copy my text" />
  </Banner>
);

export function Editor({ address, saved, done, isGone }: Props) {
  const [base, setBase] = useState(saved);
  const [text, setText] = useState(saved.text);
  const [failure, setFailure] = useState<Failure>();
  const [isSaving, setSaving] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  const isUnsaved = text !== base.text;
  const isBehind = saved.hash !== base.hash && !isSaving;
  useUnsavedText(isUnsaved);
  useLayoutEffect(() => {
    field.current?.setSelectionRange(0, 0);
    field.current?.focus({ preventScroll: true });
  }, []);

  useLayoutEffect(() => {
    if (!isGone) setFailure(undefined);
  }, [isGone]);

  function goOnFromSaved(next: string): void {
    setBase(saved);
    setText(next);
    setFailure(undefined);
  }
  useLayoutEffect(() => {
    if (isBehind && (!isUnsaved || text === saved.text)) goOnFromSaved(saved.text);
  });

  async function save(over: FileText): Promise<void> {
    setSaving(true);
    try {
      await ask("save", { ...address, text, hash: over.hash });
      // Or the next view would start with the old text.
      await refreshed("item", "file");
      navigate(done, { force: true });
    } catch (thrown) {
      setFailure(thrown as Failure);
      setSaving(false);
    }
    refreshAll();
  }
  const canSave = isUnsaved && !isSaving && !isBehind;
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (canSave) save(base);
  }

  return (
    <div class="stack">
      {isGone || failure?.code === "not_found" ? (
        <Gone text={text} />
      ) : (
        failure && !(isBehind && failure.code === "conflict") && <Failed failure={failure} />
      )}
      {isBehind && (
        <Conflict
          base={base.text}
          theirs={saved.text}
          mine={text}
          onResolve={goOnFromSaved}
          onOverwrite={() => save(saved)}
        />
      )}
      <textarea
        ref={field}
        class="editor"
        aria-label="The file's text"
        spellcheck={false}
        readOnly={isSaving}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="toolbar save-bar">
        <button type="button" class="primary" disabled={!canSave} onClick={() => save(base)}>
          Save
        </button>
        <a class="button" href={done}>
          Cancel
        </a>
        <span class="grow muted">
          {isUnsaved
            ? "Not saved yet. Ctrl+S or ⌘S saves."
            : "The present text stays in the history."}
        </span>
      </div>
    </div>
  );
}
