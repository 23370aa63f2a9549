import { z } from "zod";
import { UsageSchema } from "../domain/run.js";

export const JOURNAL_VERSION = 1;

/** One finished outside effect of a run. */
export const JournalEntrySchema = z.object({
  key: z.string().describe("Its branch, its kind and a hash of its request"),
  kind: z.string(),
  at: z.string().describe("When it finished"),
  outcome: z.union([
    z.object({ error: z.object({ name: z.string(), message: z.string() }) }),
    z.object({ value: z.unknown() }),
  ]),
  usage: UsageSchema,
});
export type JournalEntry = z.infer<typeof JournalEntrySchema>;
