import { z } from "zod";
import { CertaintySchema, RatingSchema } from "./certainty.js";
import { UnderstandingSchema } from "./concepts.js";
import { AnswerSchema } from "./judge.js";
import { OutcomeReportSchema } from "./outcomes.js";
import { PoolSchema, UnpooledSchema } from "./pool.js";
import { RegisteredOutcomeSchema } from "./registered-outcomes.js";
import { TrialReportSchema } from "./trial-report.js";

export const ClaimSchema = z.object({
  text: z.string(),
  support: z.array(z.object({ evidenceId: z.string(), quote: z.string() })),
});
export type Claim = z.infer<typeof ClaimSchema>;

/** How a finding bears on the question as asked. */
export const StanceSchema = z.enum(["yes", "no", "higher", "lower", "no-difference", "uncertain"]);
export type Stance = z.infer<typeof StanceSchema>;

export const FindingSchema = ClaimSchema.extend({
  support: z.array(
    ClaimSchema.shape.support.element.extend({
      location: z.string().optional().describe("The page or section, for a quote from a full text"),
    }),
  ),
  stance: StanceSchema.optional().describe("Absent for an open question and for context"),
  theme: z.string().optional().describe("The heading for a finding without a stance"),
});
export type Finding = z.infer<typeof FindingSchema>;

export const RejectedClaimSchema = z.object({ text: z.string(), reason: z.string() });
export type RejectedClaim = z.infer<typeof RejectedClaimSchema>;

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

export { type Analysis, AnalysisSchema } from "./analysis.js";

export const ReportSchema = z.object({
  answer: AnswerSchema,
  certainty: CertaintySchema.nullable(),
  rating: RatingSchema.optional().describe("The reasons for the certainty"),
  summary: z.string(),
  claims: z.array(FindingSchema),
  rejectedClaims: z.array(RejectedClaimSchema),
  ...TrialReportSchema.shape,
  registeredOutcomes: z.array(RegisteredOutcomeSchema).default([]),
  ...OutcomeReportSchema.shape,
  analyses: z.array(PoolSchema).describe("The question's own outcome first"),
  unpooled: UnpooledSchema.optional().describe("Present where fewer than two trials could be pooled"),
  understanding: UnderstandingSchema,
  coverage: z.object({ read: z.number(), hits: z.number().nullable() }),
  studies: z.array(StudyRowSchema),
  retracted: z.array(z.string()).describe("Ids of retracted papers that were found and set aside"),
  limits: z.array(z.string()),
  writer: z.string().describe('Who worded the findings: "builtin" (the studies\' own sentences), or a model'),
});
export type Report = z.infer<typeof ReportSchema>;
