import type { Evidence } from "../domain/evidence.js";
import type { Question } from "../judges/builtin/question.js";
import { weighEvidence } from "../judges/builtin/weigh.js";

const MOST_READ = 8;
const MOST_CHASED = 3;
/** A paper further down than this does not matter enough, however easy it is to get. */
const CONSIDERED = 20;

/** The papers worth reading whole, and those worth following to others. The weightiest come first. */
export function keyPapers(evidence: readonly Evidence[], question: Question): Record<"toRead" | "toChase", Evidence[]> {
  const studies = weighEvidence(evidence, question).studies.filter(({ excluded, appraisal: { design } }) => {
    // A trial whose abstract is silent on the outcome may well have it in a table.
    const mayReport =
      design === "rct" && (excluded === "other-outcome" || excluded === "no-results" || excluded === "surrogate");
    return !excluded || mayReport;
  });
  const papers = studies
    .flatMap(({ records }) => records.find(({ registration, retracted }) => !registration && !retracted) ?? [])
    .slice(0, CONSIDERED);
  const isInPmc = ({ citation }: Evidence): number => Number(Boolean(citation.pmcid));
  return {
    toRead: papers.toSorted((a, b) => isInPmc(b) - isInPmc(a)).slice(0, MOST_READ),
    toChase: papers.filter(({ citation }) => citation.pmid || citation.doi).slice(0, MOST_CHASED),
  };
}
