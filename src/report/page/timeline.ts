import type { Evidence } from "../../domain/evidence.js";
import { RUNNING_STATUSES } from "../../domain/trial.js";
import type { TrialRow } from "../../domain/trial-report.js";
import { isStopped } from "../layout/trials.js";

export type Fate = "missing" | "stopped" | "running" | "not-due" | "not-checked" | "reported";

/** A registered trial from its start to its primary completion. Dates are as precise as the registry gives them. */
export type TimelineTrial = Pick<TrialRow, "nctId" | "title" | "enrollment"> & {
  fate: Fate;
  planned: boolean;
  start?: string;
  end?: string;
};

function fateOf(row: TrialRow): Fate {
  if (row.results === "none-found") return "missing";
  if (isStopped(row)) return "stopped";
  if (RUNNING_STATUSES.includes(row.status)) return "running";
  return row.results === "not-due" || row.results === "not-checked" ? row.results : "reported";
}

export function toTimeline(trials: readonly TrialRow[], evidence: readonly Evidence[]): TimelineTrial[] {
  const starts = new Map(
    evidence.flatMap(({ citation, registration }) => (registration ? [[citation.nctId, registration.startDate]] : [])),
  );
  return trials.map((row) => ({
    nctId: row.nctId,
    title: row.title,
    enrollment: row.enrollment,
    fate: fateOf(row),
    planned: row.enrollmentType !== "ACTUAL",
    start: starts.get(row.nctId),
    // A withdrawn trial never ran, whatever end was planned for it.
    end: row.status === "WITHDRAWN" ? undefined : row.primaryCompletionDate,
  }));
}
