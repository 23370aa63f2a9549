import { appraiseRecord } from "../../appraisal/appraise.js";
import type { Understanding } from "../../domain/concepts.js";
import type { Evidence } from "../../domain/evidence.js";
import type { ResearchRequest } from "../../domain/request.js";
import { focusOn } from "./focus.js";
import { weightOf } from "./weigh.js";

/** Best first: what the user included, then what is on the question, by fit, design and size. Retracted papers come last. */
export function rankEvidence(
  { question, include }: Pick<ResearchRequest, "question" | "include">,
  understanding: Understanding,
  evidence: readonly Evidence[],
): Evidence[] {
  const score = (record: Evidence): number => {
    if (record.retracted) return -1;
    if (include.includes(record.citation.pmid ?? "")) return Number.MAX_VALUE;
    const focus = focusOn(record, { ...understanding, text: question });
    const fit = focus.overlap + focus.covers.outcome + focus.covers.comparator;
    const hasResults = !record.registration && record.content !== "";
    return (focus.onTopic ? 100 : 0) + fit * Math.log(2 + (hasResults ? weightOf(appraiseRecord(record)) : 0));
  };
  return evidence
    .map((record) => ({ record, score: score(record) }))
    .sort((a, b) => b.score - a.score)
    .map(({ record }) => record);
}
