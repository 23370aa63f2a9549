import {
  type CountsInput,
  isRatio,
  type Measure,
  type MetaModel,
  type Pooled,
  type StudyInput,
} from "../domain/analysis.js";
import { chiSquareP, t95, twoSidedP } from "./distributions.js";
import { effectOf, isDoubleZero, petoEffect } from "./effects.js";
import { derSimonianLaird, squaresAbout, typicalVariance, weightedMean } from "./inverse-variance.js";
import { mantelHaenszel, mantelHaenszelWeight } from "./mantel-haenszel.js";
import { type Effect, naturalInterval, Z_95 } from "./scale.js";
import { remlTau2 } from "./tau2.js";

export type Method = { measure: Measure; model: MetaModel; knappHartung: boolean };

/** A study, ready to pool. One that is not `informative` has no effect of its own under the method. */
export type Entry = Effect & { index: number; input: StudyInput; informative: boolean };

/** On the scale of analysis. `v` is the model's own variance; `se` and `critical` follow Knapp-Hartung if it applies. */
export type Fit = Effect & { se: number; critical: number; pooled: Pooled };

/** Below this the studies agree exactly, and Knapp-Hartung would give an interval of no width. */
const LEAST_SCALE = 1e-12;

export function toEntry(input: StudyInput, index: number, { measure, model }: Method): Entry {
  const isCounts = "eventsT" in input;
  const { y, v } = isCounts && model === "peto" ? petoEffect(input) : effectOf(input, measure);
  return {
    y,
    v,
    index,
    input,
    informative: !(isCounts && isDoubleZero(input) && (isRatio(measure) || model === "mh")),
  };
}

export function weightOf({ input, v, informative }: Entry, { measure, model }: Method, tau2: number): number {
  if (model === "mh" && "eventsT" in input) return mantelHaenszelWeight(input, measure);
  return informative ? 1 / (v + tau2) : 0;
}

/** Undefined if these studies give no estimate. */
export function fitModel(entries: readonly Entry[], method: Method): Fit | undefined {
  const { measure, model } = method;
  const effects = entries.filter(({ informative }) => informative);
  if (effects.length === 0) return undefined;
  const Qdf = effects.length - 1;
  const common = model === "mh" ? mantelHaenszel(tablesOf(entries), measure) : weightedMean(effects);
  if (!Number.isFinite(common.y) || !(common.v > 0)) return undefined;

  const Q = Qdf > 0 ? squaresAbout(common.y, effects) : 0;
  const tau2 = model === "reml" ? remlTau2(effects) : model === "dl" ? derSimonianLaird(effects) : 0;
  const { y, v } = tau2 > 0 ? weightedMean(effects, tau2) : common;
  const scale = method.knappHartung && Qdf > 0 ? squaresAbout(y, effects, tau2) / Qdf : 0;
  const isAdjusted = scale > LEAST_SCALE;
  const se = Math.sqrt(isAdjusted ? v * scale : v);
  const critical = isAdjusted ? t95(Qdf) : Z_95;
  const beyondChance = Q > Qdf && model !== "reml" ? 1 - Qdf / Q : 0;
  const pooled = {
    k: model === "mh" || model === "peto" ? entries.length : effects.length,
    ...naturalInterval(y, critical * se, measure),
    se,
    p: twoSidedP(y / se, isAdjusted ? Qdf : undefined),
    tau2,
    I2: 100 * (tau2 > 0 ? tau2 / (tau2 + typicalVariance(effects)) : beyondChance),
    Q,
    Qdf,
    Qp: chiSquareP(Q, Qdf),
  };
  return { y, v, se, critical, pooled };
}

export const tablesOf = (entries: readonly Entry[]): CountsInput[] =>
  entries.map(({ input }) => input).filter((input) => "eventsT" in input);
