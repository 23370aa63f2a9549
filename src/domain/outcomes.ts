import { z } from "zod";
import { RatingSchema } from "./certainty.js";

const SourceSchema = z.object({
  evidenceId: z.string(),
  quote: z.string().describe("A checked sentence, or a line of a registry's table"),
  location: z.string().optional(),
});

/** Figures are text, as they stand in the source. */
export const RiskSchema = z.object({
  treated: z.string().optional(),
  control: z.string().optional(),
  estimate: z.string().optional().describe("A ratio, the drug's over the control's"),
  comparator: z.string().optional().describe("What the drug was set against"),
  direction: z.enum(["more", "fewer", "no-clear-difference"]).optional().describe("Only where the source tells"),
});
export type Risk = z.infer<typeof RiskSchema>;

export const HarmRowSchema = z.object({
  harm: z.string(),
  drug: z.string(),
  risk: RiskSchema,
  design: z.string().describe('Of the study shown, such as "randomised trial"'),
  participants: z.number().nullable().describe("In the study shown"),
  source: SourceSchema,
  alsoIn: z.array(z.string()).describe("Other studies that report this harm with this drug"),
  rating: RatingSchema,
});
export type HarmRow = z.infer<typeof HarmRowSchema>;

export const OutcomeRowSchema = z.object({
  outcome: z.string(),
  found: z.enum(["higher", "lower", "no-difference", "uncertain", "insufficient"]),
  studies: z.string().describe('Such as "2 randomised trials"; empty if none'),
  participants: z.number().nullable(),
  evidenceIds: z.array(z.string()),
  source: SourceSchema.optional(),
  rating: RatingSchema.optional(),
});
export type OutcomeRow = z.infer<typeof OutcomeRowSchema>;

export const OutcomeReportSchema = z.object({
  harms: z.array(HarmRowSchema).default([]).describe("For a question about harms"),
  outcomes: z.array(OutcomeRowSchema).default([]).describe("A summary of findings, for other questions"),
});
export type OutcomeReport = z.infer<typeof OutcomeReportSchema>;
