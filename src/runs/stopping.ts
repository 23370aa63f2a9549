import { RunCancelled } from "../domain/errors.js";
import type { ResearchEvent } from "../domain/events.js";
import { isUnfinished, type Run } from "../domain/run.js";
import { STOP_REASONS } from "../report/wording.js";
import type { RunStore } from "./run-store.js";

export function stoppedBy(signal?: AbortSignal): Pick<Run, "status" | "stopReason"> {
  return { status: signal?.reason instanceof RunCancelled ? "cancelled" : "interrupted", stopReason: "interrupted" };
}

/** The event that tells how a finished run ended. */
export function lastEventOf({ id: runId, status, stopReason }: Run): ResearchEvent {
  if (status === "failed" || !stopReason) return { type: "error", runId, message: STOP_REASONS[stopReason ?? "error"] };
  const message =
    status === "cancelled" ? "The run was cancelled. What it had found is kept." : STOP_REASONS[stopReason];
  return { type: "complete", stopReason, runId, message };
}

/** Marks as interrupted the runs whose process was killed. `starting` says that this process has begun none yet. */
export async function interruptAbandoned(store: RunStore, { starting = false } = {}): Promise<void> {
  for (const { id, pid } of await store.listUnfinished()) {
    // In a container, a restarted program gets the same number.
    const abandoned = pid === process.pid ? starting : pid === null || !isAlive(pid);
    if (!abandoned) continue;
    // One that cannot be read is reported when it is opened. Another may have finished since it was listed.
    const run = await store.get(id).catch(() => undefined);
    if (run && isUnfinished(run)) await store.save({ ...run, ...stoppedBy() });
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
