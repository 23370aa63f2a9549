import { type Effect, sumOf } from "./scale.js";

/** The mean under weights 1/(v + tau2), its variance, and the weighted squares about it. */
export function weightedMean(effects: readonly Effect[], tau2 = 0): Effect & { Q: number } {
  let total = 0;
  let weighted = 0;
  for (const { y, v } of effects) {
    const weight = 1 / (v + tau2);
    total += weight;
    weighted += weight * y;
  }
  const mean = weighted / total;
  return { y: mean, v: 1 / total, Q: squaresAbout(mean, effects, tau2) };
}

export function squaresAbout(mean: number, effects: readonly Effect[], tau2 = 0): number {
  let total = 0;
  for (const { y, v } of effects) total += ((y - mean) * (y - mean)) / (v + tau2);
  return total;
}

/** Higgins and Thompson's typical within-study variance. Needs two studies. */
export function typicalVariance(effects: readonly Effect[]): number {
  // Summing the pairs, not (Σw)² - Σw², keeps the digits when one study has nearly all the weight.
  let total = 0;
  let pairs = 0;
  for (const { v } of effects) {
    pairs += total / v;
    total += 1 / v;
  }
  return ((effects.length - 1) * total) / (2 * pairs);
}

export function derSimonianLaird(effects: readonly Effect[]): number {
  const df = effects.length - 1;
  return df > 0 ? Math.max(0, (weightedMean(effects).Q / df - 1) * typicalVariance(effects)) : 0;
}

/** The plain sample variance of the effects. */
export function varianceOfEffects(effects: readonly Effect[]): number {
  const mean = sumOf(effects, ({ y }) => y) / effects.length;
  return sumOf(effects, ({ y }) => (y - mean) ** 2) / (effects.length - 1);
}
