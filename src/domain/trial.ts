import { z } from "zod";

/** What a registry says of a trial. Enumerations keep ClinicalTrials.gov's spelling, such as "TERMINATED". */
export const RegistrationSchema = z.object({
  status: z.string(),
  whyStopped: z.string().optional(),
  studyType: z.string().optional(),
  phases: z.array(z.string()).optional(),
  allocation: z.string().optional(),
  masking: z.string().optional(),
  acronym: z.string().optional(),
  enrollment: z.number().optional(),
  enrollmentType: z.string().optional().describe("ACTUAL or ESTIMATED"),
  startDate: z.string().optional(),
  primaryCompletionDate: z.string().optional(),
  conditions: z.array(z.string()),
  interventions: z.array(z.string()),
  hasResults: z.boolean(),
});
export type Registration = z.infer<typeof RegistrationSchema>;

export const STOPPED_STATUSES: readonly string[] = ["TERMINATED", "WITHDRAWN", "SUSPENDED"];
