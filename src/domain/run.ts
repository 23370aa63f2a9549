import { z } from "zod";
import { ChangesSchema } from "./changes.js";
import { DeepRunSchema } from "./deep.js";
import { EvidenceSchema, PassageSchema } from "./evidence.js";
import { FetchedSchema } from "./fetched.js";
import { AnswerSchema, JudgeAssessmentSchema } from "./judge.js";
import { RetractionCheckSchema } from "./notices.js";
import { ReportSchema } from "./report.js";
import { RepurposingRunSchema } from "./repurposing.js";
import { ResearchRequestSchema } from "./request.js";
import { SearchRecordSchema } from "./search.js";
import { RunSetupSchema } from "./setup.js";
import { TeamRunSchema } from "./team.js";
import { TrialCheckSchema } from "./trial-check.js";

export const UsageSchema = z.object({
  requests: z.number(),
  modelCalls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
});
export type Usage = z.infer<typeof UsageSchema>;

export const StopReasonSchema = z.enum([
  "sufficient",
  "no-new-evidence",
  "max-rounds",
  "budget",
  "stalled",
  "sources-unavailable",
  "interrupted",
  "error",
]);
export type StopReason = z.infer<typeof StopReasonSchema>;

export const RunSchema = z.object({
  id: z.string(),
  question: z.string(),
  mode: z.string(),
  status: z.enum(["queued", "running", "complete", "interrupted", "failed", "cancelled"]),
  stopReason: StopReasonSchema.nullable(),
  createdAt: z.string(),
  request: ResearchRequestSchema,
  setup: RunSetupSchema.optional(),
  previousId: z.string().optional().describe("The run of which this one is a new version"),
  changes: ChangesSchema.optional().describe("How a complete update differs from that run"),
  demo: z.boolean().optional().describe("It read the sample library"),
  evidence: z.array(EvidenceSchema),
  assessment: JudgeAssessmentSchema.nullable(),
  report: ReportSchema.nullable(),
  retractionCheck: RetractionCheckSchema.optional().describe("Absent if the run was offline or cut short"),
  trialCheck: TrialCheckSchema.optional(),
  fullTexts: z.record(z.string(), z.array(PassageSchema)).optional().describe("Papers that were read whole, by id"),
  searches: z.array(SearchRecordSchema),
  fetched: FetchedSchema.optional().describe("Absent until there is a report"),
  warnings: z.array(z.string()),
  usage: UsageSchema,
  ...TeamRunSchema.shape,
  ...DeepRunSchema.shape,
  ...RepurposingRunSchema.shape,
});
export type Run = z.infer<typeof RunSchema>;

export const RunSummarySchema = RunSchema.pick({
  id: true,
  question: true,
  status: true,
  createdAt: true,
  previousId: true,
}).extend({
  mode: RunSchema.shape.mode.optional(),
  answer: AnswerSchema.optional().describe("Absent without a report, and for an open question"),
});
export type RunSummary = z.infer<typeof RunSummarySchema>;

export const isUnfinished = ({ status }: Pick<Run, "status">): boolean => status === "queued" || status === "running";
