import type { Appraisal } from "../../appraisal/appraise.js";
import type { CountsInput } from "../../domain/analysis.js";
import { DEFAULT_IMPORTANT_EFFECT } from "../../domain/request.js";
import { effectOf, isDoubleZero } from "../../stats/effects.js";
import { derSimonianLaird, weightedMean } from "../../stats/inverse-variance.js";
import { type Effect, Z_95 } from "../../stats/scale.js";
import type { Question } from "./question.js";
import { outcomeValence } from "./stance.js";

/** GRADE's rule of thumb for the least information that can show an effect to be absent. */
export const ENOUGH_PARTICIPANTS = 400;
/** "Higher, lower or the same" asks for the best estimate, and its certainty says how far to trust it. */
const ENOUGH_FOR_A_DIRECTION = 50;
const HALVED = 0.5;

/** Intervention over comparator, for the outcome as the question names it, with a 95% interval. */
export type Ratio = { value: number; low: number; high: number };

type Study = { appraisal: Appraisal; ratio?: Ratio };

export const invert = ({ value, low, high }: Ratio): Ratio => ({ value: 1 / value, low: 1 / high, high: 1 / low });

/** 1 or -1 if the whole interval lies above or below no effect, else 0. */
export const sideOfRatio = ({ low, high }: Ratio): number => Number(low > 1) - Number(high < 1);

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * Where reported ratios point together: by inverse variance, and again allowing for the spread between them
 * (DerSimonian and Laird). It mixes kinds of ratio, so it guides the answer and is never shown.
 */
export function jointRatio(ratios: readonly Ratio[]): { common: Ratio; spread: Ratio } {
  const effects = ratios.map(({ value, low, high }) => ({
    y: Math.log(value),
    v: (Math.log(high / low) / (2 * Z_95)) ** 2,
  }));
  return {
    common: toRatio(weightedMean(effects, 0)),
    spread: toRatio(weightedMean(effects, derSimonianLaird(effects))),
  };
}

function toRatio({ y, v }: Effect): Ratio {
  const margin = Z_95 * Math.sqrt(v);
  return { value: Math.exp(y), low: Math.exp(y - margin), high: Math.exp(y + margin) };
}

const marginOf = ({ importantEffect = DEFAULT_IMPORTANT_EFFECT }: Question): number => 1 - importantEffect;

/** Whether an interval holds an effect that matters, in the direction that the question asks about. */
export function holdsImportantEffect({ low, high }: Ratio, question: Question): boolean {
  const [fewer, more] = [low < marginOf(question), high > 1 / marginOf(question)];
  if (question.asks === "decrease") return fewer;
  if (question.asks === "benefit") return outcomeValence(question) > 0 ? more : fewer;
  return ["increase", "harm", "safety"].includes(question.asks) ? more : fewer || more;
}

/** Whether an interval that crosses no effect is too wide to answer. */
export function isTooWide(ratio: Ratio, question: Question): boolean {
  if (question.kind !== "direction") return holdsImportantEffect(ratio, question);
  const isTrivial = Math.abs(Math.log(ratio.value)) <= -Math.log(marginOf(question));
  return holdsImportantEffect(ratio, question) && (!isTrivial || ratio.low < HALVED || ratio.high > 1 / HALVED);
}

const peopleIn = (studies: readonly Study[], unknown: number): number =>
  sum(studies.map(({ appraisal }) => appraisal.participants ?? unknown));

/** Whether studies that found no difference could, together, still have missed an important one. */
export function areImprecise(studies: readonly Study[], question: Question): boolean {
  const measured = studies.filter(({ ratio }) => ratio);
  if (measured.length > 0 && 2 * peopleIn(measured, ENOUGH_PARTICIPANTS) >= peopleIn(studies, ENOUGH_PARTICIPANTS)) {
    return isTooWide(jointRatio(measured.flatMap(({ ratio }) => ratio ?? [])).common, question);
  }
  // A trial's size says what it could have found. Other designs, and other questions, give no such rule.
  const areTrials = studies.every(({ appraisal }) => ["rct", "non-randomized"].includes(appraisal.design));
  const enough = question.kind === "direction" ? ENOUGH_FOR_A_DIRECTION : ENOUGH_PARTICIPANTS;
  return areTrials && peopleIn(studies, Number.POSITIVE_INFINITY) < enough;
}

/** The risk ratio and its 95% interval, as the pool works them out. None where nobody, or everybody, had the event. */
export function riskRatioOf(counts: Omit<CountsInput, "label">): Ratio | undefined {
  const study = { ...counts, label: "" };
  if (isDoubleZero(study)) return undefined;
  const effect = effectOf(study, "RR");
  return effect.v > 0 ? toRatio(effect) : undefined;
}
