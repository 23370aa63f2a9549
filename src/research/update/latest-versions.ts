import type { Run, RunSummary } from "../../domain/run.js";

type Runs = { list(): Promise<RunSummary[]>; get(id: string): Promise<Run> };

/**
 * The newest complete version of each question, oldest first, without demos. A run that cannot be read is listed, so
 * that updating it says why.
 */
export async function latestVersions(runs: Runs): Promise<RunSummary[]> {
  const complete = (await runs.list()).filter(({ status }) => status === "complete");
  const superseded = new Set(complete.map(({ previousId }) => previousId));
  const latest = new Map<string, RunSummary>();
  // A chain has several ends if a version was updated twice, or one in its middle was deleted. The list is newest first.
  for (const summary of complete.filter(({ id }) => !superseded.has(id))) {
    const run = await runs.get(summary.id).catch(() => undefined);
    const firstId = run?.changes?.firstId ?? summary.id;
    if (!run?.demo && !latest.has(firstId)) latest.set(firstId, summary);
  }
  return [...latest.values()].reverse();
}
