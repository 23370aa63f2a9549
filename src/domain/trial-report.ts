import { z } from "zod";
import { TrialPaperSchema } from "./trial-check.js";

export const TrialRowSchema = z.object({
  nctId: z.string(),
  title: z.string(),
  status: z.string(),
  whyStopped: z.string().optional(),
  enrollment: z.number().optional(),
  enrollmentType: z.string().optional().describe("ACTUAL or ESTIMATED"),
  primaryCompletionDate: z.string().optional(),
  results: z
    .enum(["published", "posted", "none-found", "not-due", "not-checked"])
    .describe('"none-found" is over a year past primary completion; a withdrawn trial is "not-due"'),
  paper: TrialPaperSchema.optional().describe("Its likeliest main report"),
  paperRetracted: z.boolean().optional().describe("Its only papers are retracted, and do not count as results"),
});
export type TrialRow = z.infer<typeof TrialRowSchema>;

export const TrialSummarySchema = z.object({
  listing: z
    .enum(["complete", "partial", "failed", "not-searched"])
    .describe("How much of the registry's hits was gone through"),
  checked: z.number().describe("Trials whose state is known"),
  notChecked: z.number(),
  overdue: z
    .object({ trials: z.number(), patients: z.number().describe("Actual enrolment only") })
    .describe("Over a year past primary completion, with no results found"),
  at: z.string().optional(),
  searchedIn: z.array(z.string()).describe("The sources in which papers were looked for without a failure"),
});
export type TrialSummary = z.infer<typeof TrialSummarySchema>;

/** The part of a report that is about registered trials. */
export const TrialReportSchema = z.object({
  trials: z.array(TrialRowSchema),
  trialSummary: TrialSummarySchema.optional().describe("Absent from reports stored without it"),
});
export type TrialReport = z.infer<typeof TrialReportSchema>;
