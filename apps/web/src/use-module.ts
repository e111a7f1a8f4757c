import type { Failure } from "@kiwi/protocol";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "./use-api.js";

const NOT_LOADED: Failure = {
  code: "unreachable",
  error: "A part of the page did not load.",
  hint: "See that kiwi ui is still running, and reload.",
};

/** Makes a hook for a heavy module, which is fetched when a view first needs it. */
export function lazyModule<Module>(load: () => Promise<Module>): () => Answer<Module> {
  let data: Module | undefined;
  return function useModule() {
    const [state, setState] = useState<Answer<Module>>({ data, isLoading: !data });
    useEffect(() => {
      load().then(
        (loaded) => {
          data = loaded;
          setState({ data, isLoading: false });
        },
        () => setState({ failure: NOT_LOADED, isLoading: false }),
      );
    }, []);
    return state;
  };
}
