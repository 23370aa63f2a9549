import { chiSquareQuantile } from "./distributions.js";
import { varianceOfEffects, weightedMean } from "./inverse-variance.js";
import { type Effect, sumOf } from "./scale.js";

const TOLERANCE = 1e-12;
const MAX_STEPS = 200;
/** Few studies can give a likelihood with peaks close together; many give a smooth one, and cost more to scan. */
const scanRatio = (studies: number): number => (studies <= 100 ? 1.2 : 2.5);

/**
 * The restricted likelihood can have several peaks, one of them at 0, and climbing from one start may stop on the
 * wrong one. So this scans the whole range for peaks and keeps the highest.
 */
export function remlTau2(effects: readonly Effect[]): number {
  if (effects.length < 2) return 0;
  const slope = remlSlope(effects);
  const smallest = effects.reduce((least, { v }) => Math.min(least, v), Number.POSITIVE_INFINITY);
  // Past this the slope is always negative.
  const ceiling = effects.reduce((most, { v }) => Math.max(most, v), 2 * varianceOfEffects(effects));
  let [low, atLow] = [0, slope(0)];
  const peaks = atLow > 0 ? [] : [0];
  for (let high = smallest / 10; low <= ceiling; high *= scanRatio(effects.length)) {
    const atHigh = slope(high);
    if (atLow > 0 && atHigh <= 0) peaks.push(fallsToZero(slope, low, high));
    [low, atLow] = [high, atHigh];
  }
  return peaks.sort((a, b) => remlDeviance(effects, a) - remlDeviance(effects, b))[0] ?? 0;
}

/** Twice the derivative of the restricted log-likelihood. This is the inner loop of leave-one-out: one pass. */
function remlSlope(effects: readonly Effect[]): (tau2: number) => number {
  const centre = weightedMean(effects).y;
  const packed = new Float64Array(2 * effects.length);
  effects.forEach(({ y, v }, at) => {
    packed[2 * at] = y - centre;
    packed[2 * at + 1] = v;
  });
  return (tau2) => {
    let sumW = 0;
    let sumWY = 0;
    let sumWW = 0;
    let sumWWY = 0;
    let sumWWYY = 0;
    let pairs = 0;
    for (let at = 0; at < packed.length; at += 2) {
      const w = 1 / ((packed[at + 1] as number) + tau2);
      const wy = w * (packed[at] as number);
      pairs += w * sumW;
      sumW += w;
      sumWY += wy;
      sumWW += w * w;
      sumWWY += w * wy;
      sumWWYY += wy * wy;
    }
    const mean = sumWY / sumW;
    return sumWWYY - 2 * mean * sumWWY + mean * mean * sumWW - (2 * pairs) / sumW;
  };
}

function remlDeviance(effects: readonly Effect[], tau2: number): number {
  const pooled = weightedMean(effects, tau2);
  return sumOf(effects, ({ v }) => Math.log(v + tau2)) - Math.log(pooled.v) + pooled.Q;
}

/** The Q-profile 95% interval (Viechtbauer 2007). Needs two studies. */
export function tau2Interval(effects: readonly Effect[]): { low: number; high: number } {
  const df = effects.length - 1;
  const limit = (p: number): number => {
    const target = chiSquareQuantile(p, df);
    const excess = (tau2: number): number => weightedMean(effects, tau2).Q - target;
    return excess(0) > 0 ? fallsToZero(excess, 0, (2 * df * varianceOfEffects(effects)) / target) : 0;
  };
  return { low: limit(0.975), high: limit(0.025) };
}

/** The root of a function that is positive at `low` and not at `high`, by the Illinois method. */
function fallsToZero(f: (x: number) => number, low: number, high: number): number {
  let [kept, atKept, latest, atLatest] = [low, f(low), high, f(high)];
  for (let step = 0; step < MAX_STEPS && atLatest !== 0 && Math.abs(latest - kept) > TOLERANCE * latest; step++) {
    const next = (kept * atLatest - latest * atKept) / (atLatest - atKept);
    const atNext = f(next);
    if (atNext > 0 === atLatest > 0) atKept /= 2;
    else [kept, atKept] = [latest, atLatest];
    [latest, atLatest] = [next, atNext];
  }
  return latest;
}
