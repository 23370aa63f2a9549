import { DeepCriticalError, messageOf, RunHandedBack } from "../domain/errors.js";
import type { ResearchEvent } from "../domain/events.js";
import { isUnfinished, type Run } from "../domain/run.js";
import type { JournalEntry } from "./journal-entry.js";
import type { RunClaim, RunWriter } from "./run-store.js";

export type RunHooks = { signal?: AbortSignal; onEvent?: (event: ResearchEvent) => void };

/** Takes a run to its end, from what its journal holds. */
export type Conductor = (
  state: { queued: Run; earlier: readonly JournalEntry[]; store: Pick<RunWriter, "save" | "appendToJournal"> },
  hooks: RunHooks,
) => Promise<Run>;

/**
 * Conducts a new or unfinished run under its claim, and stores its events. A run that has ended comes back as it is.
 * If a step cannot be saved the run stops there, since any step after it would be lost or made twice.
 */
export async function driveRun(run: Run, claim: RunClaim, conduct: Conductor, hooks: RunHooks): Promise<Run> {
  const stored = await claim.read();
  if (stored && !isUnfinished(stored)) return stored;
  const earlier = stored ? await claim.rewind() : [];
  let isStored = Boolean(stored);

  const halt = new AbortController();
  const signal = AbortSignal.any([halt.signal, claim.signal, ...(hooks.signal ? [hooks.signal] : [])]);
  async function orHalt(write: () => Promise<void>): Promise<void> {
    halt.signal.throwIfAborted();
    await write().catch((cause: unknown) => {
      halt.abort(new RunHandedBack(messageOf(cause), { cause }));
      throw halt.signal.reason;
    });
    isStored = true;
  }
  const store = {
    save: (latest: Run) => orHalt(() => claim.save(latest)),
    appendToJournal: (id: string, entry: JournalEntry) => orHalt(() => claim.appendToJournal(id, entry)),
  };

  const eventWrites: Promise<void>[] = [];
  function onEvent(event: ResearchEvent): void {
    // A lost event costs only a line of the run's log.
    eventWrites.push(claim.appendEvent({ id: eventWrites.length + 1, event }).catch(() => {}));
    hooks.onEvent?.(event);
  }

  try {
    return await conduct({ queued: stored ?? run, earlier, store }, { signal, onEvent });
  } catch (error) {
    if (!(error instanceof RunHandedBack) || !error.cause) throw error;
    const advice = ` Then go on from the last saved step: deepcritical runs resume ${run.id}`;
    const message = `${error.message}${isStored ? advice : ""}`;
    hooks.onEvent?.({ type: "error", runId: run.id, message });
    throw new DeepCriticalError(message, { cause: error.cause });
  } finally {
    // Branches that are still going must not write once the claim is another's.
    halt.abort(new RunHandedBack());
    await Promise.all(eventWrites);
  }
}
