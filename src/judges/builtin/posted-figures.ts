import { type Estimate, isSignificant } from "../../appraisal/estimates.js";
import type { PostedAnalysis, PostedGroup, PostedOutcome } from "../../domain/posted-results.js";
import { t95 } from "../../stats/distributions.js";
import { Z_95 } from "../../stats/scale.js";
import type { Arms } from "./posted-arms.js";
import { invert, type Ratio, riskRatioOf, sideOfRatio } from "./precision.js";

export type Comparison = {
  /** 1 or -1 if the intervention's value is higher or lower beyond chance, else 0. */
  side: number;
  /** Above 1 where the intervention's value is the higher. */
  ratio?: Ratio;
  /** The sponsor's own, where it runs from the intervention to the comparator. */
  estimate?: Estimate;
};

const PEOPLE = "(?:participants|subjects|patients|responders|women|men|children|infants)";
const PERCENT = new RegExp(`^(?:percent(?:age)?|%) ?(?:of )?${PEOPLE}$`, "i");
const PROPORTION = new RegExp(`^proportion of ${PEOPLE}$`, "i");
const COUNT = new RegExp(`^(?:(?:number|count) of )?${PEOPLE}$`, "i");
const MEASURES: [Estimate["measure"], RegExp][] = [
  ["HR", /hazard/i],
  ["OR", /odds ratio/i],
  ["RR", /(?:risk|rate) ratio|relative risk(?! reduction)/i],
  ["difference", /difference/i],
];

/** The share of a group that had the event; undefined where the value is something else. */
export function shareOf({ kind, unit = "", title }: PostedOutcome, { value, size }: PostedGroup): number | undefined {
  if (!size || (kind !== "NUMBER" && kind !== "COUNT_OF_PARTICIPANTS")) return undefined;
  const isCount = COUNT.test(unit) && Number.isInteger(value) && !/percent|proportion/i.test(title);
  const whole = kind !== "NUMBER" || isCount ? size : PERCENT.test(unit) ? 100 : PROPORTION.test(unit) ? 1 : 0;
  return whole > 0 && value >= 0 && value <= whole ? value / whole : undefined;
}

function standardError({ dispersion = "" }: PostedOutcome, { spread, size, lower, upper }: PostedGroup): number {
  if (/^standard.deviation$/i.test(dispersion)) return Number(spread) / Math.sqrt(Number(size));
  if (/^standard.error$/i.test(dispersion)) return Number(spread);
  return /^95%/.test(dispersion) ? (Number(upper) - Number(lower)) / (2 * Z_95) : Number.NaN;
}

/** A t test with the smaller group's degrees of freedom, which errs towards no difference. */
function meansDiffer(outcome: PostedOutcome, { intervention, comparator }: Arms<PostedGroup>): boolean | undefined {
  const error = Math.hypot(standardError(outcome, intervention), standardError(outcome, comparator));
  const freedom = Math.min(intervention.size ?? 0, comparator.size ?? 0) - 1;
  if (!["MEAN", "LEAST_SQUARES_MEAN"].includes(outcome.kind ?? "") || !(error > 0) || freedom < 3) return undefined;
  return Math.abs(intervention.value - comparator.value) > t95(freedom) * error;
}

function estimateOf({ measure: name = "", value, level, lower, upper, line }: PostedAnalysis): Estimate | undefined {
  const measure = MEASURES.find(([, pattern]) => pattern.test(name))?.[0];
  if (!measure || level !== 95 || value === undefined || lower === undefined || upper === undefined) return undefined;
  const isSound = lower <= value && value <= upper && lower < upper && (measure === "difference" || lower > 0);
  const start = line.lastIndexOf(`${name} `) + name.length + 1;
  return isSound ? { measure, value, low: lower, high: upper, start } : undefined;
}

const noEffect = ({ measure }: Estimate): number => Number(measure !== "difference");

function showsDifference(analysis: PostedAnalysis): boolean | undefined {
  const estimate = estimateOf(analysis);
  if (estimate) return estimate.low > noEffect(estimate) || estimate.high < noEffect(estimate);
  // A small p in a test of non-inferiority says that the groups are alike.
  const { pValue, test = "" } = analysis;
  if (!pValue || /INFERIORITY|EQUIVALENCE/.test(test)) return undefined;
  return isSignificant(`p ${/^[<>=≤≥]/.test(pValue) ? "" : "="}${pValue}`);
}

/**
 * The groups' own values give the direction, since an analysis does not say which group is its reference. The
 * sponsor's analysis says whether they differ; without one, their figures do. Undefined if neither can.
 */
export function compareArms(outcome: PostedOutcome, arms: Arms<PostedGroup>): Comparison | undefined {
  const pair = [arms.intervention, arms.comparator];
  const shares = pair.flatMap((group) => shareOf(outcome, group) ?? []);
  const [first = 0, second = 0] = shares.length === 2 ? shares : pair.map(({ value }) => value);
  const direction = Math.sign(first - second);
  const [nT = 0, nC = 0] = pair.map(({ size = 0 }) => size);
  const risks = shares.length === 2 ? riskRatioOf({ eventsT: first * nT, nT, eventsC: second * nC, nC }) : undefined;
  const byFigures = risks ? sideOfRatio(risks) !== 0 : meansDiffer(outcome, arms);

  const analyses = outcome.analyses.filter(
    ({ groupIds }) =>
      outcome.rows.length === 1 && groupIds.length === 2 && pair.every(({ id }) => groupIds.includes(id)),
  );
  const verdicts = new Set(analyses.flatMap((analysis) => showsDifference(analysis) ?? []));
  const [differs = byFigures] = verdicts;
  if (differs === undefined || verdicts.size > 1 || (differs && direction === 0)) return undefined;

  const [posted] = analyses.flatMap((analysis) => estimateOf(analysis) ?? []);
  // A higher hazard is a shorter time.
  const isTime = posted?.measure === "HR" && shares.length < 2;
  const agrees = posted && Math.sign(posted.value - noEffect(posted)) === (isTime ? -direction : direction);
  if (differs && posted && !agrees && !byFigures) return undefined;
  const estimate = agrees ? posted : undefined;
  const hazards = estimate && isTime ? invert(estimate) : undefined;
  return { side: differs ? direction : 0, ratio: risks && byFigures === differs ? risks : hazards, estimate };
}
