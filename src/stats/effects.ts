import type { CountsInput, EstimateInput, MeansInput, Measure, StudyInput } from "../domain/analysis.js";
import { logGamma } from "./distributions.js";
import { type Effect, toAnalysisScale, Z_95 } from "./scale.js";

const ZERO_CELL_CORRECTION = 0.5;

export const hasZeroCell = ({ eventsT, nT, eventsC, nC }: CountsInput): boolean =>
  eventsT === 0 || eventsC === 0 || eventsT === nT || eventsC === nC;

/** No events, or only events, in both arms. */
export const isDoubleZero = ({ eventsT, nT, eventsC, nC }: CountsInput): boolean =>
  eventsT + eventsC === 0 || eventsT + eventsC === nT + nC;

export function effectOf(study: StudyInput, measure: Measure): Effect {
  if ("eventsT" in study) return fromCounts(study, measure);
  return "meanT" in study ? fromMeans(study, measure) : fromInterval(study, measure);
}

function fromCounts(study: CountsInput, measure: Measure): Effect {
  const added = hasZeroCell(study) ? ZERO_CELL_CORRECTION : 0;
  const [a, nT] = [study.eventsT + added, study.nT + 2 * added];
  const [c, nC] = [study.eventsC + added, study.nC + 2 * added];
  const [b, d] = [nT - a, nC - c];
  if (measure === "OR") return { y: Math.log((a * d) / (b * c)), v: 1 / a + 1 / b + 1 / c + 1 / d };
  if (measure === "RD") return { y: a / nT - c / nC, v: (a * b) / nT ** 3 + (c * d) / nC ** 3 };
  return { y: Math.log((a * nC) / (c * nT)), v: b / (a * nT) + d / (c * nC) };
}

function fromMeans({ meanT, sdT, nT, meanC, sdC, nC }: MeansInput, measure: Measure): Effect {
  if (measure === "MD") return { y: meanT - meanC, v: sdT ** 2 / nT + sdC ** 2 / nC };
  const df = nT + nC - 2;
  const pooledSd = Math.sqrt(((nT - 1) * sdT ** 2 + (nC - 1) * sdC ** 2) / df);
  const hedgesCorrection = Math.exp(logGamma(df / 2) - logGamma((df - 1) / 2)) / Math.sqrt(df / 2);
  const g = (hedgesCorrection * (meanT - meanC)) / pooledSd;
  return { y: g, v: 1 / nT + 1 / nC + g ** 2 / (2 * (nT + nC)) };
}

function fromInterval({ estimate, ciLow, ciHigh }: EstimateInput, measure: Measure): Effect {
  const width = toAnalysisScale(ciHigh, measure) - toAnalysisScale(ciLow, measure);
  return { y: toAnalysisScale(estimate, measure), v: (width / (2 * Z_95)) ** 2 };
}

/** Observed minus expected events, over their hypergeometric variance. Needs no correction for a zero cell. */
export function petoEffect({ eventsT, nT, eventsC, nC }: CountsInput): Effect {
  const [events, n] = [eventsT + eventsC, nT + nC];
  const information = (events * (n - events) * nT * nC) / (n ** 2 * (n - 1));
  return { y: (eventsT - (events * nT) / n) / information, v: 1 / information };
}
