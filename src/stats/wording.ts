import { isRatio, type Measure, type MetaModel, type MetaResult, type Pooled } from "../domain/analysis.js";
import { formatCount } from "../text/phrases.js";

export const MEASURE_NAMES: Record<Measure, string> = {
  RR: "risk ratio",
  OR: "odds ratio",
  HR: "hazard ratio",
  RD: "risk difference",
  MD: "mean difference",
  SMD: "standardised mean difference",
};

const MODEL_NAMES: Record<MetaModel, string> = {
  reml: "Random effects (REML)",
  dl: "Random effects (DerSimonian-Laird)",
  common: "Common effect (inverse variance)",
  mh: "Common effect (Mantel-Haenszel)",
  peto: "Common effect (Peto)",
};
const MAX_DECIMALS = 12;

export type Interval = { estimate: number; ciLow: number; ciHigh: number };

export const noEffect = (measure: string): number => (isRatio(measure) ? 1 : 0);
export const whole = (count: number): string => formatCount(Math.round(count));
export const studyCount = (count: number): string => `${whole(count)} ${count === 1 ? "study" : "studies"}`;
export const formatP = (p: number): string => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`);
export const modelName = ({ model, knappHartung }: Pick<MetaResult, "model" | "knappHartung">): string =>
  MODEL_NAMES[model] + (knappHartung ? " with Knapp-Hartung" : "");

/** Enough decimals to show the width of the pooled interval. */
function decimalsFor({ measure, ciLow, ciHigh }: MetaResult): number {
  const needed = (isRatio(measure) ? 0 : 1) - Math.floor(Math.log10((ciHigh - ciLow) / 2));
  return Math.min(MAX_DECIMALS, Math.max(2, needed));
}

/** A value of the result's measure. One that would round to no effect, or a ratio to 0, gets more digits. */
export function formatValue(value: number, result: MetaResult): string {
  const decimals = decimalsFor(result);
  if (Math.abs(value) >= 1e7 || (isRatio(result.measure) && value < 1e-4)) return value.toExponential(1);
  if (isRatio(result.measure) && value < 10 ** -decimals) return value.toPrecision(1);
  const hidesItsSide = (digits: number) => Number(value.toFixed(digits)) === noEffect(result.measure);
  const digits = [decimals, decimals + 1, decimals + 2].find((tried) => !hidesItsSide(tried));
  return digits === undefined ? noEffect(result.measure).toFixed(decimals) : value.toFixed(digits);
}

export const formatRange = (low: number, high: number, result: MetaResult): string =>
  `[${formatValue(low, result)}, ${formatValue(high, result)}]`;

export const formatInterval = ({ estimate, ciLow, ciHigh }: Interval, result: MetaResult): string =>
  `${formatValue(estimate, result)} ${formatRange(ciLow, ciHigh, result)}`;

export function heterogeneityLine({ tau2, I2, Q, Qdf, Qp }: Pooled, withTau2: boolean): string {
  const tau = withTau2 ? `τ² = ${tau2 >= 100 ? tau2.toFixed(0) : Number(tau2.toPrecision(3))}; ` : "";
  return `Heterogeneity: ${tau}I² = ${I2.toFixed(0)}%; Q = ${Q.toFixed(2)}, df = ${Qdf}, ${formatP(Qp)}`;
}

export const eggerLine = ({ intercept, t, df, p }: NonNullable<MetaResult["egger"]>): string =>
  `Egger's test: intercept = ${intercept.toFixed(2)}; t = ${t.toFixed(2)}, df = ${df}, ${formatP(p)}`;

/** From two studies a prediction interval says nothing of use, so it is computed but not shown. */
export const shownPrediction = ({ prediction, studies }: MetaResult): MetaResult["prediction"] =>
  studies.length > 2 ? prediction : undefined;
