import type { Estimate } from "../../appraisal/estimates.js";
import type { Question } from "./focus.js";
import type { StudyReading } from "./read-study.js";
import { outcomeValence } from "./stance.js";

/** A fifth fewer events. */
const IMPORTANT_RATIO = 0.8;
/** GRADE's rule of thumb for the least information that can show an effect to be absent. */
const ENOUGH_PARTICIPANTS = 400;
const Z_95 = 1.96;

type Interval = Pick<Estimate, "low" | "high">;

/** The inverse-variance average of reported ratios, used only to tell how much room they leave together. */
function jointInterval(ratios: readonly Estimate[]): Interval {
  const weights = ratios.map(({ low, high }) => ((2 * Z_95) / Math.log(high / low)) ** 2);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const mean = ratios.reduce((sum, { value }, at) => sum + Math.log(value) * (weights[at] ?? 0), 0) / total;
  const margin = Z_95 / Math.sqrt(total);
  return { low: Math.exp(mean - margin), high: Math.exp(mean + margin) };
}

function holdsImportantEffect({ low, high }: Interval, question: Question): boolean {
  const [fewer, more] = [low < IMPORTANT_RATIO, high > 1 / IMPORTANT_RATIO];
  if (question.asks === "decrease") return fewer;
  if (question.asks === "benefit") return outcomeValence(question) > 0 ? more : fewer;
  return ["increase", "harm", "safety"].includes(question.asks) ? more : fewer || more;
}

/** Whether studies that found no difference could, together, still have missed an important one. */
export function areImprecise(studies: readonly StudyReading[], question: Question): boolean {
  const ratios = studies.flatMap(({ estimate }) => (estimate && estimate.measure !== "difference" ? [estimate] : []));
  if (ratios.length > 0) return holdsImportantEffect(jointInterval(ratios), question);
  const trials = studies.filter(({ appraisal }) => ["rct", "non-randomized"].includes(appraisal.design));
  const participants = trials.reduce(
    (sum, { appraisal }) => sum + (appraisal.participants ?? Number.POSITIVE_INFINITY),
    0,
  );
  return trials.length === studies.length && participants < ENOUGH_PARTICIPANTS;
}
