import { isRandomEffects, isRatio, type MetaResult, type StudyEffect } from "../domain/analysis.js";
import { hasZeroCell } from "./effects.js";
import type { Fit } from "./fit.js";
import { toAnalysisScale, Z_95 } from "./scale.js";

type Result = Omit<MetaResult, "notes">;

const FEW_STUDIES = 5;
const EGGER_ALPHA = 0.1;
/** How far from the middle of its interval an estimate may stand, as a share of the width. Rounding moves it less. */
const OFF_CENTRE = 0.2;
const NAMED = 3;

/** What a reader should know before trusting a result. */
export function cautions(result: Result, { v, se, critical }: Fit): string[] {
  const { studies, model, measure, egger } = result;
  const corrected = studies.filter(({ input }) => "eventsT" in input && hasZeroCell(input));
  const lopsided = studies.filter((study) => isLopsided(study, measure));
  const repeated = repeats(studies);
  const ungrouped = studies.filter(({ group }) => result.subgroups?.every((found) => found.group !== group));
  const reach = model === "mh" ? " for its own row; the pooled estimate uses the counts as they are" : "";
  return [
    corrected.length > 0 &&
      model !== "peto" &&
      `A study with a zero cell has 0.5 added to each cell${reach}: ${named(corrected)}.`,
    repeated.length > 0 &&
      `The same name and figures stand more than once, and each copy is counted: ${named(repeated)}.`,
    lopsided.length > 0 &&
      `The estimate is far from the middle of its interval${isRatio(measure) ? " on the log scale" : ""}, so check the figures and the measure: ${named(lopsided)}.`,
    ungrouped.length > 0 && `These are in a subgroup that gives no estimate of its own: ${named(ungrouped)}.`,
    isRandomEffects(model) &&
      studies.length > 1 &&
      studies.length < FEW_STUDIES &&
      `With fewer than ${FEW_STUDIES} studies, the variation between them is poorly estimated.`,
    critical * se < Z_95 * Math.sqrt(v) &&
      "The Knapp-Hartung interval is narrower than the ordinary one here, because the studies agree so closely. Prefer the ordinary one.",
    result.knappHartung && critical === Z_95 && "Knapp-Hartung was not applied: it needs studies that differ.",
    egger !== undefined &&
      egger.p < EGGER_ALPHA &&
      "Small studies show different effects from large ones (Egger's test). Unpublished results are one possible cause.",
  ].filter((note) => note !== false);
}

function isLopsided({ input }: StudyEffect, measure: string): boolean {
  if (!("ciLow" in input)) return false;
  const at = (value: number): number => toAnalysisScale(value, measure);
  return Math.abs((at(input.estimate) - at(input.ciLow)) / (at(input.ciHigh) - at(input.ciLow)) - 0.5) > OFF_CENTRE;
}

function repeats(studies: readonly StudyEffect[]): StudyEffect[] {
  const seen = new Set<string>();
  return studies.filter(({ input }) => seen.size === seen.add(JSON.stringify(input)).size);
}

function named(studies: readonly StudyEffect[]): string {
  const labels = studies.slice(0, NAMED).map(({ label }) => label);
  return labels.join("; ") + (studies.length > NAMED ? ` and ${studies.length - NAMED} more` : "");
}
