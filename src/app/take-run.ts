import { messageOf, RunElsewhereError, RunHandedBack } from "../domain/errors.js";
import { isUnfinished, type Run } from "../domain/run.js";
import { DatabaseUnreachableError } from "../io/postgres-faults.js";
import { redact } from "../io/secrets.js";
import type { RunHooks } from "../runs/drive-run.js";
import type { DeepCritical } from "./deep-critical.js";

type TakeOptions = RunHooks & {
  secrets: readonly string[];
  /** Called once the run is claimed. If it throws, the run fails with that cause. */
  onClaimed?(run: Run): Promise<void> | void;
};

export const isDatabaseAway = (error: unknown): boolean =>
  error instanceof DatabaseUnreachableError || (error instanceof Error && isDatabaseAway(error.cause));

/** Nothing is wrong with the run itself, so it can be taken again. */
export const isPassing = (error: unknown): boolean =>
  error instanceof RunElsewhereError || error instanceof RunHandedBack || isDatabaseAway(error);

/**
 * Takes a queued run to its end, which for a run that cannot be conducted is failure, with the cause. Gives undefined
 * if the run has ended or is gone. Rejects, and leaves the run queued, if it cannot be claimed or saved.
 */
export async function takeRun(
  app: DeepCritical,
  id: string,
  { secrets, onClaimed, ...hooks }: TakeOptions,
): Promise<Run | undefined> {
  const store = await app.queueing.store();
  const claim = await store.claim(id);
  try {
    const run = await claim.read();
    if (!run || !isUnfinished(run)) return undefined;
    await onClaimed?.(run);
    const prepared = await app.queueing.prepareResume(id);
    return await prepared.conduct({ ...hooks, claim });
  } catch (error) {
    if (isPassing(error)) throw error;
    const run = await claim.read();
    if (!run || !isUnfinished(run)) return run;
    const message = redact(messageOf(error), secrets);
    const failed: Run = { ...run, status: "failed", stopReason: "error", warnings: [...run.warnings, message] };
    const lastEventId = (await store.readEvents(id)).at(-1)?.id ?? 0;
    await claim.appendEvent({ id: lastEventId + 1, event: { type: "error", runId: id, message } });
    await claim.save(failed);
    return failed;
  } finally {
    await claim.release();
  }
}
