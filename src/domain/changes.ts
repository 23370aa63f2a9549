import { z } from "zod";
import { MetaResultSchema } from "./analysis.js";
import { CertaintySchema } from "./certainty.js";
import { AnswerSchema } from "./judge.js";
import { PoolSchema } from "./pool.js";
import { CandidateSchema } from "./repurposing.js";
import { TrialRowSchema } from "./trial-report.js";

const { nctId, status, results } = TrialRowSchema.shape;

export const TrialChangeSchema = z.object({
  nctId,
  status,
  statusWas: status,
  results,
  resultsWas: results,
  reported: z.enum(["published", "posted"]).optional().describe("How it has reported since the earlier version"),
});
export type TrialChange = z.infer<typeof TrialChangeSchema>;

export const EstimateSchema = MetaResultSchema.extend(PoolSchema.pick({ outcome: true, role: true }).shape);
export type Estimate = z.infer<typeof EstimateSchema>;

const { drug, outcome } = CandidateSchema.shape;

/** How a run differs from the version that it updates. */
export const ChangesSchema = z.object({
  version: z.number().describe("2 for the first update"),
  firstId: z.string().describe("The id of version 1"),
  since: z.string().describe("When the earlier version was started"),
  added: z.array(z.string()).describe("Evidence ids of works that the earlier version lacked"),
  retracted: z.array(z.string()).describe("Evidence ids of works that it held, and that are retracted now"),
  concerns: z.array(z.string()).describe("The same, for new expressions of concern"),
  published: z.array(z.object({ evidenceId: z.string(), preprintId: z.string() })).describe("Its preprints' papers"),
  removed: z.array(z.object({ id: z.string(), title: z.string() })).describe("Its records that left the library"),
  carried: z.array(z.string()).describe("Evidence ids of its records that no search returned this time"),
  trials: z.array(TrialChangeSchema).describe("Its trials that have reported or changed state"),
  answerWas: AnswerSchema,
  certaintyWas: CertaintySchema.nullable(),
  pooledWas: EstimateSchema.nullable(),
  judgeWas: z.string().optional().describe("Present if another judge weighed the earlier version"),
  candidates: z
    .array(z.object({ drug, outcome, outcomeWas: outcome.nullable().describe("Null for a new candidate") }))
    .optional(),
  leaderWas: z.string().optional().describe("Present if another candidate ranked first"),
  unchecked: z.array(z.string()).describe("What could not be checked again, in sentences"),
});
export type Changes = z.infer<typeof ChangesSchema>;
