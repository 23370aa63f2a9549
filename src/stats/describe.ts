import { type AbsoluteEffect, isRatio, type MetaResult } from "../domain/analysis.js";
import { formatValue, MEASURE_NAMES, noEffect, shownPrediction, studyCount, whole } from "./wording.js";

const SUBSTANTIAL_I2 = 50;
const QUANTITY = {
  RR: "the risk was",
  RD: "the risk was",
  OR: "the odds were",
  HR: "the hazard was",
  MD: "the mean was",
  SMD: "the mean was",
};

/** The result in plain words. It says "lower" or "higher", never "better": the figures do not tell which is good. */
export function describeResult(result: MetaResult): string {
  const { measure, estimate, ciLow, ciHigh, studies, participants } = result;
  const people = participants ? ` (${whole(participants)} participants)` : "";
  const scope =
    studies.length === 1
      ? `In 1 study${people}, with none to pool it with`
      : `Across ${studyCount(studies.length)}${people}`;
  const value = (figure: number): string => formatValue(figure, result);
  const figures = `${MEASURE_NAMES[measure]} ${value(estimate)}, 95% CI ${value(ciLow)} to ${value(ciHigh)}`;
  const finding = holdsNoEffect(ciLow, ciHigh, measure)
    ? `there was no clear difference between treatment and control (${figures}): the data fit anything from ${change(ciLow, result)} to ${change(ciHigh, result)}`
    : `${QUANTITY[measure]} ${change(estimate, result)} with treatment, compared with control (${figures})`;
  return [`${scope}, ${finding}.`, describeSpread(result), result.absolute && describeAbsolute(result.absolute)]
    .filter(Boolean)
    .join(" ");
}

const holdsNoEffect = (low: number, high: number, measure: string): boolean =>
  low <= noEffect(measure) && noEffect(measure) <= high;

function change(value: number, result: MetaResult): string {
  const { measure } = result;
  const side = value < noEffect(measure) ? "lower" : "higher";
  if (isRatio(measure) && value >= 2) return `${formatValue(value, result)} times as high`;
  if (isRatio(measure)) {
    const percent = 100 * Math.abs(value - 1);
    return `${percent < 1 ? "under 1" : percent > 99 && value < 1 ? "over 99" : percent.toFixed(0)}% ${side}`;
  }
  if (measure === "RD") return `${Number((100 * Math.abs(value)).toPrecision(2))} percentage points ${side}`;
  return `${formatValue(Math.abs(value), result)} ${measure === "SMD" ? "standard deviations " : ""}${side}`;
}

function describeSpread(result: MetaResult): string | undefined {
  if (result.I2 < SUBSTANTIAL_I2) return undefined;
  const range = shownPrediction(result);
  const next = range
    ? `, so the effect in a new setting could lie anywhere from ${formatValue(range.low, result)} to ${formatValue(range.high, result)}`
    : "";
  return `The studies' results vary widely (I² = ${result.I2.toFixed(0)}%)${next}.`;
}

export function describeAbsolute({ baselineRisk, per1000, ciLow, ciHigh }: AbsoluteEffect): string {
  const count = (value: number): string => (value >= 1 ? whole(value) : String(Number(value.toPrecision(1))));
  const moved = (value: number): string => `${count(Math.abs(value))} ${value < 0 ? "fewer" : "more"}`;
  return `If ${count(1000 * baselineRisk)} in 1,000 have the event without treatment, that is ${moved(per1000)} per 1,000 with it (95% CI ${moved(ciLow)} to ${moved(ciHigh)}).`;
}
