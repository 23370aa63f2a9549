import { isRatio, type MetaResult } from "../domain/analysis.js";
import { toAnalysisScale } from "../stats/scale.js";

/** `at` places a value from 0 at the left end to 1 at the right; one beyond an end falls outside that range. */
export type Axis = { at: (value: number) => number; ticks: number[] };

const MAX_TICKS = 7;
/** Mantissas for a ratio's ticks, finest first. */
const RATIO_STEPS = [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1]];

const tidy = (value: number): number => Number(value.toPrecision(12));
const run = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, at) => from + at);

export function linearTicks(low: number, high: number, most = MAX_TICKS): number[] {
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const ticksBy = (step: number) => run(Math.floor(low / step), Math.ceil(high / step)).map((at) => tidy(at * step));
  return [1, 2, 5, 10, 20].map((size) => ticksBy(size * unit)).find(({ length }) => length <= most) ?? [low, high];
}

function ratioTicks(logLow: number, logHigh: number): number[] {
  const [low, high] = [Math.exp(logLow), Math.exp(logHigh)];
  if (high / low < 2.5) return linearTicks(low, high);
  const decades = run(Math.floor(logLow / Math.LN10) - 1, Math.ceil(logHigh / Math.LN10) + 1);
  for (const steps of RATIO_STEPS) {
    const all = decades.flatMap((power) => steps.map((step) => tidy(step * 10 ** power)));
    const ticks = all.slice(
      all.findLastIndex((tick) => tick <= low),
      all.findIndex((tick) => tick >= high) + 1,
    );
    if (ticks.length <= MAX_TICKS) return ticks;
  }
  return linearTicks(logLow / Math.LN10, logHigh / Math.LN10).map((power) => tidy(10 ** power));
}

/** An axis with round ends that holds `low` to `high`, which are on the scale of analysis, and no effect. */
export function axisOver(low: number, high: number, measure: string): Axis {
  const [from, to] = [Math.min(low, 0), Math.max(high, 0)];
  const ticks = isRatio(measure) ? ratioTicks(Math.max(from, -230), Math.min(to, 230)) : linearTicks(from, to);
  const [left = 0, right = 1] = [ticks[0], ticks.at(-1)].map((tick) => toAnalysisScale(tick ?? 1, measure));
  return { ticks, at: (value) => (toAnalysisScale(value, measure) - left) / (right - left) };
}

/** Holds every estimate and the usual interval. A few very wide ones are clipped, so as not to squeeze the rest. */
export function forestAxis(result: MetaResult): Axis {
  const scaled = (value: number): number => toAnalysisScale(value, result.measure);
  const rows = [...result.studies, ...(result.subgroups ?? []), result];
  const errors = result.studies.map(({ se }) => se).sort((a, b) => a - b);
  const estimates = [0, ...rows.map(({ estimate }) => scaled(estimate))];
  const usualMargin = 2 * (errors[Math.floor((errors.length - 1) / 2)] ?? 0);
  const reach = Math.max(usualMargin, (Math.max(...estimates) - Math.min(...estimates)) / 3);
  const { low = result.ciLow, high = result.ciHigh } = result.prediction ?? {};
  const limits = [low, high, ...rows.flatMap(({ ciLow, ciHigh }) => [ciLow, ciHigh])].map(scaled);
  const from = Math.max(Math.min(...limits), Math.min(...estimates) - reach);
  const to = Math.min(Math.max(...limits), Math.max(...estimates) + reach);
  // Leave room on both sides of no effect.
  const margin = (Math.max(to, 0) - Math.min(from, 0)) / 10;
  return axisOver(Math.min(from, -margin), Math.max(to, margin), result.measure);
}

export const tickLabel = (tick: number): string =>
  tick !== 0 && (Math.abs(tick) >= 1e6 || Math.abs(tick) < 1e-4) ? tick.toExponential() : String(tick);
