import { z } from "zod";
import type { PostedAnalysis, PostedOutcome, PostedResults, PostedRow } from "../domain/posted-results.js";
import { compact } from "../formats/compact.js";
import { Figure, MAX_GROUPS, Wording } from "./clinicaltrials-results-fields.js";
import { Count, listOf, maybe, Text } from "./lenient.js";

const MAX_ROWS = 8;
const MAX_ANALYSES = 6;
const MAX_CHARACTERS = 16_000;
const SCALE =
  /[^.]*\b(?:higher|lower|greater|larger|negative|positive) (?:\w+ )?(?:score|value|number|change)s?\b[^.]*/gi;
const PEOPLE = /^(?:participants|subjects|patients)$/i;

const wording = maybe(Wording);
const denoms = listOf(z.object({ units: wording, counts: listOf(z.object({ groupId: Text, value: Count })) }));
const MeasurementSchema = z.object({
  groupId: Text,
  value: Figure,
  spread: Figure,
  lowerLimit: Figure,
  upperLimit: Figure,
});
const AnalysisSchema = z.object({
  groupIds: listOf(Text),
  paramType: wording,
  paramValue: Figure,
  ciPctValue: Figure,
  ciLowerLimit: Figure,
  ciUpperLimit: Figure,
  pValue: wording,
  nonInferiorityType: wording,
});
const MeasureSchema = z.object({
  type: Text,
  title: Wording,
  description: wording,
  timeFrame: wording,
  unitOfMeasure: wording,
  paramType: wording,
  dispersionType: wording,
  groups: listOf(z.object({ id: Text, title: Wording })),
  denoms,
  classes: listOf(
    z.object({
      title: wording,
      denoms,
      categories: listOf(z.object({ title: wording, measurements: listOf(MeasurementSchema) })),
    }),
  ),
  analyses: listOf(AnalysisSchema),
});
type Measure = z.infer<typeof MeasureSchema>;
type Measurement = z.infer<typeof MeasurementSchema>;
const ModuleSchema = z.object({ outcomeMeasures: listOf(MeasureSchema) });

/** When not all fit, primary outcomes are kept first, and then those with the fewest rows. */
export function readOutcomes(raw: unknown): Pick<PostedResults, "outcomes" | "outcomesLeftOut"> {
  const all = (ModuleSchema.safeParse(raw).data?.outcomeMeasures ?? []).map(outcomeOf).filter(({ rows }) => rows[0]);
  const isPrimary = ({ type }: PostedOutcome): number => Number(type === "PRIMARY");
  let room = MAX_CHARACTERS;
  const kept = new Set<PostedOutcome>();
  for (const outcome of [...all].sort((a, b) => isPrimary(b) - isPrimary(a) || a.rows.length - b.rows.length)) {
    const { length } = [...new Set([...outcome.rows, ...outcome.analyses].map(({ line }) => line))].join("\n");
    if (length > room || outcome.rows.some(({ groups }) => groups.length > MAX_GROUPS)) continue;
    room -= length + 1;
    kept.add(outcome);
  }
  return { outcomes: all.filter((outcome) => kept.has(outcome)), outcomesLeftOut: all.length - kept.size || undefined };
}

function outcomeOf(measure: Measure): PostedOutcome {
  const { type, title, timeFrame } = measure;
  const heading = `POSTED ${type.replaceAll("_", " ")} OUTCOME: ${title.replace(/\.$/, "")}`;
  const [rows, analyses] = [rowsOf(measure, heading), analysesOf(measure)];
  const partial = rows.length > MAX_ROWS || analyses.length > MAX_ANALYSES;
  const kept = analyses.slice(0, MAX_ANALYSES);
  // The registry does not say which row an analysis belongs to, unless there is just one.
  const only = rows.length === 1 ? rows[0] : undefined;
  if (only) only.line += kept.map(({ line }) => ` ${line}`).join("");
  return compact({
    type,
    title,
    timeFrame,
    unit: measure.unitOfMeasure,
    kind: measure.paramType,
    dispersion: measure.dispersionType,
    scale: measure.description?.match(SCALE)?.join(".").trim(),
    rows: rows.slice(0, MAX_ROWS),
    analyses: kept.map((analysis) => ({ ...analysis, line: only?.line ?? `${heading}: ${analysis.line}` })),
    partial: partial || undefined,
  });
}

function rowsOf(measure: Measure, heading: string): PostedRow[] {
  const { paramType, unitOfMeasure, timeFrame } = measure;
  const kind = paramType === "NUMBER" || paramType?.startsWith("COUNT") ? "" : paramType?.replaceAll("_", " ");
  const unit = [kind?.toLowerCase(), unitOfMeasure].filter(Boolean).join(", ");
  const notes = [timeFrame?.replace(/\.$/, ""), unit].filter(Boolean).join("; ");
  return measure.classes.flatMap(({ title: time, denoms: own, categories }) => {
    const denominators = own.length > 0 ? own : measure.denoms;
    const inPeople = [...measure.denoms, ...own].every(({ units }) => PEOPLE.test(units ?? "participants"));
    return categories.flatMap(({ title: category, measurements }) => {
      const cells = measure.groups.flatMap(({ id, title }) => {
        const cell = measurements.find(({ groupId }) => groupId === id);
        const size = inPeople ? denominators[0]?.counts.find(({ groupId }) => groupId === id)?.value : undefined;
        if (!cell?.value || size === 0) return [];
        const figures = { value: cell.value.value, spread: cell.spread?.value };
        const limits = { lower: cell.lowerLimit?.value, upper: cell.upperLimit?.value };
        return {
          group: compact({ id, title, size, ...figures, ...limits }),
          text: inWords(measure, cell, title, size),
        };
      });
      if (cells.length === 0) return [];
      const label = [time, category].filter(Boolean).join(", ") || undefined;
      const name = `${heading}${label ? `, ${label}` : ""}${notes ? ` (${notes})` : ""}`;
      const line = `${name}: ${cells.map(({ text }) => text).join("; ")}.`;
      return compact({ label, groups: cells.map(({ group }) => group), line });
    });
  });
}

function inWords({ paramType, dispersionType }: Measure, cell: Measurement, title: string, size?: number): string {
  const { value, spread, lowerLimit, upperLimit } = cell;
  if (paramType === "COUNT_OF_PARTICIPANTS" && size) return `${value?.text} of ${size} with ${title}`;
  const range = lowerLimit && upperLimit ? `${lowerLimit.text} to ${upperLimit.text}` : spread?.text;
  const dispersion = dispersionType?.toLowerCase().replace("confidence interval", "CI");
  const notes = [range && dispersion && `${dispersion} ${range}`, size && `n = ${size}`].filter(Boolean).join(", ");
  return `${value?.text} with ${title}${notes && ` (${notes})`}`;
}

function analysesOf({ analyses, groups }: Measure): PostedAnalysis[] {
  return analyses.flatMap((analysis) => {
    const { groupIds, paramType, paramValue, ciPctValue, ciLowerLimit, ciUpperLimit, pValue } = analysis;
    const test = analysis.nonInferiorityType;
    const level = ciPctValue ? `${ciPctValue.text}% CI` : "interval";
    const interval = ciLowerLimit && ciUpperLimit ? ` (${level} ${ciLowerLimit.text} to ${ciUpperLimit.text})` : "";
    const figures = [
      paramValue && `${paramType ?? "estimate"} ${paramValue.text}${interval}`,
      pValue && `p ${/^[<>=≤≥]/.test(pValue) ? "" : "= "}${pValue.replace(/^([<>=≤≥]+) ?/, "$1 ")}`,
    ].filter(Boolean);
    if (figures.length === 0) return [];
    const titles = groups.filter(({ id }) => groupIds.includes(id)).map(({ title }) => title);
    const between = titles.length > 0 && titles.length < groups.length ? ` of ${titles.join(" and ")}` : "";
    const name = /INFERIORITY|EQUIVALENCE/.test(test ?? "") ? "Non-inferiority or equivalence analysis" : "Analysis";
    return compact({
      groupIds,
      measure: paramType,
      value: paramValue?.value,
      level: ciPctValue?.value,
      lower: ciLowerLimit?.value,
      upper: ciUpperLimit?.value,
      pValue,
      test,
      line: `${name}${between}: ${figures.join(", ")}.`,
    });
  });
}
