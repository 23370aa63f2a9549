import { type Estimate, readEstimates } from "../../appraisal/estimates.js";
import type { Stance } from "../../domain/report.js";
import { coverage } from "../../text/terms.js";
import { HEDGE, NEGATION } from "../../text/vocabulary.js";
import { words } from "../../text/words.js";
import { readArms } from "./arms.js";
import { type Change, type ClauseChange, opposite, readChange } from "./change.js";
import { type Clause, splitClauses } from "./clauses.js";
import { NAMED, type Question, unitsOf } from "./focus.js";
import { toStance } from "./stance.js";

/** What one clause says on the question. */
export type Statement = {
  stance: Stance;
  change: Change;
  /** How directly it answers, from 0 to 1. */
  fit: number;
  otherRival: boolean;
  estimate?: Estimate;
};

const ABOUT_HARMS =
  /\b(?:adverse|side[- ]effects?|toxic\w*|tolera\w+|safe(?:ty|ly|r)?|unsafe|harm\w*|complications?)\b/i;
const ABOUT_EFFICACY = /\b(?:effica\w+|effective\w*|benefi\w+)\b/i;
const SAID_SAFE = /\b(?:safe(?:ly)?|well[- ]tolerated)\b/i;
const FUTURE_WORK =
  /\b(?:further|future|more|larger|additional) (?:\S+ ){0,4}(?:studies|research|trials|investigations?|work|data)\b|\b(?:needed|warranted)\b/i;
const SUBGROUP = /\b(?:sub-?groups?|subset|post[- ]hoc|exploratory|secondary (?:outcome|end ?point|analys))/i;

/** Pairs of words from the question's terms. */
function namesIn({ intervention, condition, outcome, comparator }: Question): Set<string> {
  return new Set(
    [...intervention, ...condition, ...outcome, ...comparator].flatMap((term) =>
      words(term).map((word, at, all) => `${all[at - 1]} ${word}`),
    ),
  );
}

/** How far a clause is about what the question wants measured. Efficacy and harms never answer for each other. */
function outcomeFit(clause: Clause, question: Question): number {
  if (question.outcome.length > 0) {
    const covered = coverage(question.outcome, unitsOf(clause.text));
    return covered >= 0.5 ? covered ** 2 : 0;
  }
  const aboutHarms = ABOUT_HARMS.test(clause.prose);
  if (question.asks === "safety" || question.asks === "harm") return Number(aboutHarms);
  return Number(!aboutHarms || ABOUT_EFFICACY.test(clause.prose));
}

function changeIn(clause: Clause, question: Question): ClauseChange | undefined {
  const aboutSafety = question.asks === "safety" || question.asks === "harm";
  if (aboutSafety && SAID_SAFE.test(clause.prose)) {
    return { change: words(clause.prose).some((word) => NEGATION.test(word)) ? "worse" : "none", valence: 0 };
  }
  const found = readChange(clause, namesIn(question));
  return found && aboutSafety ? { ...found, valence: -1 } : found;
}

/** What each clause of a result or conclusion says on the question. */
export function readSentence(sentence: string, question: Question): Statement[] {
  const namesSubject = coverage(question.intervention, unitsOf(sentence)) >= NAMED;
  return splitClauses(sentence).flatMap((clause): Statement[] => {
    const onOutcome = outcomeFit(clause, question);
    const found = onOutcome > 0 && !FUTURE_WORK.test(clause.prose) ? changeIn(clause, question) : undefined;
    if (!found) return [];
    const { swapped, otherRival } = readArms(clause.prose, question);
    const change = swapped ? opposite(found.change) : found.change;
    const stance = toStance({ ...found, change }, question);
    if (!stance) return [];
    const doubts = [
      !namesSubject,
      clause.aside,
      SUBGROUP.test(sentence),
      change !== "none" && words(clause.prose).some((word) => HEDGE.test(word)),
    ];
    const fit = onOutcome * 0.5 ** doubts.filter(Boolean).length;
    return [{ stance, change, fit, otherRival, estimate: swapped ? undefined : readEstimates(clause.text)[0] }];
  });
}
