import type { Evidence } from "../domain/evidence.js";
import type { Pool } from "../domain/pool.js";
import { shortName } from "./layout/short-name.js";

/** Where a review pools more than the run could, the summary gives its estimate; otherwise empty. */
export function describeExploratory(pools: readonly Pool[], evidence: readonly Evidence[]): string {
  const review = pools.some(({ role }) => role === "answer") ? undefined : pools[0]?.review;
  const record = evidence.find(({ id }) => id === review?.evidenceId);
  return review && record ? `A review (${shortName(record)}) reports: “${review.quote}”` : "";
}
