import type { Evidence } from "../domain/evidence.js";

/** Fetches in batches, and gives the papers that were asked for, in that order, and the PMIDs that did not come. */
export async function fetchInBatches(
  pmids: readonly string[],
  batchSize: number,
  fetchBatch: (batch: string[]) => Promise<Evidence[]>,
): Promise<{ evidence: Evidence[]; missing: string[] }> {
  const asked = [...new Set(pmids.map((pmid) => pmid.trim().replace(/^0+/, "")))];
  const valid = asked.filter((pmid) => /^\d+$/.test(pmid));
  const received = new Map<string | undefined, Evidence>();
  for (let start = 0; start < valid.length; start += batchSize) {
    for (const paper of await fetchBatch(valid.slice(start, start + batchSize)))
      received.set(paper.citation.pmid, paper);
  }
  return {
    evidence: asked.flatMap((pmid) => received.get(pmid) ?? []),
    missing: asked.filter((pmid) => !received.has(pmid)),
  };
}

export function warnOfMissing(source: string, missing: readonly string[]): string[] {
  if (missing.length === 0) return [];
  const more = missing.length > 10 ? ` and ${missing.length - 10} more` : "";
  return [`${source} sent no readable record for PMID ${missing.slice(0, 10).join(", ")}${more}.`];
}
