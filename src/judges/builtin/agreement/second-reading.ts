import { isPreclinical } from "../../../appraisal/appraise.js";
import { isKnownDisease } from "../../../planning/synonyms.js";
import { PEOPLE } from "../../../planning/wording.js";
import { findMentions, outside, tokenise } from "../../../text/mentions.js";
import { words } from "../../../text/words.js";
import { isAnyTreatment } from "../cast.js";
import { populationsIn } from "../clauses.js";
import { asksIfItCauses } from "../comparison.js";
import { focusOn, NAMED } from "../focus.js";
import { howUnlike } from "../likeness.js";
import type { Focus, Question } from "../question.js";
import { asksAboutPeople, type RecordReading } from "../read-study.js";
import { isSurrogate } from "../surrogates.js";
import { keysOf, propositionOf } from "./proposition.js";
import { leavesRoom, readAgreement } from "./read-agreement.js";
import { type Comparison, compare } from "./signals.js";
import { subjectFit } from "./subject.js";

/** A reading by agreement, and how much of the question its record names. */
export type SecondReading = { reading: RecordReading; fit: number };

const ABOUT_PEOPLE = new RegExp(`\\b(?:${PEOPLE}|humans?)\\b`, "i");
const ASKS_ABOUT_A_MARKER = /\b(?:predict\w*|prognostic|diagnos\w+)\b/i;
/** A conclusion's drift counts for less than a result read arm by arm. */
const MOST_CLARITY = 0.55;

export const asksForEffect = ({ asks }: Question): boolean => asks !== "other" && asks !== "difference";

const namesTreatment = ({ intervention }: Question): boolean =>
  [...intervention, ...words(intervention[0] ?? "")].some(isAnyTreatment);

const isTrial = ({ appraisal }: RecordReading): boolean =>
  ["systematic-review", "rct", "non-randomized"].includes(appraisal.design);

function needsPeople(question: Question): boolean {
  const isClinical =
    ABOUT_PEOPLE.test(question.text) || namesTreatment(question) || question.condition.some(isKnownDisease);
  return asksAboutPeople(isClinical ? { ...question, asks: "benefit" } : question);
}

/** What the clause reader found stands wherever it is on its own ground: a treatment, its comparator and an outcome. */
function isSettled(first: RecordReading, question: Question): boolean {
  const { sense } = propositionOf(question);
  const isPlain = asksForEffect(question) && (isTrial(first) || namesTreatment(question));
  switch (first.excluded) {
    case undefined:
      if (question.asks === "other") return false;
      return first.ratio !== undefined || (isPlain && !(sense === "same" && question.asks === "benefit"));
    case "other-outcome":
      // Agreement cannot tell whose result a clause gives.
      return isPlain && (question.comparator.length > 0 || (sense === "link" && isTrial(first)));
    case "off-topic":
      return isPlain;
    case "other-comparator":
      return isPlain || isTrial(first) || question.comparator.length > 0;
    case "surrogate":
      return !ASKS_ABOUT_A_MARKER.test(question.text) || namesTreatment(question);
    default:
      return true;
  }
}

/** Whether the conclusion speaks of the outcome asked about, and not of another or of a marker for it. */
function concludesOnOutcome({ conclusions, keysFor }: Comparison, { names, question }: Focus): boolean {
  if (names.outcome.length === 0) return !isSurrogate(conclusions[0]?.text ?? "", question);
  const wanted = keysOf(question.outcome[0] ?? "");
  return conclusions.some(({ text }) => {
    const mentions = findMentions(names.outcome, tokenise(text), NAMED);
    if (mentions.length > 0)
      return outside(mentions, populationsIn(text)).some((mention) => !isSurrogate(text, question, mention));
    return wanted.every((key) => keysFor(text).has(key)) && !isSurrogate(text, question);
  });
}

/** Reads a paper for whether it agrees with a yes/no question, where the clause reader's reading leaves that open. */
export function readAgain(first: RecordReading, question: Question, isAlone: boolean): SecondReading | undefined {
  const { record, appraisal } = first;
  if (question.kind !== "yes-no" || record.registration || appraisal.design === "protocol") return undefined;
  if (isSettled(first, question)) return undefined;
  const comparison = compare(record, question);
  const strictFit = subjectFit(record, question, comparison);
  const fit = strictFit || (isAlone ? subjectFit(record, question, comparison, true) : 0);
  const agreement = fit > 0 ? readAgreement(comparison) : undefined;
  if (!agreement || (agreement.stance === first.stance && question.asks !== "other")) return undefined;

  const { stance, isNull, sureness, quotes } = agreement;
  const unread = { record, appraisal, isNull: false, clarity: 1, quotes };
  if (record.retracted) return { fit, reading: { ...unread, quotes: [], excluded: "retracted" } };
  if (isPreclinical(appraisal) && needsPeople(question))
    return { fit, reading: { ...unread, excluded: "preclinical" } };
  const focus = focusOn(record, question);
  if (asksIfItCauses(focus) && !focus.cast.controlled) return undefined;
  const isTreatmentTested = namesTreatment(question) || (asksForEffect(question) && isTrial(first));
  const mayBeOnMarker = comparison.conclusions.every(({ text }) => isSurrogate(text, question));
  const needsOutcome =
    asksForEffect(question) && (isTreatmentTested || (mayBeOnMarker && !ASKS_ABOUT_A_MARKER.test(question.text)));
  if (needsOutcome && !concludesOnOutcome(comparison, focus)) return undefined;

  const isOpen = isTrial(first) && leavesRoom(comparison, question);
  return {
    fit,
    reading: {
      ...unread,
      stance: isOpen ? "uncertain" : stance,
      isNull: isNull && !isOpen && (question.asks !== "other" || isTreatmentTested),
      clarity: MOST_CLARITY * fit * (0.5 + sureness / 2),
      unlike: howUnlike(record, focus, quotes[0] ?? "") ?? (strictFit > 0 ? undefined : "wording"),
    },
  };
}
