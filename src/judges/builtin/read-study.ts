import { type Appraisal, appraiseRecord, isPreclinical } from "../../appraisal/appraise.js";
import type { Estimate } from "../../appraisal/estimates.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Stance } from "../../domain/report.js";
import { tokenise } from "../../text/mentions.js";
import { givenIn } from "./cast.js";
import { clearsWithoutControl, hasOtherComparator } from "./comparison.js";
import { focusOn, passagesOf } from "./focus.js";
import { howUnlike, isAtAnotherTime, type Unlike } from "./likeness.js";
import { hadItAtEntry, ONSET } from "./onset.js";
import type { Ratio } from "./precision.js";
import type { Focus, Question } from "./question.js";
import { readSentence, type Statement } from "./read-sentence.js";

/** Why a study does not weigh in the answer. */
export type Exclusion =
  "retracted" | "off-topic" | "no-results" | "preclinical" | "other-comparator" | "other-outcome" | "surrogate";

export type StudyReading = {
  /** The record that speaks for the study. */
  record: Evidence;
  /** All its records, that one first. */
  records: Evidence[];
  appraisal: Appraisal;
  stance?: Stance;
  /** It found no difference, as opposed to a difference the other way. */
  isNull: boolean;
  /** From 0 to 1: how directly the study answers, and how little of it says otherwise. */
  clarity: number;
  /** The sentences that say so, the clearest first. */
  quotes: string[];
  /** As reported, and as a ratio of the outcome asked about where it can be read as one. */
  estimate?: Estimate;
  ratio?: Ratio;
  /** The sentence that gives the estimate. */
  estimateQuote?: string;
  unlike?: Unlike;
  /** Asked whether the treatment is safe, it found some harm more common with it. */
  raisedHarms?: boolean;
  excluded?: Exclusion;
};

export type RecordReading = Omit<StudyReading, "records">;

const LABORATORY =
  /\b(?:animals?|mice|mouse|murine|rats?|rodents?|dogs?|cats?|pigs?|rabbits?|vitro|cell (?:lines?|cultures?)|in (?:\w+ ){0,2}cells|pre-?clinical)\b/i;
const ROLE_WEIGHTS: Record<string, number> = { conclusion: 3, result: 1 };
const TESTED_WEIGHT = 2.5;
const LONG_SENTENCE = 250;
const LEAST_CLARITY = 0.3;
const PRIMARY = /\bprimary (?:\w+ )?(?:outcome|end[- ]?point)/i;

/** Whether only studies in people can answer it. */
export function asksAboutPeople({ text, kind, asks }: Question): boolean {
  return (kind === "direction" || (kind !== "open" && asks !== "other")) && !LABORATORY.test(text);
}

type Quoted = Statement & { sentence: string; score: number };

function statementsOf(record: Evidence, focus: Focus): Quoted[] {
  const { outcome, text: asked } = focus.question;
  const passages = passagesOf(record);
  return passages.flatMap(({ text, role, appended }, at) => {
    if (!(role in ROLE_WEIGHTS)) return [];
    // With no outcome asked, the primary one outranks whatever the conclusion chooses to stress.
    const primacy = PRIMARY.test(text) ? (outcome.length > 0 ? 1.5 : 3) : 1;
    const timing = isAtAnotherTime(text, asked) ? 0.2 : 1;
    const both = `${text} ${passages[at + 1]?.text}`;
    const next = outcome.length > 0 && record.content.includes(both) ? passages[at + 1]?.text : undefined;
    return readSentence(text, focus, next).map((statement) => {
      const { tested, fit, runsOn } = statement;
      const weight = Math.max(ROLE_WEIGHTS[role] ?? 0, tested ? TESTED_WEIGHT : 0);
      // The abstract says what the authors stand by; a full text says much else.
      const standing = appended ? (tested ? 0.7 : 0.4) : 1;
      return { ...statement, sentence: runsOn ? both : text, score: weight * primacy * timing * standing * fit };
    });
  });
}

/** The statements of the stance that the study states most strongly. Repeating a result adds less each time. */
function prevailing(statements: readonly Quoted[]): { side: Quoted[]; clarity: number } {
  const sorted = statements.toSorted((a, b) => b.score - a.score);
  const strength = (side: readonly Quoted[]): number =>
    side.reduce((sum, { score }, rank) => sum + score / 2 ** rank, 0);
  const [side = [], runnerUp = []] = [...new Set(sorted.map(({ stance }) => stance))]
    .map((each) => sorted.filter(({ stance }) => stance === each))
    .sort((a, b) => strength(b) - strength(a));
  const directness = Math.max(0, ...side.map(({ fit }) => fit));
  return { side, clarity: side.length > 0 ? directness * (1 - strength(runnerUp) / strength(side) / 2) : 0 };
}

/** A reader wants the sentence that says it most directly, and not a paragraph. */
function bestQuotes(side: readonly Quoted[]): string[] {
  const merit = ({ score, fit, sentence }: Quoted): number =>
    Math.sqrt(score) * fit * Math.min(1, LONG_SENTENCE / sentence.length);
  return [...new Set(side.toSorted((a, b) => merit(b) - merit(a)).map(({ sentence }) => sentence))];
}

const namesIntervention = (text: string, { cast }: Focus): boolean =>
  cast.intervention.length === 0 ||
  givenIn([...cast.intervention, ...cast.common], { text, tokens: tokenise(text) }).length > 0;

export function readPaper(record: Evidence, asked: Question): RecordReading {
  const appraisal = appraiseRecord(record);
  const unread = { record, appraisal, isNull: false, clarity: 1, quotes: [] };
  const focus = focusOn(record, asked);
  if (!focus.onTopic) return { ...unread, excluded: "off-topic" };
  if (record.retracted) return { ...unread, excluded: "retracted" };
  const hasFindings = passagesOf(record).some(({ role }) => role in ROLE_WEIGHTS);
  if (appraisal.design === "protocol" || !hasFindings) return { ...unread, excluded: "no-results" };
  if (asked.kind === "open") return unread;

  // In a paper on something wider, a sentence that does not name the treatment is not about it.
  const isItsSubject = appraisal.design === "rct" || namesIntervention(record.citation.title, focus);
  const needsOnset = hadItAtEntry(record, focus);
  const statements = statementsOf(record, focus).filter(
    ({ sentence }) => (!needsOnset || ONSET.test(sentence)) && (isItsSubject || namesIntervention(sentence, focus)),
  );
  const compared = statements.filter((each) => !each.otherRival && !clearsWithoutControl(each, record, focus));
  const clinical = compared.filter(({ surrogate }) => !surrogate);
  const { side, clarity } = prevailing(clinical.length > 0 ? clinical : compared);
  const quotes = bestQuotes(side);
  if (isPreclinical(appraisal) && asksAboutPeople(asked)) return { ...unread, quotes, excluded: "preclinical" };
  const [clearest] = side;
  if (hasOtherComparator(record, focus) || (!clearest && statements.length > 0)) {
    return { ...unread, excluded: "other-comparator" };
  }
  if (!clearest || clarity < LEAST_CLARITY) return { ...unread, excluded: "other-outcome" };
  if (clearest.surrogate) return { ...unread, quotes, excluded: "surrogate" };
  const measuring = clearest.stance === "uncertain" ? clinical : side;
  const measured =
    measuring.find(({ ratio, fit }) => ratio && fit >= LEAST_CLARITY) ?? measuring.find(({ estimate }) => estimate);
  return {
    ...unread,
    stance: clearest.stance,
    isNull: clearest.change === "none",
    clarity,
    quotes,
    estimate: measured?.estimate,
    ratio: measured?.ratio,
    estimateQuote: measured?.sentence,
    unlike: howUnlike(record, focus, clearest.sentence),
  };
}
