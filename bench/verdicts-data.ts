import type { Evidence } from "../src/domain/evidence.js";
import { paper } from "../test/support/evidence.js";
import { readSharedRows } from "../test/support/shared-data.js";

export type Case = { id: string; question: string; evidence: Evidence[]; answer: string; certainty?: string };

type Source = { pmid: string; title: string; abstract: string; date?: string };

const toPaper = ({ pmid, title, abstract, date }: Source): Evidence =>
  paper(`pmid:${pmid}`, title || "Untitled", abstract ?? "", { citation: { pmid, date } });

/** Each set's questions: the part that rules may be tuned on, or the part held out. */
export const VERDICT_SETS: Record<string, (tuning: boolean) => Case[]> = {
  pubmedqa: (tuning) =>
    readSharedRows("verdicts/pubmedqa.jsonl.gz")
      .filter((_, index) => index < 250 === tuning)
      // The question is the paper's own title.
      .map(({ pmid, question, abstract, answer }) => ({
        id: pmid,
        question,
        answer,
        evidence: [toPaper({ pmid, title: question, abstract })],
      })),
  medevidence: (tuning) =>
    readSharedRows("verdicts/medevidence.jsonl.gz")
      .filter(({ review }) => (Number(review) % 2 === 0) === tuning)
      .map(({ review, sources, ...row }) => ({ ...row, id: review, evidence: sources.map(toPaper) })),
  "evidence-inference": (tuning) =>
    readSharedRows("verdicts/evidence-inference.jsonl.gz")
      .filter(({ split }) => (split === "train") === tuning)
      .map(({ pmcid, intervention, comparator, outcome, passage, answer }) => ({
        id: pmcid,
        question: `Is ${outcome} higher, lower, or the same when comparing ${intervention} to ${comparator}?`,
        answer,
        evidence: [paper(pmcid, `${intervention} versus ${comparator}: a randomised trial`, `RESULTS: ${passage}`)],
      })),
};
