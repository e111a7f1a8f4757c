// A run as it is stored. Its texts keep their placeholders, so that each value is kept in one place.
import { KiwiError } from "@kiwi/core/plugin";
import { attempt, isRecord, parseWithBigInts, toJson } from "@kiwi/util";
import * as z from "zod";

export const TYPE = "directive";
export const FORMAT = 1;

const texts = z.array(z.string());
const space = z.enum(["project", "user", "builtin", "registry"]);

const terms = z.object({
  type: z.string(),
  id: z.string(),
  space,
  sources: texts,
  rights: z.object({
    standing: z.enum(["own", "project", "installed"]),
    approveCommand: z.string(),
    variables: texts,
    confinement: z.object({ network: z.boolean(), files: texts }).optional(),
  }),
});

const step = z.looseObject({ name: z.string(), content: z.string(), checks: texts });

const run = z
  .looseObject({
    format: z.literal(FORMAT),
    run_id: z.string(),
    status: z.enum(["open", "done", "abandoned"]),
    started_at: z.iso.datetime(),
    updated_at: z.iso.datetime(),
    directive: z.looseObject({
      id: z.string(),
      space,
      /** Relative to the space. */
      path: z.string(),
      hash: z.string(),
      version: z.string().optional(),
      only_for_people: z.boolean(),
      /** What its checks are judged by. */
      terms,
    }),
    inputs: z.record(z.string(), z.unknown()),
    argument_names: texts.optional(),
    /** The arguments follow the intro, since the text has no place for them. */
    appends_arguments: z.boolean(),
    places: z.record(z.string(), z.string()),
    advice: z.string(),
    intro: z.string(),
    steps: z.array(step).min(1),
    after: z.string(),
    done: z.array(z.looseObject({ at: z.string(), notes: texts })),
  })
  .refine(({ status, done, steps }) =>
    status === "done" ? done.length === steps.length : done.length < steps.length,
  );

export type Run = z.infer<typeof run>;

export const encodeRun = (record: Run): string => `${toJson(record)}\n`;

export function decodeRun(text: string, run_id: string, path: string): Run {
  const stored = attempt(() => parseWithBigInts(text));
  if (isRecord(stored) && Number(stored.format) > FORMAT) {
    const message = `The run in ${path} is from a newer Kiwi.`;
    throw new KiwiError({ code: "unsupported", message, hint: "Upgrade Kiwi." });
  }
  const { data } = run.safeParse(stored);
  if (data?.run_id === run_id) return data;
  throw new KiwiError({
    code: "invalid_item",
    message: `The run in ${path} is damaged.`,
    hint: "The user can take its notes from that file, and delete it.",
    details: { path },
  });
}
