import type { Endpoint, Failure, Input, Output } from "@kiwi/protocol";
import { useEffect, useState } from "preact/hooks";
import { ask } from "./api.js";

const POLL_MS = 10_000;
/** These look at few files however large the library is, and so are asked again as time passes. */
const POLLED: Endpoint[] = ["library", "search", "item", "file", "history", "runs", "run"];

/**
 * Where files are not watched, a sure answer walks the whole library. These first take a quick one,
 * which can miss an editor's latest save, and the sure one when the typing has paused.
 */
const QUICK: Endpoint[] = ["library", "search"];
const PAUSE_MS = 1_000;

const refreshes = new Set<() => void>();

/** Asks again for all that is shown. */
export function refreshAll(): void {
  for (const refresh of refreshes) refresh();
}

addEventListener("focus", refreshAll);
addEventListener("storage", refreshAll);

export interface Answer<Data> {
  /** The last that arrived. It stays through a failure, and until other input is answered. */
  data?: Data;
  failure?: Failure;
  /** No answer to this input has arrived yet. */
  isLoading: boolean;
}

/** An endpoint's answer, kept up with the disk. Without `input` nothing is asked. */
export function useApi<Name extends Endpoint>(
  name: Name,
  input: Input<Name> | undefined,
): Answer<Output<Name>> {
  const key = input && JSON.stringify(input);
  const [state, setState] = useState<{ key?: string; data?: Output<Name>; failure?: Failure }>({});

  useEffect(() => {
    if (!key) return;
    const left = new AbortController();
    let isAsking = false;
    let isOutdated = false;
    let pause: ReturnType<typeof setTimeout> | undefined;
    async function refresh(quick = false): Promise<void> {
      isOutdated = isAsking;
      if (isAsking) return;
      isAsking = true;
      const next = await ask(name, JSON.parse(key as string), { signal: left.signal, quick }).then(
        (data) => ({ data, failure: undefined }),
        (failure: Failure) => ({ failure }),
      );
      isAsking = false;
      if (left.signal.aborted) return;
      setState((old) => ({ ...old, ...next, key }));
      if (isOutdated) refresh();
      else if (quick) pause = setTimeout(() => refresh(), PAUSE_MS);
    }
    const poll = () => document.hidden || isAsking || refresh();
    const timer = POLLED.includes(name) ? setInterval(poll, POLL_MS) : undefined;
    refreshes.add(refresh);
    refresh(QUICK.includes(name));
    return () => {
      left.abort();
      clearInterval(timer);
      clearTimeout(pause);
      refreshes.delete(refresh);
    };
  }, [name, key]);

  const isLoading = state.key !== key;
  return { data: state.data, failure: isLoading ? undefined : state.failure, isLoading };
}
