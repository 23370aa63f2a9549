import type { MetaResult, StudyEffect } from "../domain/analysis.js";
import { chiSquareP, twoSidedP } from "./distributions.js";
import { type Entry, fitModel, type Method, toEntry } from "./fit.js";
import { weightedMean } from "./inverse-variance.js";
import { type Effect, sumOf } from "./scale.js";

export const EGGER_FROM_STUDIES = 10;
const ROUNDING = 1e-20;

/** A full refit without each study in turn. One whose absence leaves no estimate has no row. */
export function leaveOneOut(
  entries: readonly Entry[],
  studies: readonly StudyEffect[],
  method: Method,
): MetaResult["leaveOneOut"] {
  return studies.flatMap(({ index, label }) => {
    const rest = fitModel(entries.toSpliced(index, 1), method);
    if (!rest) return [];
    const { estimate, ciLow, ciHigh, se, tau2 } = rest.pooled;
    return { omitted: label, estimate, ciLow, ciHigh, se, tau2 };
  });
}

/** The same studies under the other inverse-variance models, to show how much the choice of model matters. */
export function otherModels(entries: readonly Entry[], { measure, model: chosen }: Method): MetaResult["otherModels"] {
  return (["reml", "dl", "common"] as const).flatMap((model) => {
    if (model === chosen) return [];
    const method = { measure, model, knappHartung: false };
    const pooled = fitModel(
      entries.map(({ input, index }) => toEntry(input, index, method)),
      method,
    )?.pooled;
    return pooled ? { model, estimate: pooled.estimate, ciLow: pooled.ciLow, ciHigh: pooled.ciHigh } : [];
  });
}

/** Each group has its own tau². The test compares the groups' estimates by their unadjusted variances. */
export function bySubgroup(
  entries: readonly Entry[],
  studies: readonly StudyEffect[],
  method: Method,
): Pick<MetaResult, "subgroups" | "subgroupTest"> {
  const groups = new Set(entries.flatMap(({ input }) => input.group ?? []));
  if (groups.size === 0) return {};
  const fits = [...groups].flatMap((group) => {
    const members = entries.filter(({ input }) => input.group === group);
    const found = fitModel(members, method);
    return found ? { ...found, group } : [];
  });
  const subgroups = fits.map(({ group, pooled }) => ({
    group,
    ...pooled,
    weight: sumOf(studies, (study) => (study.group === group ? study.weight : 0)),
  }));
  if (fits.length < 2) return { subgroups };
  const [{ Q }, df] = [weightedMean(fits), fits.length - 1];
  return { subgroups, subgroupTest: { Q, df, p: chiSquareP(Q, df) } };
}

/** Egger's 1997 test: least squares of effect/se on 1/se. Undefined if the studies are too few or too alike. */
export function eggerTest(effects: readonly Effect[]): MetaResult["egger"] {
  const k = effects.length;
  if (k < EGGER_FROM_STUDIES) return undefined;
  const points = effects.map(({ y, v }) => ({ x: 1 / Math.sqrt(v), z: y / Math.sqrt(v) }));
  const meanX = sumOf(points, ({ x }) => x) / k;
  const meanZ = sumOf(points, ({ z }) => z) / k;
  const spreadX = sumOf(points, ({ x }) => (x - meanX) ** 2);
  if (spreadX <= ROUNDING * meanX ** 2) return undefined;
  const slope = sumOf(points, ({ x, z }) => (x - meanX) * (z - meanZ)) / spreadX;
  const intercept = meanZ - slope * meanX;
  const df = k - 2;
  const residual = sumOf(points, ({ x, z }) => (z - intercept - slope * x) ** 2) / df;
  if (residual <= ROUNDING) return undefined;
  const se = Math.sqrt(residual * (1 / k + meanX ** 2 / spreadX));
  return { intercept, se, t: intercept / se, df, p: twoSidedP(intercept / se, df) };
}
