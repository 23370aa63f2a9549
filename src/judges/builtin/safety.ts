import { readHarms } from "../../report/outcomes/read-harms.js";
import { isInactiveControl } from "../../text/controls.js";
import { tokenise } from "../../text/mentions.js";
import { givenIn, isAnyTreatment } from "./cast.js";
import { asksIfItCauses } from "./comparison.js";
import type { Verdict } from "./decide.js";
import { focusOn } from "./focus.js";
import type { Question } from "./question.js";
import type { StudyReading } from "./read-study.js";
import { isTrialEvidence } from "./select.js";
import { outcomeValence } from "./stance.js";

const COUNTS_HARMS = /\b(?:adverse|side[- ]effects?|toxic\w*|complications?|harms?|AEs?)\b/i;

/** The answer that would call the treatment safe, if the question is on its safety as a whole. */
export function safeAnswer({ kind, asks, outcome, comparator }: Question): "yes" | "no" | undefined {
  const isOnAllHarms = outcome.length === 0 || outcome.includes("adverse events");
  if (kind !== "yes-no" || !isOnAllHarms || !comparator.every(isInactiveControl)) return undefined;
  return asks === "safety" ? "yes" : asks === "harm" ? "no" : undefined;
}

/** Any reason why the verdict must not clear the treatment of harm. `counted` are those of `all` that have weight. */
export function doubtOnSafety(
  { answer }: Verdict,
  all: readonly StudyReading[],
  counted: readonly StudyReading[],
  question: Question,
): Verdict["doubt"] {
  const saysSafe = answer === safeAnswer(question);
  if ((saysSafe || answer === "uncertain") && all.some(({ raisedHarms }) => raisedHarms)) return "trade-off";
  if (saysSafe && restsOnPraise(counted, question)) return "praise";
  return answer === "no" && clearsOnOneStudy(counted, question) ? "one-study" : undefined;
}

/** The sentences in which a trial or review finds some harm more common with the treatment than without it. */
function excessHarms({ record, appraisal, excluded }: StudyReading, question: Question): string[] {
  if (!safeAnswer(question) || !isTrialEvidence(appraisal.design) || record.registration) return [];
  if (excluded && excluded !== "other-outcome") return [];
  const harms = readHarms(record, focusOn(record, { ...question, outcome: [] }));
  const raised = harms.filter(({ risk }) => risk.direction === "more" && isInactiveControl(risk.comparator ?? ""));
  return [...new Set(raised.map(({ sentence }) => sentence))];
}

/** Whether a drug is cleared only by its authors' praise, with no trial that counts harms. */
function restsOnPraise(counted: readonly StudyReading[], question: Question): boolean {
  const quotes = counted
    .filter(({ stance, appraisal }) => stance === safeAnswer(question) && isTrialEvidence(appraisal.design))
    .flatMap((study) => study.quotes);
  return question.intervention.some(isAnyTreatment) && quotes.every((quote) => !COUNTS_HARMS.test(quote));
}

/**
 * Whether a treatment would be cleared of a harm by one study that gives no ratio for it. A trial is sized for its
 * benefit and easily misses a harm, and one in people who all took the treatment tests something else.
 */
function clearsOnOneStudy(counted: readonly StudyReading[], question: Question): boolean {
  const [only, ...others] = counted.filter(({ stance }) => stance === "no");
  if (!only || others.length > 0 || only.appraisal.design === "systematic-review") return false;
  const focus = focusOn(only.record, question);
  // What was randomised is a treatment, even if its name does not show it.
  const isTriedForHarm =
    only.appraisal.design === "rct" && question.asks === "increase" && outcomeValence(question) < 0;
  if (!(asksIfItCauses(focus) || isTriedForHarm) || !focus.cast.wantsInactive) return false;
  const text = only.estimateQuote ?? only.quotes[0] ?? "";
  const isNamed = givenIn(focus.cast.intervention, { text, tokens: tokenise(text) }).length > 0;
  return !only.ratio || !(isNamed || only.record.registration);
}

/** Authors call a drug "well tolerated" beside harms that it plainly raised. Such a study does not show it safe. */
export function withExcessHarms(study: StudyReading, question: Question): StudyReading {
  const quotes = excessHarms(study, question);
  if (quotes.length === 0 || (study.stance && study.stance !== safeAnswer(question))) return study;
  const { record, records, appraisal, unlike } = study;
  return {
    record,
    records,
    appraisal,
    unlike,
    stance: "uncertain",
    isNull: false,
    clarity: 1,
    quotes,
    raisedHarms: true,
  };
}
