import { isRandomEffects, type MetaResult, type Pooled, type StudyInput } from "../domain/analysis.js";
import { sumOf } from "../stats/scale.js";
import {
  formatInterval,
  formatP,
  formatRange,
  heterogeneityLine,
  type Interval,
  modelName,
  shownPrediction,
} from "../stats/wording.js";
import { plainLabel } from "./labels.js";

/** One line of a forest plot, whatever draws it. A `heading`, `note` or `gap` has only a label, across the columns. */
export type ForestRow = {
  kind: "study" | "pooled" | "prediction" | "heading" | "note" | "gap";
  label: string;
  treatment?: string;
  control?: string;
  effect?: string;
  weight?: string;
  mark?: Interval & { weight?: number };
};

type Listed = MetaResult["studies"][number] | MetaResult["excluded"][number];

const GAP: ForestRow = { kind: "gap", label: "" };
const note = (label: string): ForestRow => ({ kind: "note", label });
const percent = (weight: number): string => `${weight.toFixed(1)}%`;
const short = (value: number): number => Number(value.toPrecision(6));

/** What the arms' columns hold, or undefined if the studies give only estimates. */
export function armUnit({ studies: [first] }: MetaResult): string | undefined {
  if (!first || "ciLow" in first.input) return undefined;
  return "eventsT" in first.input ? "events/total" : "mean (SD), n";
}

export function forestRows(result: MetaResult): ForestRow[] {
  const listed = [...result.studies, ...result.excluded].sort((a, b) => a.index - b.index);
  const groups = [...new Set(listed.map(({ group }) => group))];
  const body = groups.flatMap((group) => {
    const members = listed.filter((study) => study.group === group);
    const rows = members.map((study) => studyRow(study, result));
    if (group === undefined) return [...rows, GAP];
    const pooled = result.subgroups?.find((subgroup) => subgroup.group === group);
    const subtotal = pooled ? [pooledRow("Subtotal", pooled, members, result), ...spreadNote(pooled, result)] : [];
    return [{ kind: "heading", label: plainLabel(group) } as const, ...rows, ...subtotal, GAP];
  });
  const test = result.subgroupTest;
  return [...body, pooledRow("Overall", { ...result, weight: 100 }, listed, result), ...predictionRow(result)].concat(
    note(`${modelName(result)}. Test of no effect: ${formatP(result.p)}`),
    spreadNote(result, result),
    test ? note(`Subgroup differences: Q = ${test.Q.toFixed(2)}, df = ${test.df}, ${formatP(test.p)}`) : [],
  );
}

function studyRow(study: Listed, result: MetaResult): ForestRow {
  const row = { kind: "study", label: plainLabel(study.label), ...armCells(study.input) } as const;
  if ("reason" in study) return { ...row, effect: "Not estimable" };
  return { ...row, effect: formatInterval(study, result), weight: percent(study.weight), mark: study };
}

function armCells(input: StudyInput): Pick<ForestRow, "treatment" | "control"> {
  if ("ciLow" in input) return {};
  if ("eventsT" in input) return { treatment: `${input.eventsT}/${input.nT}`, control: `${input.eventsC}/${input.nC}` };
  return {
    treatment: `${short(input.meanT)} (${short(input.sdT)}), ${input.nT}`,
    control: `${short(input.meanC)} (${short(input.sdC)}), ${input.nC}`,
  };
}

function pooledRow(label: string, mark: Pooled & { weight: number }, members: Listed[], result: MetaResult): ForestRow {
  const counted = members.flatMap((study) => ("reason" in study ? [] : study.input));
  const tables = counted.filter((input) => "eventsT" in input);
  const sized = counted.filter((input) => "nT" in input);
  const total = (arm: "T" | "C"): string | undefined => {
    const events = tables.length > 0 ? `${sumOf(tables, (table) => table[`events${arm}`])}/` : "";
    return sized.length > 0 ? events + sumOf(sized, (input) => input[`n${arm}`]) : undefined;
  };
  const [effect, weight] = [formatInterval(mark, result), percent(mark.weight)];
  return { kind: "pooled", label, treatment: total("T"), control: total("C"), effect, weight, mark };
}

function predictionRow(result: MetaResult): ForestRow[] {
  const range = shownPrediction(result);
  if (!range) return [];
  const mark = { estimate: result.estimate, ciLow: range.low, ciHigh: range.high };
  return [
    { kind: "prediction", label: "Prediction interval", effect: formatRange(range.low, range.high, result), mark },
  ];
}

const spreadNote = (pooled: Pooled, { model }: MetaResult): ForestRow[] =>
  pooled.Qdf > 0 ? [note(heterogeneityLine(pooled, isRandomEffects(model)))] : [];
