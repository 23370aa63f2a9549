import { z } from "zod";

const Line = z.string().describe("The line of the registration's `content` that stands for it");

export const PostedGroupSchema = z.object({
  id: z.string().describe("Local to its outcome"),
  title: z.string(),
  size: z.number().optional().describe("Participants analysed; absent where the units are others, such as eyes"),
  value: z.number(),
  spread: z.number().optional(),
  lower: z.number().optional(),
  upper: z.number().optional(),
});
export type PostedGroup = z.infer<typeof PostedGroupSchema>;

export const PostedRowSchema = z.object({
  label: z.string().optional().describe('Its time point or category, such as "Day 15"'),
  groups: z.array(PostedGroupSchema).describe("Those with a value. They may overlap, and their order means nothing"),
  line: Line,
});
export type PostedRow = z.infer<typeof PostedRowSchema>;

export const PostedAnalysisSchema = z.object({
  groupIds: z.array(z.string()).describe("Their order does not say which group is the reference"),
  measure: z.string().optional().describe('Free text, such as "Odds Ratio (OR)"'),
  value: z.number().optional(),
  level: z.number().optional().describe("The interval's confidence level, in percent"),
  lower: z.number().optional(),
  upper: z.number().optional(),
  pValue: z.string().optional().describe('Such as "0.03" or "<0.001"'),
  test: z.string().optional().describe("SUPERIORITY, NON_INFERIORITY, EQUIVALENCE, OTHER and the like"),
  line: Line,
});
export type PostedAnalysis = z.infer<typeof PostedAnalysisSchema>;

export const PostedOutcomeSchema = z.object({
  type: z.string().describe("PRIMARY, SECONDARY, OTHER_PRE_SPECIFIED or POST_HOC"),
  title: z.string(),
  timeFrame: z.string().optional(),
  unit: z.string().optional(),
  kind: z.string().optional().describe("COUNT_OF_PARTICIPANTS, MEAN, MEDIAN and others. NUMBER need not be a count"),
  dispersion: z.string().optional().describe("What a group's spread or limits are"),
  scale: z.string().optional().describe("The registry's words on what a higher or lower value means"),
  rows: z.array(PostedRowSchema).describe("One for each time point or category"),
  analyses: z.array(PostedAnalysisSchema),
  partial: z.boolean().optional().describe("Some of its rows or analyses were left out for size"),
});
export type PostedOutcome = z.infer<typeof PostedOutcomeSchema>;

export const AdverseEventSchema = z.object({
  kind: z.enum(["deaths", "serious", "other"]),
  term: z.string().optional().describe("Absent on a table's total"),
  groups: z
    .array(z.object({ id: z.string(), title: z.string(), affected: z.number(), atRisk: z.number() }))
    .describe("Those with someone at risk. They may overlap"),
  line: Line,
});
export type AdverseEvent = z.infer<typeof AdverseEventSchema>;

/** The results that a sponsor posted in the registry. They have not been peer reviewed. */
export const PostedResultsSchema = z.object({
  outcomes: z.array(PostedOutcomeSchema).describe("Those with data, in the registry's order"),
  outcomesLeftOut: z.number().optional().describe("For size"),
  adverseEvents: z
    .array(AdverseEventSchema)
    .describe("Totals, then the commoner terms: one not here may have occurred"),
  adverseEventTimeFrame: z.string().optional(),
  otherEventThreshold: z.number().optional().describe("Non-serious events rarer than this percentage go unposted"),
});
export type PostedResults = z.infer<typeof PostedResultsSchema>;

/** Every line of text that stands for a posted result, each once. */
export function postedLines({ outcomes, adverseEvents }: PostedResults): string[] {
  const items = [...outcomes.flatMap(({ rows, analyses }) => [...rows, ...analyses]), ...adverseEvents];
  return [...new Set(items.map(({ line }) => line))];
}
