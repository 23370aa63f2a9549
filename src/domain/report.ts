import { z } from "zod";
import { CertaintySchema, RatingSchema } from "./certainty.js";
import { UnderstandingSchema } from "./concepts.js";
import { DeepReportSchema } from "./deep.js";
import { FindingSchema, RejectedClaimSchema, StanceSchema } from "./finding.js";
import { AnswerSchema } from "./judge.js";
import { OutcomeReportSchema } from "./outcomes.js";
import { PoolSchema, UnpooledSchema } from "./pool.js";
import { RegisteredOutcomeSchema } from "./registered-outcomes.js";
import { RepurposingReportSchema } from "./repurposing.js";
import { TeamReportSchema } from "./team.js";
import { TrialReportSchema } from "./trial-report.js";
import { WrittenAnalysisSchema } from "./written-analysis.js";

export * from "./finding.js";

export const DesignSchema = z.enum([
  "systematic-review",
  "rct",
  "non-randomized",
  "observational",
  "case-report",
  "animal",
  "in-vitro",
  "protocol",
  "review",
  "other",
]);
export type Design = z.infer<typeof DesignSchema>;

export const StudyRowSchema = z.object({
  evidenceIds: z.array(z.string()).describe("The study's records, its main report first"),
  design: DesignSchema,
  participants: z.number().nullable(),
  stance: StanceSchema.nullable(),
  counted: z.boolean().describe("Whether it weighed in the answer"),
  note: z.string().optional().describe("Why it did not, or a caution"),
});
export type StudyRow = z.infer<typeof StudyRowSchema>;

export const ReportSchema = z.object({
  answer: AnswerSchema,
  certainty: CertaintySchema.nullable(),
  rating: RatingSchema.optional().describe("The reasons for the certainty"),
  summary: z.string(),
  didYouMean: z.string().optional().describe("The question respelt, if it has words that few or no records use"),
  claims: z.array(FindingSchema),
  rejectedClaims: z.array(RejectedClaimSchema),
  ...TrialReportSchema.shape,
  registeredOutcomes: z.array(RegisteredOutcomeSchema).default([]),
  ...OutcomeReportSchema.shape,
  analyses: z.array(PoolSchema).describe("The question's own outcome first"),
  unpooled: UnpooledSchema.optional().describe("Present where fewer than two trials could be pooled"),
  writtenAnalysis: WrittenAnalysisSchema.optional(),
  ...TeamReportSchema.shape,
  ...DeepReportSchema.shape,
  ...RepurposingReportSchema.shape,
  understanding: UnderstandingSchema,
  coverage: z.object({ read: z.number(), hits: z.number().nullable() }),
  studies: z.array(StudyRowSchema),
  retracted: z.array(z.string()).describe("Ids of retracted papers that were found and set aside"),
  limits: z.array(z.string()),
  writer: z.string().describe('Who worded the findings: "builtin" (the studies\' own sentences), or a model'),
});
export type Report = z.infer<typeof ReportSchema>;
