import type { Evidence } from "../src/domain/evidence.js";
import { stems } from "../src/text/words.js";
import { paper } from "../test/support/evidence.js";
import { readSharedRows } from "../test/support/shared-data.js";

export type Case = { id: string; question: string; evidence: Evidence[]; answer: string; certainty?: string };

type Source = { pmid: string; title: string; abstract: string; date?: string };

const toPaper = ({ pmid, title, abstract, date }: Source): Evidence =>
  paper(`pmid:${pmid}`, title || "Untitled", abstract ?? "", { citation: { pmid, date } });

/** The question is the paper's own title. */
const pubmedQa = (tuning: boolean, titled: boolean): Case[] =>
  readSharedRows("verdicts/pubmedqa.jsonl.gz")
    .filter((_, index) => index < 375 === tuning)
    .map(({ pmid, question, abstract, answer }) => ({
      id: pmid,
      question,
      answer,
      evidence: [toPaper({ pmid, title: titled ? question : "", abstract })],
    }));

/** Each question with the other abstract that shares most of its words. The right answer is "insufficient". */
function withLikestOther(cases: Case[]): Case[] {
  const papers = cases.map(({ evidence }) => ({ evidence, words: new Set(stems(evidence[0]?.content ?? "")) }));
  return cases.map((each) => {
    const asked = stems(each.question);
    const [likest] = papers
      .filter(({ evidence }) => evidence !== each.evidence)
      .map(({ evidence, words }) => ({ evidence, shared: asked.filter((word) => words.has(word)).length }))
      .sort((a, b) => b.shared - a.shared);
    return { ...each, evidence: likest?.evidence ?? [], answer: "insufficient" };
  });
}

/** Each set's questions: the part that rules may be tuned on, or the part held out. */
export const VERDICT_SETS: Record<string, (tuning: boolean) => Case[]> = {
  pubmedqa: (tuning) => pubmedQa(tuning, true),
  "pubmedqa-untitled": (tuning) => pubmedQa(tuning, false),
  "pubmedqa-wrong-paper": (tuning) => withLikestOther(pubmedQa(tuning, true)),
  medevidence: (tuning) =>
    readSharedRows("verdicts/medevidence.jsonl.gz")
      .filter(({ review }) => (Number(review) % 2 === 0) === tuning)
      .map(({ review, sources, ...row }) => ({ ...row, id: review, evidence: sources.map(toPaper) })),
  "evidence-inference": (tuning) =>
    inferenceRows(tuning).map(({ pmcid, intervention, comparator, passage, question, answer }) => ({
      id: pmcid,
      question,
      answer,
      evidence: [paper(pmcid, `${intervention} versus ${comparator}: a randomised trial`, `RESULTS: ${passage}`)],
    })),
  // The same questions, asked of the trial's abstract. Many of the results stand only in the full text.
  "evidence-inference-abstracts": (tuning) => {
    const reports = new Map(readSharedRows("abstracts/trial-reports.jsonl.gz").map((row) => [row.pmcid, toPaper(row)]));
    return inferenceRows(tuning).flatMap(({ pmcid, question, answer }) => {
      const report = reports.get(pmcid);
      return report ? [{ id: pmcid, question, answer, evidence: [report] }] : [];
    });
  },
};

function inferenceRows(tuning: boolean) {
  return readSharedRows("verdicts/evidence-inference.jsonl.gz")
    .filter(({ split }) => (split === "train") === tuning)
    .map((row) => ({
      ...row,
      question: `Is ${row.outcome} higher, lower, or the same when comparing ${row.intervention} to ${row.comparator}?`,
    }));
}
