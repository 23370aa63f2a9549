import type { Concern, Rating } from "../domain/certainty.js";
import type { Answer } from "../domain/judge.js";
import type { Question } from "../judges/builtin/question.js";
import type { Weighing } from "../judges/builtin/weigh.js";
import { type RatingOptions, rateCertainty } from "../judges/certainty/rate.js";
import { checkFinding } from "./check-finding.js";

const doubt = (atMost: Concern["atMost"], reason: string): Concern => ({ domain: "other", levels: 0, atMost, reason });

/** The certainty of the answer shown, whoever gave it. A review's own rating is quoted only if it passes the checks. */
export function rateAnswer(
  answer: Answer,
  weighing: Weighing,
  question: Question,
  options: RatingOptions = {},
): Rating | undefined {
  if (answer === null || answer === "insufficient") return undefined;
  const disputed = answer === weighing.answer ? [] : [doubt("low", "the built-in judge read the studies otherwise")];
  const rating = rateCertainty(weighing, question, {
    ...options,
    concerns: [...(options.concerns ?? []), ...disputed],
  });
  if (!rating) {
    const concerns = [doubt("very-low", "code could not match any study to the question")];
    return { certainty: "very-low", start: "very-low", design: "studies that could not be appraised", concerns };
  }
  const quoted = rating.reviewRating;
  const records = weighing.studies.map(({ record }) => record);
  const stands = quoted && "claim" in checkFinding({ text: quoted.quote, support: [quoted] }, records);
  return { ...rating, reviewRating: stands ? quoted : undefined };
}
