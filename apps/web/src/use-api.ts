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

const refreshes = new Map<() => Promise<void>, Endpoint>();

/** Asks again for all that is shown. */
export function refreshAll(): void {
  for (const refresh of refreshes.keys()) refresh();
}

/** Asks these again, and waits until their new answers are shown. */
export async function refreshed(...names: Endpoint[]): Promise<void> {
  await Promise.all([...refreshes].map(([refresh, name]) => names.includes(name) && refresh()));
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
    let asking: Promise<void> | undefined;
    let isOutdated = false;
    let pause: ReturnType<typeof setTimeout> | undefined;
    async function askUntilCurrent(quick: boolean): Promise<void> {
      isOutdated = false;
      const next = await ask(name, JSON.parse(key as string), { signal: left.signal, quick }).then(
        (data) => ({ data, failure: undefined }),
        (failure: Failure) => ({ failure }),
      );
      if (left.signal.aborted) return;
      setState((old) => ({ ...old, ...next, key }));
      if (isOutdated) return askUntilCurrent(false);
      asking = undefined;
      if (quick) pause = setTimeout(() => refresh(), PAUSE_MS);
    }
    // One request at a time, so that an earlier answer cannot overtake a later one.
    function refresh(quick = false): Promise<void> {
      isOutdated = true;
      asking ??= askUntilCurrent(quick);
      return asking;
    }
    const poll = () => document.hidden || asking || refresh();
    const timer = POLLED.includes(name) ? setInterval(poll, POLL_MS) : undefined;
    refreshes.set(refresh, name);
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
