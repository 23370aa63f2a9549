import { z } from "zod";
import { MetaResultSchema, StudyInputSchema } from "./analysis.js";
import { FiguresSchema } from "./figures.js";

const { evidenceId, outcome, comparator, timePoint, quotes, derived, origin } = FiguresSchema.shape;

export const PoolInputSchema = z.object({
  row: StudyInputSchema.describe("As the engine was given it"),
  participants: z.number().nullable(),
  evidenceId,
  outcome,
  comparator,
  timePoint,
  quotes,
  derived,
  origin,
});
export type PoolInput = z.infer<typeof PoolInputSchema>;

export const LeftOutSchema = z.object({
  evidenceId,
  label: z.string(),
  participants: z.number().nullable(),
  reason: z.string(),
  eligible: z.boolean().describe("A sound randomised trial of this comparison, which a full review would hold"),
});
export type LeftOut = z.infer<typeof LeftOutSchema>;

const AmountSchema = z.object({
  trials: z.number(),
  participants: z.number().describe("Of those whose size is known"),
});
export type Amount = z.infer<typeof AmountSchema>;

/** A meta-analysis of the trials that a run found, with where each figure came from. */
export const PoolSchema = MetaResultSchema.extend({
  outcome: z.string(),
  role: z
    .enum(["answer", "exploratory", "context"])
    .describe('"answer" decides the answer. "context" is sound, but is not all that the question asks'),
  outcomeAsked: z.boolean().describe("False if the question names none, and most trials give counts for this one"),
  exploratory: z.array(z.string()).describe("Why it may mislead; empty if it is not exploratory"),
  inputs: z.array(PoolInputSchema),
  leftOut: z.array(LeftOutSchema),
  held: AmountSchema,
  eligible: AmountSchema,
  review: z.object({ evidenceId, quote: z.string() }).optional().describe("The estimate that leads in its place"),
});
export type Pool = z.infer<typeof PoolSchema>;

export const UnpooledSchema = z.object({ usable: z.number(), leftOut: z.array(LeftOutSchema) });
export type Unpooled = z.infer<typeof UnpooledSchema>;
