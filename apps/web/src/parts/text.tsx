import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LinkContext } from "../rendering/links.js";
import { lazyModule } from "../use-module.js";
import { Pager } from "./paging.js";
import { Loaded } from "./states.js";

type Renderers = typeof import("../rendering/index.js");

const useRenderers = lazyModule(() => import("../rendering/index.js"));

/** As much as a browser lays out without a wait. */
const PART_CHARS = 100_000;

interface Part {
  text: string;
  /** How many lines stand before it. */
  before: number;
}

export const linesBefore = (text: string, offset = text.length): number =>
  text.slice(0, offset).split("\n").length - 1;

function partsOf(text: string): Part[] {
  const parts: Part[] = [];
  for (let start = 0, before = 0; start < text.length || start === 0; ) {
    const room = text.slice(start, start + PART_CHARS);
    const cuts = ["\n\n", "\n"].map((mark) => room.lastIndexOf(mark) + mark.length);
    const end = room.length < PART_CHARS ? undefined : cuts.find((cut) => cut > PART_CHARS / 2);
    const part = room.slice(0, end);
    parts.push({ text: part, before });
    before += linesBefore(part);
    start += part.length || 1;
  }
  return parts;
}

interface TextProps {
  text: string;
  /** The line to mark and scroll to, from 1. */
  line?: number;
}

/** A long text comes in parts. `version` changes whenever `draw` would give something else. */
function Rendered(
  props: TextProps & { class: string; version: string; draw(tools: Renderers, part: Part): Node },
) {
  const { text, line, version, draw } = props;
  const renderers = useRenderers();
  const box = useRef<HTMLDivElement>(null);
  const parts = partsOf(text);
  const [chosen, choose] = useState<number>();
  const marked = parts.findLastIndex(({ before }) => before < (line ?? 1));
  const at = Math.min(chosen ?? Math.max(marked, 0), parts.length - 1);

  useLayoutEffect(() => {
    if (renderers.data) box.current?.replaceChildren(draw(renderers.data, parts[at] as Part));
  }, [renderers.data, text, at, line, version]);
  useLayoutEffect(() => {
    box.current?.querySelector(".marked")?.scrollIntoView({ block: "center" });
  }, [renderers.data, line]);

  const to = (part: number) => () => {
    choose(part);
    box.current?.scrollIntoView();
  };
  return (
    <Loaded answer={renderers}>
      {() => (
        <>
          <div ref={box} class={props.class} />
          <Pager
            label={`Part ${at + 1} of ${parts.length}`}
            back={at > 0 ? to(at - 1) : undefined}
            on={at < parts.length - 1 ? to(at + 1) : undefined}
          />
        </>
      )}
    </Loaded>
  );
}

export const Prose = ({ context, ...props }: TextProps & { context: LinkContext }) => (
  <Rendered
    {...props}
    class="prose"
    version={JSON.stringify([context.links, context.files, context.title])}
    draw={({ renderMarkdown }, { text, before }) =>
      renderMarkdown(text, context, props.line && props.line - before)
    }
  />
);

export const Code = ({ language, ...props }: TextProps & { language: string }) => (
  <Rendered
    {...props}
    class="code"
    version={language}
    draw={({ renderCode }, { text, before }) => renderCode(text, language, before + 1, props.line)}
  />
);
