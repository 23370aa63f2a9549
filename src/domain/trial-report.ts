import { z } from "zod";

export const TrialRowSchema = z.object({
  nctId: z.string(),
  title: z.string(),
  status: z.string(),
  whyStopped: z.string().optional(),
  enrollment: z.number().optional(),
  results: z.enum(["published", "posted", "none-found", "not-due", "not-checked"]),
});
export type TrialRow = z.infer<typeof TrialRowSchema>;

/** The part of a report that is about registered trials. */
export const TrialReportSchema = z.object({ trials: z.array(TrialRowSchema) });
export type TrialReport = z.infer<typeof TrialReportSchema>;
