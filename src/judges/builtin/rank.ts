import { appraiseRecord } from "../../appraisal/appraise.js";
import type { Understanding } from "../../domain/concepts.js";
import type { Evidence } from "../../domain/evidence.js";
import type { ResearchRequest } from "../../domain/request.js";
import { focusOn } from "./focus.js";
import { weightOf } from "./weigh.js";

// Small beside the rest of the fit, which reaches 3: relevance settles close calls, and design still leads.
const RELEVANCE_WEIGHT = 0.5;

/**
 * Best first: what the user included, then what is on the question, by fit, relevance, design and size. Retracted
 * papers come last. `byRelevance` lists ids, the most relevant first.
 */
export function rankEvidence(
  { question, include }: Pick<ResearchRequest, "question" | "include">,
  understanding: Understanding,
  evidence: readonly Evidence[],
  byRelevance: readonly string[] = [],
): Evidence[] {
  const relevance = new Map(byRelevance.map((id, place) => [id, 1 - place / byRelevance.length]));
  const score = (record: Evidence): number => {
    if (record.retracted) return -1;
    if (include.includes(record.citation.pmid ?? "")) return Number.MAX_VALUE;
    const focus = focusOn(record, { ...understanding, text: question });
    const fit =
      focus.overlap +
      focus.covers.outcome +
      focus.covers.comparator +
      RELEVANCE_WEIGHT * (relevance.get(record.id) ?? 0);
    const hasResults = !record.registration && record.content !== "";
    return (focus.onTopic ? 100 : 0) + fit * Math.log(2 + (hasResults ? weightOf(appraiseRecord(record)) : 0));
  };
  return evidence
    .map((record) => ({ record, score: score(record) }))
    .sort((a, b) => b.score - a.score)
    .map(({ record }) => record);
}
