import { z } from "zod";

/** Lowest first. */
export const CertaintySchema = z.enum(["very-low", "low", "moderate", "high"]);
export type Certainty = z.infer<typeof CertaintySchema>;

export const ConcernSchema = z.object({
  domain: z.enum(["risk-of-bias", "inconsistency", "imprecision", "indirectness", "missing-results", "other"]),
  levels: z.number().describe("How far it lowers the certainty"),
  atMost: CertaintySchema.optional().describe("A ceiling that it sets instead"),
  reason: z.string(),
});
export type Concern = z.infer<typeof ConcernSchema>;

/** An automatic estimate in the manner of GRADE. */
export const RatingSchema = z.object({
  certainty: CertaintySchema,
  start: CertaintySchema.describe("What the design alone would give"),
  design: z.string().describe('Such as "randomised trials"'),
  concerns: z.array(ConcernSchema),
  reviewRating: z.object({ evidenceId: z.string(), quote: z.string() }).optional().describe("A review's own rating"),
});
export type Rating = z.infer<typeof RatingSchema>;
