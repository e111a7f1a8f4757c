import { useMemo } from "preact/hooks";
import { Diff } from "../../parts/diff.js";
import { Banner, Loaded } from "../../parts/states.js";
import { lazyModule } from "../../use-module.js";

const usePatches = lazyModule(() => import("./patches.js"));

interface Props {
  base: string;
  theirs: string;
  mine: string;
  /** Puts this text into the editor, to be saved over theirs. */
  onResolve(text: string): void;
  onOverwrite(): void;
}

export function Conflict({ base, theirs, mine, onResolve, onOverwrite }: Props) {
  const patches = usePatches();
  const diff = useMemo(() => patches.data?.difference(base, theirs), [patches.data, base, theirs]);
  const both = patches.data?.merged(base, theirs, mine);
  return (
    <Banner tone="warning">
      <strong>This file was saved elsewhere while you were editing</strong>
      <p>Nothing was overwritten, and your text is still below. This is what changed on disk:</p>
      <Loaded answer={patches}>{() => <Diff diff={diff ?? ""} />}</Loaded>
      <div class="toolbar">
        {both && (
          <button type="button" class="primary" onClick={() => onResolve(both)}>
            Add that to my text
          </button>
        )}
        <button type="button" onClick={onOverwrite}>
          Save mine over it
        </button>
        <button
          type="button"
          onClick={() => confirm("Lose your unsaved text?") && onResolve(theirs)}
        >
          Discard mine
        </button>
      </div>
    </Banner>
  );
}
