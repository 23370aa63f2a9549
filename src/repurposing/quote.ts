import { readSentences } from "../appraisal/sections.js";
import type { Evidence } from "../domain/evidence.js";
import type { Finding } from "../domain/finding.js";
import { checkFinding } from "../report/check-finding.js";

/** The first of the sentences that passes the checks, as a claim that quotes itself. */
export function quoteFrom(record: Evidence, sentences: readonly string[]): Finding | undefined {
  for (const text of sentences) {
    const checked = checkFinding({ text, support: [{ evidenceId: record.id, quote: text }] }, [record]);
    if ("claim" in checked) return checked.claim;
  }
  return undefined;
}

/** A paper's results and conclusions, the last first. */
export function findingsOf(record: Evidence): string[] {
  if (record.retracted || record.registration) return [];
  return readSentences(record)
    .flatMap(({ text, role }) => (role === "result" || role === "conclusion" ? text : []))
    .reverse();
}
