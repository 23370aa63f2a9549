import { messageOf } from "../domain/errors.js";
import type { Evidence, Notice } from "../domain/evidence.js";
import { redact } from "../io/secrets.js";
import { doiOf, withNotices } from "../research/check-retractions.js";
import { countOf } from "../text/phrases.js";
import { type Backend, within } from "./tool.js";

const CROSSREF_WAIT_MS = 5000;

/** Adds Crossref's notices to the sources' own. If Crossref is slow or down, a warning says so. */
export async function flagRetractions(
  evidence: readonly Evidence[],
  { notices, secrets }: Backend,
  cancelled: AbortSignal,
): Promise<{ evidence: Evidence[]; warnings: string[] }> {
  const waiting = [...new Set(evidence.map(doiOf))].filter(Boolean);
  const found = new Map<string, Notice[]>();
  const cause = await within(CROSSREF_WAIT_MS, cancelled, async (signal) => {
    while (waiting.length > 0) {
      const reply = await notices.noticesFor(waiting.slice(0, notices.batchSize), { signal });
      for (const [doi, added] of Object.entries(reply)) found.set(doi, added);
      waiting.splice(0, notices.batchSize);
    }
  }).catch((error) => redact(messageOf(error), secrets));
  const warning = `The retraction check failed for ${countOf(waiting.length, "paper")}, so a retraction may be missed. ${cause ?? "Crossref did not answer in time."}`;
  return {
    evidence: evidence.map((record) => withNotices(record, found.get(doiOf(record)) ?? [])),
    warnings: waiting.length > 0 ? [warning] : [],
  };
}
