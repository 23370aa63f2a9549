import type { AbsoluteEffect, Analysis } from "../domain/analysis.js";
import { InputError } from "../domain/errors.js";

const TREATED_RISK: Record<string, (risk: number, effect: number) => number> = {
  RR: (risk, ratio) => risk * ratio,
  OR: (risk, ratio) => (risk * ratio) / (1 - risk + risk * ratio),
  HR: (risk, ratio) => 1 - (1 - risk) ** ratio,
  RD: (risk, difference) => risk + difference,
};

/** What an effect means for 1,000 patients whose risk without treatment is `baselineRisk`, taken as known. */
export function absoluteEffect(
  { measure, estimate, ciLow, ciHigh }: Pick<Analysis, "measure" | "estimate" | "ciLow" | "ciHigh">,
  baselineRisk: number,
): AbsoluteEffect {
  const convert = TREATED_RISK[measure];
  if (!convert) throw new InputError(`A baseline risk applies to RR, OR, RD and HR, not to ${measure}. Leave it out.`);
  if (!(baselineRisk >= 0 && baselineRisk <= 1)) {
    throw new InputError(`The baseline risk is ${baselineRisk}. Give a proportion between 0 and 1, such as 0.12.`);
  }
  const risk = (effect: number): number => Math.min(1, Math.max(0, convert(baselineRisk, effect)));
  const change = (effect: number): number => 1000 * (risk(effect) - baselineRisk);
  return {
    baselineRisk,
    treatedRisk: risk(estimate),
    per1000: change(estimate),
    ciLow: change(ciLow),
    ciHigh: change(ciHigh),
  };
}
