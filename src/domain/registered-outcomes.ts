import { z } from "zod";

/** A trial's registered primary outcome, beside what its paper reports. */
export const RegisteredOutcomeSchema = z.object({
  nctId: z.string(),
  measure: z.string(),
  timeFrame: z.string().optional(),
  paperId: z.string(),
  state: z
    .enum(["reported", "mentioned", "not-in-abstract", "not-in-passages", "absent"])
    .describe('"mentioned": named, but in no sentence of results. "absent": the whole full text was searched'),
  quote: z.string().optional().describe("The paper's sentence that reports it"),
  location: z.string().optional().describe("The page or section, in a full text"),
});
export type RegisteredOutcome = z.infer<typeof RegisteredOutcomeSchema>;
