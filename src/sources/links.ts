import type { CitationRequest } from "../domain/citations.js";
import { contentWords, stem } from "../text/words.js";

export type Link = { pmid: string; title?: string };

/**
 * The PMIDs worth fetching, and how many there were to choose from: first those whose title has most of the question's
 * words, then those linked to several of the papers, then the newest.
 */
export function chooseLinks(
  links: readonly Link[],
  { papers, about, maxResults }: CitationRequest,
): { pmids: string[]; total: number } {
  const asked = new Set(contentWords(about).map(stem));
  const merits = new Map<string, { fit: number; links: number }>();
  for (const { pmid, title = "" } of links) {
    const fit = [...new Set(contentWords(title).map(stem))].filter((word) => asked.has(word)).length;
    merits.set(pmid, { fit, links: (merits.get(pmid)?.links ?? 0) + 1 });
  }
  for (const { citation } of papers) merits.delete(citation.pmid ?? "");
  const ranked = [...merits].sort(
    ([one, a], [other, b]) => b.fit - a.fit || b.links - a.links || Number(other) - Number(one),
  );
  return { pmids: ranked.slice(0, maxResults).map(([pmid]) => pmid), total: ranked.length };
}
