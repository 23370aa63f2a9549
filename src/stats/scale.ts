import { isRatio } from "../domain/analysis.js";

export const Z_95 = 1.959963984540054;

/** An effect and its variance on the scale of analysis, which for a ratio is the logarithm. */
export type Effect = { y: number; v: number };

export const toAnalysisScale = (value: number, measure: string): number => (isRatio(measure) ? Math.log(value) : value);

/** A Knapp-Hartung limit from two studies can overflow, and JSON has no infinity. */
export const toNaturalScale = (y: number, measure: string): number =>
  isRatio(measure) ? Math.exp(Math.max(-700, Math.min(700, y))) : y;

export function naturalInterval(y: number, margin: number, measure: string) {
  const natural = (value: number): number => toNaturalScale(value, measure);
  return { estimate: natural(y), ciLow: natural(y - margin), ciHigh: natural(y + margin) };
}

export function sumOf<T>(items: readonly T[], term: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += term(item);
  return total;
}
