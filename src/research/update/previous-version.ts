import type { z } from "zod";
import { DeepCriticalError } from "../../domain/errors.js";
import { ReportSchema } from "../../domain/report.js";
import { type Run, RunSchema } from "../../domain/run.js";
import type { Journal } from "../../runs/journal.js";

const PreviousSchema = RunSchema.pick({
  id: true,
  createdAt: true,
  evidence: true,
  assessment: true,
  trialCheck: true,
  fullTexts: true,
  fetched: true,
  repurposing: true,
  changes: true,
}).extend({ report: ReportSchema });

/** What an update needs of the run that it follows. */
export type Previous = z.infer<typeof PreviousSchema>;

/** The journal keeps a copy, so the update resumes and replays after the earlier run is deleted. */
export async function readPrevious(journal: Journal, load: () => Promise<Run>): Promise<Previous> {
  const reply = await journal.record({
    kind: "previous-version",
    request: null,
    schema: PreviousSchema,
    perform: async () => PreviousSchema.parse(await load()),
  });
  if (reply.error) throw new DeepCriticalError(`The version to update could not be read. ${reply.error.message}`);
  return reply.value;
}
