import { isRandomEffects, type MetaOptions, type MetaResult, type StudyInput } from "../domain/analysis.js";
import { InputError } from "../domain/errors.js";
import { absoluteEffect } from "./absolute-effect.js";
import { cautions } from "./cautions.js";
import { checkInput } from "./check-input.js";
import { bySubgroup, eggerTest, leaveOneOut, otherModels } from "./diagnostics.js";
import { type Entry, type Fit, fitModel, type Method, tablesOf, toEntry, weightOf } from "./fit.js";
import { naturalInterval, sumOf, Z_95 } from "./scale.js";
import { tau2Interval } from "./tau2.js";

/**
 * Pools studies of one kind: counts, means, or estimates with intervals. Studies with a `group` are also pooled by
 * subgroup. Throws an `InputError` for figures or options that cannot be used, or if no study gives an estimate.
 */
export function metaAnalyse(given: readonly StudyInput[], options: MetaOptions = {}): MetaResult {
  const { inputs, method } = checkInput(given, options);
  const entries = inputs.map((input, index) => toEntry(input, index, method));
  const effects = entries.filter(({ informative }) => informative);
  const overall = fitModel(entries, method);
  if (!overall) throw noEstimate(effects, method);

  const { studies, excluded } = listStudies(entries, method, overall.pooled.tau2);
  const analysis = { ...method, ...overall.pooled };
  const result = {
    ...analysis,
    participants: sumOf(studies, ({ input }) => ("nT" in input ? input.nT + input.nC : 0)) || undefined,
    controlRisk: controlRisk(entries),
    absolute: options.baselineRisk === undefined ? undefined : absoluteEffect(analysis, options.baselineRisk),
    ...(isRandomEffects(method.model) &&
      effects.length > 1 && { tau2Interval: tau2Interval(effects), prediction: predict(overall, method) }),
    studies,
    excluded,
    leaveOneOut: leaveOneOut(entries, studies, method),
    otherModels: otherModels(entries, method),
    ...bySubgroup(entries, studies, method),
    egger: eggerTest(effects),
  };
  return { ...result, notes: cautions(result, overall) };
}

function noEstimate(effects: readonly Entry[], { measure }: Method): InputError {
  return new InputError(
    effects.length === 0
      ? `Every study has no events, or only events, in both arms, so this model gives no ${measure}. Use the measure RD with the model common.`
      : `Mantel-Haenszel gives no ${measure} here, because the same cell is zero in every study. Use the model peto or common.`,
  );
}

function listStudies(
  entries: readonly Entry[],
  method: Method,
  tau2: number,
): Pick<MetaResult, "studies" | "excluded"> {
  const total = sumOf(entries, (entry) => weightOf(entry, method, tau2));
  const studies: MetaResult["studies"] = [];
  const excluded: MetaResult["excluded"] = [];
  for (const entry of entries) {
    const { input, index, y } = entry;
    const study = { label: input.label, group: input.group, index, input };
    const [se, weight] = [Math.sqrt(entry.v), (100 * weightOf(entry, method, tau2)) / total];
    if (entry.informative || weight > 0) {
      const { estimate, ciLow, ciHigh } = "ciLow" in input ? input : naturalInterval(y, Z_95 * se, method.measure);
      studies.push({ ...study, estimate, ciLow, ciHigh, se, weight });
    } else {
      const hasEvents = "eventsT" in input && input.eventsT > 0;
      excluded.push({ ...study, reason: hasEvents ? "every patient had the event" : "no events in either arm" });
    }
  }
  return { studies, excluded };
}

function controlRisk(entries: readonly Entry[]): number | undefined {
  const tables = tablesOf(entries);
  return tables.length > 0 ? sumOf(tables, ({ eventsC }) => eventsC) / sumOf(tables, ({ nC }) => nC) : undefined;
}

function predict({ y, se, critical, pooled }: Fit, { measure }: Method): MetaResult["prediction"] {
  const { ciLow, ciHigh } = naturalInterval(y, critical * Math.sqrt(pooled.tau2 + se ** 2), measure);
  return { low: ciLow, high: ciHigh };
}
