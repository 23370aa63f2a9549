import type { OutcomeReport } from "../../domain/outcomes.js";
import type { Question } from "../../judges/builtin/question.js";
import type { Weighing } from "../../judges/builtin/weigh.js";
import type { RatingOptions } from "../../judges/certainty/rate.js";
import { asksAboutHarms, harmRows } from "./harm-rows.js";
import { summariseFindings } from "./summary-of-findings.js";

/** A row for each harm if the question is about harms, and otherwise for each outcome, if that adds to the answer. */
export function reportOutcomes(weighing: Weighing, question: Question, options: RatingOptions = {}): OutcomeReport {
  if (question.intervention.length === 0) return { harms: [], outcomes: [] };
  return asksAboutHarms(question)
    ? { harms: harmRows(weighing, question, options), outcomes: [] }
    : { harms: [], outcomes: summariseFindings(weighing, question, options) };
}
