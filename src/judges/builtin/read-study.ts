import { type Appraisal, appraiseRecord, isPreclinical } from "../../appraisal/appraise.js";
import type { Estimate } from "../../appraisal/estimates.js";
import { readSentences } from "../../appraisal/sections.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Stance } from "../../domain/report.js";
import { groupIntoStudies } from "../../evidence/studies.js";
import { isInactiveControl } from "../../text/controls.js";
import { type Focus, focusOn, NAMED, type Question } from "./focus.js";
import { readSentence, type Statement } from "./read-sentence.js";

/** Why a study does not weigh in the answer. */
export type Exclusion = "retracted" | "off-topic" | "no-results" | "preclinical" | "other-comparator" | "other-outcome";

export type StudyReading = {
  /** The record that speaks for the study. */
  record: Evidence;
  /** All its records, that one first. */
  records: Evidence[];
  appraisal: Appraisal;
  stance?: Stance;
  /** It found no difference, as opposed to a difference the other way. */
  isNull: boolean;
  /** The sentences that say so, the clearest first. */
  quotes: string[];
  estimate?: Estimate;
  excluded?: Exclusion;
};

const LABORATORY =
  /\b(?:animals?|mice|mouse|murine|rats?|rodents?|dogs?|cats?|pigs?|rabbits?|vitro|cells?|pre-?clinical)\b/i;
const ROLE_WEIGHTS: Record<string, number> = { conclusion: 3, result: 1 };
const PRIMARY = /\bprimary (?:\w+ )?(?:outcome|end[- ]?point)/i;

/** Whether only studies in people can answer it. */
export function asksAboutPeople({ text, kind, asks }: Question): boolean {
  return kind !== "open" && asks !== "other" && !LABORATORY.test(text);
}

export function isOnTopic({ covers, central }: Focus): boolean {
  return central && covers.intervention >= NAMED && covers.condition >= NAMED;
}

type Quoted = Statement & { sentence: string; score: number };

function statementsOf(record: Evidence, question: Question): Quoted[] {
  return readSentences(record).flatMap(({ text, role }) => {
    const weight = (ROLE_WEIGHTS[role] ?? 0) * (PRIMARY.test(text) ? 2 : 1);
    if (weight === 0) return [];
    return readSentence(text, question).map((statement) => ({
      ...statement,
      sentence: text,
      score: weight * statement.fit,
    }));
  });
}

/** The statements of the stance that the study states most strongly. Repeating a result adds less each time. */
function prevailing(statements: readonly Quoted[]): Quoted[] {
  const sorted = statements.toSorted((a, b) => b.score - a.score);
  const sides = [...new Set(sorted.map(({ stance }) => stance))].map((side) =>
    sorted.filter(({ stance }) => stance === side),
  );
  const strength = (side: Quoted[]): number => side.reduce((sum, { score }, rank) => sum + score / 2 ** rank, 0);
  return sides.sort((a, b) => strength(b) - strength(a))[0] ?? [];
}

/** A trial of one drug against another says nothing on whether either beats no treatment. */
function hasOtherComparator(record: Evidence, { question, covers }: Focus, statements: readonly Quoted[]): boolean {
  const wantsInactive = question.comparator.length === 0 || question.comparator.some(isInactiveControl);
  if (!wantsInactive) return covers.comparator < 0.5;
  const text = `${record.citation.title} ${record.content}`;
  const headToHead =
    statements.some(({ otherRival }) => otherRival) || /\b(?:versus|vs|compar\w+)\b/i.test(record.citation.title);
  return headToHead && !isInactiveControl(text) && ["benefit", "decrease"].includes(question.asks);
}

function readRecord(record: Evidence, asked: Question): Omit<StudyReading, "records"> {
  const appraisal = appraiseRecord(record);
  const unread = { record, appraisal, isNull: false, quotes: [] };
  const focus = focusOn(record, asked);
  if (!isOnTopic(focus)) return { ...unread, excluded: "off-topic" };
  if (record.retracted) return { ...unread, excluded: "retracted" };
  const hasFindings = readSentences(record).some(({ role }) => role in ROLE_WEIGHTS);
  if (record.registration || appraisal.design === "protocol" || !hasFindings)
    return { ...unread, excluded: "no-results" };
  if (asked.kind === "open") return unread;

  const statements = statementsOf(record, focus.question);
  const side = prevailing(statements.filter(({ otherRival }) => !otherRival));
  const quotes = [...new Set(side.map(({ sentence }) => sentence))];
  if (isPreclinical(appraisal) && asksAboutPeople(asked)) return { ...unread, quotes, excluded: "preclinical" };
  const [clearest] = side;
  if (hasOtherComparator(record, focus, statements) || (!clearest && statements.length > 0)) {
    return { ...unread, excluded: "other-comparator" };
  }
  if (!clearest) return { ...unread, excluded: "other-outcome" };
  const estimate = statements.find(
    ({ estimate, otherRival, stance }) =>
      estimate && !otherRival && (stance === clearest.stance || clearest.stance === "uncertain"),
  )?.estimate;
  return { ...unread, stance: clearest.stance, isNull: clearest.change === "none", quotes, estimate };
}

/** Reads each study once, from the record that says most: a paper before its preprint or its registration. */
export function readStudies(evidence: readonly Evidence[], question: Question): StudyReading[] {
  const standing = ({ excluded, appraisal }: Omit<StudyReading, "records">): number => {
    // A retraction also takes down the paper's preprint.
    if (excluded === "retracted") return 4;
    if (excluded) return excluded === "off-topic" ? 0 : excluded === "no-results" ? 1 : 2;
    return appraisal.preprint ? 3 : 5;
  };
  return groupIntoStudies(evidence).flatMap((records) => {
    const [best] = records.map((record) => readRecord(record, question)).sort((a, b) => standing(b) - standing(a));
    return best ? [{ ...best, records: [...new Set([best.record, ...records])] }] : [];
  });
}
