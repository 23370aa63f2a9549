import { RunCancelled } from "../domain/errors.js";
import type { ResearchEvent } from "../domain/events.js";
import type { Run } from "../domain/run.js";
import { STOP_REASONS } from "../report/wording.js";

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
