import type { Concern, Rating } from "../../domain/certainty.js";
import type { Question } from "../../judges/builtin/question.js";
import { type WeighedStudy, weightOf } from "../../judges/builtin/weigh.js";
import { type RatingOptions, rateCertainty } from "../../judges/certainty/rate.js";
import type { HarmReport } from "./read-harms.js";

export type StudyHarm = HarmReport & { study: WeighedStudy };

const UNCOMPARED: Rating = {
  certainty: "very-low",
  start: "very-low",
  design: "reports with no comparison",
  concerns: [],
};
const lower = (domain: Concern["domain"], reason: string): Concern => ({ domain, levels: 1, reason });

export const isUntreated = (comparator?: string): boolean => comparator === "placebo" || comparator === "control";

/** The certainty of the comparison shown. Other studies can lower it, by finding otherwise, but never raise it. */
export function rateHarm(
  shown: StudyHarm,
  others: readonly StudyHarm[],
  asked: Question,
  options: RatingOptions,
): Rating {
  const { study, risk, harm, sentence } = shown;
  if (!risk.comparator) return UNCOMPARED;
  const disagree = others.some(
    ({ risk: { comparator, direction } }) =>
      comparator === risk.comparator && direction && risk.direction && direction !== risk.direction,
  );
  const wantsUntreated = asked.comparator.length === 0;
  const concerns = [
    disagree && lower("inconsistency", "another study finds otherwise"),
    wantsUntreated &&
      !isUntreated(risk.comparator) &&
      lower("indirectness", "the comparison is with another treatment"),
  ].filter((concern) => concern !== false);
  const isSettled = risk.direction === "more" || risk.direction === "fewer";
  const only: WeighedStudy = {
    ...study,
    stance: "yes",
    weight: weightOf(study.appraisal),
    quotes: [sentence],
    estimateQuote: sentence,
    estimate: undefined,
    ratio: undefined,
    unlike: undefined,
    setAside: undefined,
  };
  const rating = rateCertainty(
    { answer: "yes", doubt: isSettled ? undefined : "imprecise", agreement: 1, sufficient: false, studies: [only] },
    { ...asked, outcome: [harm], asks: "increase" },
    { ...options, concerns: [...(options.concerns ?? []), ...concerns] },
  );
  if (!rating) return UNCOMPARED;
  // With no test, nothing is known of what the results allow.
  const reworded = rating.concerns.map((concern) =>
    !risk.direction && concern.domain === "imprecision" && !concern.reason.startsWith("only ")
      ? { ...concern, reason: "the difference is given with no test or interval" }
      : concern,
  );
  return { ...rating, concerns: reworded, reviewRating: undefined };
}
