import { appraiseRecord, isPreclinical } from "../../appraisal/appraise.js";
import { readSentences, type Sentence } from "../../appraisal/sections.js";
import type { SubQuestion, Topic } from "../../domain/deep.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Finding } from "../../domain/finding.js";
import { focusOn, NAMED, unitsOf } from "../../judges/builtin/focus.js";
import { isSurrogate } from "../../judges/builtin/surrogates.js";
import { weighEvidence, weightOf } from "../../judges/builtin/weigh.js";
import { ownFindings } from "../../report/own-findings.js";
import { quote } from "../../report/quote-study.js";
import { isDrugName, membersAmong } from "../../text/drug-names.js";
import { coverage } from "../../text/terms.js";
import { isAbout, specificHarms } from "./topic-cues.js";

/** A study, and its sentences on a topic with the most telling first. */
export type Candidate = { record: Evidence; sentences: string[] };

const FIGURE = /\d ?%|\bCI\b|\bP ?[<=]/i;
const CALL_FOR_RESEARCH =
  /\b(?:further|future|more|additional|larger|longer)\b[^.]*\b(?:research|studies|trials|investigations?|data)\b|\b(?:is|are) (?:\w+ )?(?:needed|warranted|required)\b|\bneeds? to be\b/i;
const ALLOCATION = /\bwere (?:randomly )?(?:assigned|allocated|randomi[sz]ed|enrolled)\b/i;
/** It leans on the sentence before it, and says too little alone. */
const LEANS_BACK = /^(?:This|That|These|Those|Such) (?!stud|trial|result|finding|data|review|analys|meta|work)/;
/** It sets one subgroup against another, and says nothing of the drug against its control. */
const BETWEEN_SUBGROUPS = /\b(?:above|below)[- ](?:the )?median|\binteraction\b|\b(?:tert|quart|quint)iles?\b/i;
const LONG_SENTENCE = 250;

const findingsIn = (record: Evidence): Sentence[] =>
  readSentences(record)
    .filter(({ role }) => role === "result" || role === "conclusion")
    .filter(({ text }) => ![CALL_FOR_RESEARCH, ALLOCATION, LEANS_BACK].some((pattern) => pattern.test(text)));

/** The studies that speak to a topic, the strongest first. Those in animals or cells speak to mechanism alone. */
export function candidatesFor(
  topic: Topic,
  { understanding, question }: SubQuestion,
  evidence: readonly Evidence[],
): Candidate[] {
  const asked = { ...understanding, outcome: [], text: question };
  // Weighing is the costly step. Retracted papers go in, since they take their preprints down with them.
  const likely = evidence.filter(
    (record) => record.retracted || findingsIn(record).some(({ text }) => isAbout(topic, text, record, false)),
  );
  const scored = weighEvidence(likely, asked).studies.flatMap(({ record, excluded }) => {
    const appraisal = appraiseRecord(record);
    if (excluded || record.registration || (isPreclinical(appraisal) && topic !== "mechanism")) return [];
    const { intervention, condition } = focusOn(record, asked).question;
    const subject = intervention.length > 0 ? intervention : condition;
    const sentences = findingsIn(record)
      .flatMap(({ text, role }) => {
        const words = new Set(text.toLowerCase().match(/\p{L}+/gu));
        const members = membersAmong(words, intervention);
        const drugs = [...words].filter(isDrugName);
        const namesSubject =
          members.length > 0 ||
          coverage(subject, unitsOf(text)) >= NAMED ||
          (intervention.length === 0 && topic === "harms" && drugs.length > 0);
        if (!namesSubject || !isAbout(topic, text, record, drugs.length > 1)) return [];
        if (topic === "benefit" && isSurrogate(text, asked)) return [];
        const namesHarm = topic === "harms" && specificHarms(text).length > 0;
        const telling = 1 + Number(namesHarm) + Number(FIGURE.test(text)) + Number(role === "conclusion") / 2;
        return [{ text, merit: telling * Math.min(1, LONG_SENTENCE / text.length) }];
      })
      .sort((a, b) => b.merit - a.merit);
    const strength = topic === "mechanism" ? 1 : Math.log(2 + weightOf(appraisal));
    return sentences[0]
      ? [{ record, sentences: sentences.map(({ text }) => text), score: strength * sentences[0].merit }]
      : [];
  });
  return scored.sort((a, b) => b.score - a.score);
}

/** One checked sentence of each study, of those that `isFresh` lets through. */
export function quoteCandidates(
  candidates: readonly Candidate[],
  isFresh: (text: string) => boolean,
  most: number,
): Finding[] {
  const findings: Finding[] = [];
  for (const candidate of candidates) {
    if (findings.length >= most) break;
    const fresh = candidate.sentences.filter((text) => isFresh(text) && !findings.some((own) => own.text === text));
    const finding = quote(candidate, fresh);
    if (finding) findings.push(finding);
  }
  return findings;
}

/** Findings that name the member: the strongest of each side first, so that a short list hides no disagreement. */
export function memberFindings(
  { title, understanding, question }: SubQuestion,
  evidence: readonly Evidence[],
  importantEffect?: number,
): Finding[] {
  const names = (text: string): boolean => new RegExp(`\\b${title}\\b`, "i").test(text);
  const asked = { ...understanding, text: question, importantEffect };
  const own = evidence.filter(({ citation, content }) => names(citation.title) || names(content));
  const isOwnStudy = (id: string): boolean => own.some((record) => record.id === id && names(record.citation.title));
  const weighing = weighEvidence(own, asked);
  const findings = ownFindings(weighing, asked).filter(
    ({ stance, support, text: claim }) =>
      (stance || understanding.kind === "open") &&
      !BETWEEN_SUBGROUPS.test(claim) &&
      support.every(({ quote: text, evidenceId }) => names(text) || isOwnStudy(evidenceId)),
  );
  const leads = findings.filter((finding) => findings.find(({ stance }) => stance === finding.stance) === finding);
  const prevailing = leads.filter(({ stance }) => stance === weighing.answer);
  return [...new Set([...prevailing, ...leads, ...findings])];
}
