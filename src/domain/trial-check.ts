import { z } from "zod";
import { SearchRecordSchema } from "./search.js";

export const TrialPaperSchema = z.object({
  evidenceId: z.string(),
  url: z.string().optional(),
  matchedBy: z
    .enum(["number", "reference", "acronym", "investigator"])
    .describe("It carries the NCT number, the registration lists it, or it was recognised without either"),
  retracted: z.boolean().optional(),
  leftOut: z.boolean().optional().describe("It is not among the run's evidence"),
});
export type TrialPaper = z.infer<typeof TrialPaperSchema>;

export const CheckedTrialSchema = z.object({
  nctId: z.string(),
  papers: z.array(TrialPaperSchema).describe("The trial's own reports, the likeliest main one first"),
  searched: z.boolean().describe("Whether every look-up that it needed was made, and worked"),
});
export type CheckedTrial = z.infer<typeof CheckedTrialSchema>;

/** What a run learnt by looking for the results of the registered trials that test its question. */
export const TrialCheckSchema = z.object({
  at: z.string().describe("When the registry was read. Results are due or not as of then"),
  listing: z.enum(["complete", "partial", "failed"]).describe("How much of the registry's hits was gone through"),
  trials: z.array(CheckedTrialSchema),
  searches: z.array(SearchRecordSchema),
});
export type TrialCheck = z.infer<typeof TrialCheckSchema>;
