// The actions that go through a directive step by step. Their work is loaded on first use.
import { type Action, type Call, defineAction } from "@kiwi/core/plugin";
import * as z from "zod";
import { type InputParameters, inputParameters } from "../filling.js";
import type { Directive } from "../format.js";

const whichRun = z.strictObject({
  run_id: z.string().trim().optional(),
  location: z.enum(["project", "user"]).optional(),
});

const advanceParameters = z.strictObject({
  step: z.int().min(1),
  note: z.string().trim().optional(),
  ...whichRun.shape,
  _confirm: z.boolean().optional(),
});

const resumeParameters = z.strictObject({
  ...whichRun.shape,
  part: z.string().optional(),
  offset: z.int().min(0).optional(),
});

export type WhichRun = z.infer<typeof whichRun>;
export type AdvanceParameters = z.infer<typeof advanceParameters>;
export type ResumeParameters = z.infer<typeof resumeParameters>;

export interface Request<Parameters> {
  id: string;
  parameters: Parameters;
  call: Call;
}

export const stepActions: Record<string, Action<Directive>> = {
  start: defineAction<Directive, InputParameters>({
    summary:
      "Open a run that keeps your place, with the directive's inputs, and get its first step.",
    effect: "write",
    likeRun: true,
    fromRegistry: true,
    takesInputs: true,
    parameters: inputParameters,
    perform: async (request) => (await import("./start.js")).start(request),
  }),
  // These name no item, since a run goes on when its directive is gone.
  advance: defineAction({
    target: "none",
    summary: "Say that a step is done, and get the next. Repeating it skips nothing.",
    effect: "write",
    parameters: advanceParameters,
    example: { step: 1, note: "Version is now 1.4.0" },
    perform: async (request) => (await import("./advance.js")).advance(request),
  }),
  resume: defineAction({
    target: "none",
    summary:
      "Get a run's present step, its inputs and what is done. The id `*` lists the open runs.",
    effect: "read",
    parameters: resumeParameters,
    perform: async (request) => (await import("./resume.js")).resume(request),
  }),
  abandon: defineAction({
    target: "none",
    summary: "End a run without doing its other steps. It undoes nothing.",
    effect: "write",
    parameters: whichRun,
    perform: async (request) => (await import("./abandon.js")).abandon(request),
  }),
};
