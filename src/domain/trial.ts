import { z } from "zod";
import { PostedResultsSchema } from "./posted-results.js";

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
  primaryCompletionType: z.string().optional().describe("ACTUAL or ESTIMATED"),
  completionDate: z.string().optional(),
  officialTitle: z.string().optional(),
  conditions: z.array(z.string()),
  conditionHeadings: z.array(z.string()).optional().describe("The MeSH headings that the registry gave its conditions"),
  interventions: z.array(z.string()),
  otherNames: z.record(z.string(), z.array(z.string())).optional().describe("By the name of an intervention"),
  arms: z
    .array(z.object({ label: z.string(), type: z.string().optional(), interventions: z.array(z.string()) }))
    .optional(),
  primaryOutcomes: z.array(z.object({ measure: z.string(), timeFrame: z.string().optional() })).optional(),
  investigators: z.array(z.string()).optional().describe('As registered, such as "Jane A Smith, MD"'),
  references: z
    .array(z.object({ pmid: z.string(), type: z.string().optional() }))
    .optional()
    .describe("Papers that the registration lists. The type does not tell which is its own report"),
  hasResults: z.boolean(),
  results: PostedResultsSchema.optional().describe("What was posted, where it was fetched"),
});
export type Registration = z.infer<typeof RegistrationSchema>;

export const STOPPED_STATUSES: readonly string[] = ["TERMINATED", "WITHDRAWN", "SUSPENDED"];
export const RUNNING_STATUSES: readonly string[] = [
  "NOT_YET_RECRUITING",
  "RECRUITING",
  "ENROLLING_BY_INVITATION",
  "ACTIVE_NOT_RECRUITING",
];
