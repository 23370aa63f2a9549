import type { MetaResult } from "../domain/analysis.js";
import { noEffect } from "../stats/wording.js";
import { type Axis, forestAxis, tickLabel } from "./axis.js";
import { armUnit, type ForestRow, forestRows } from "./forest-rows.js";
import { terminalCells, wrap } from "./labels.js";

const LEAST_LABEL = 12;
const MOST_LABEL = 36;
const LEAST_PANEL = 15;
const MOST_PANEL = 41;
const SPACE = "  ";

type Key = "treatment" | "control" | "effect" | "weight";
type Panel = { axis: Axis; width: number; none: number; nullAt: number };

/**
 * The forest plot as lines of at most `width` cells, for a terminal or a code block. Where room is short it gives up
 * the arms' figures, then the drawing; the estimates always stay, so under about 45 cells a line may run over.
 */
export function forestText(result: MetaResult, width = 80): string[] {
  const heading = {
    treatment: "Treatment",
    control: "Control",
    effect: `${result.measure} [95% CI]`,
    weight: "Weight",
  };
  const header: ForestRow = { kind: "study", label: "Study", ...heading };
  const all = [header, ...forestRows(result)];
  const rows = all.slice(0, all.findLastIndex(({ kind }) => kind !== "note") + 1);
  const tabled = rows.filter(({ effect }) => effect);
  const widthOf = (key: Key | "label"): number => Math.max(...tabled.map((row) => terminalCells(row[key] ?? "")));
  const widths = {
    treatment: widthOf("treatment"),
    control: widthOf("control"),
    effect: widthOf("effect"),
    weight: widthOf("weight"),
  };
  const roomFor = (keys: Key[]): number => keys.reduce((total, key) => total + widths[key] + SPACE.length, 0);

  let room = width - roomFor(["effect", "weight"]);
  const least = LEAST_LABEL + SPACE.length + LEAST_PANEL;
  const arms: Key[] =
    armUnit(result) && room - roomFor(["treatment", "control"]) >= least ? ["treatment", "control"] : [];
  room -= roomFor(arms);
  const hasPanel = room >= least;
  const labelRoom = hasPanel ? Math.min(room - SPACE.length - LEAST_PANEL, Math.ceil(room * 0.55)) : room;
  const labelWidth = Math.min(widthOf("label"), MOST_LABEL, Math.max(LEAST_LABEL, labelRoom));
  const panel = hasPanel ? makePanel(result, Math.min(MOST_PANEL, room - labelWidth - SPACE.length)) : undefined;

  const across = ({ label }: ForestRow): string[] => wrap(label, Math.max(width, LEAST_LABEL), terminalCells);
  const join = (label: string, row: Partial<ForestRow>, drawing: string): string => {
    const cells = (keys: Key[]): string[] => keys.map((key) => (row[key] ?? "").padStart(widths[key]));
    const padded = label + " ".repeat(Math.max(0, labelWidth - terminalCells(label)));
    return [padded, ...cells(arms), ...(panel ? [drawing.padEnd(panel.width)] : []), ...cells(["effect", "weight"])]
      .join(SPACE)
      .trimEnd();
  };
  const lines = rows.flatMap((row) => {
    if (!row.effect) return across(row);
    const [first = "", ...rest] = wrap(
      row.kind === "prediction" ? "Prediction" : row.label,
      labelWidth,
      terminalCells,
      3,
    );
    const blank = panel && row !== header ? draw({ kind: "gap", label: "" }, panel) : "";
    return [
      join(first, row, panel && row.mark ? draw(row, panel) : blank),
      ...rest.map((words) => join(words, {}, blank)),
    ];
  });
  const scale = panel ? drawAxis(panel).map((drawing) => join("", {}, drawing)) : [];
  return [...lines, ...scale, ...all.slice(rows.length).flatMap(across)];
}

const cellOf = (axis: Axis, width: number, value: number): number =>
  Math.round((width - 1) * Math.min(1, Math.max(0, axis.at(value))));

function makePanel(result: MetaResult, width: number): Panel {
  const axis = forestAxis(result);
  const none = noEffect(result.measure);
  return { axis, width, none, nullAt: cellOf(axis, width, none) };
}

function draw({ kind, mark }: ForestRow, { axis, width, none, nullAt }: Panel): string {
  const cells = Array<string>(width).fill(" ").with(nullAt, "│");
  if (!mark) return cells.join("");
  const cell = (value: number): number => cellOf(axis, width, value);
  cells.fill(kind === "pooled" ? "═" : "─", cell(mark.ciLow), cell(mark.ciHigh) + 1);
  // A cell is coarse: the line crosses no effect only if the interval really does.
  const crosses = mark.ciLow <= none && none <= mark.ciHigh;
  cells[nullAt] = crosses ? (kind === "pooled" ? "╪" : "┼") : "│";
  if (axis.at(mark.ciLow) < -1e-9) cells[0] = "<";
  if (axis.at(mark.ciHigh) > 1 + 1e-9) cells[width - 1] = ">";
  if (kind !== "prediction") cells[cell(mark.estimate)] = kind === "pooled" ? "◆" : "■";
  return cells.join("");
}

/** The line and its labels: no effect first, then the ends, then whichever others have room. */
function drawAxis({ axis, width, nullAt }: Panel): string[] {
  const rule = Array<string>(width).fill("─");
  const labels = Array<string>(width).fill(" ");
  const rank = (at: number): number => (at === nullAt ? 0 : at === 0 || at === width - 1 ? 1 : 2);
  const ticks = axis.ticks.map((tick) => ({ label: tickLabel(tick), at: cellOf(axis, width, tick) }));
  for (const { label, at } of ticks.sort((a, b) => rank(a.at) - rank(b.at))) {
    const start = Math.max(0, Math.min(width - label.length, at - Math.floor(label.length / 2)));
    if (labels.slice(Math.max(0, start - 1), start + label.length + 1).some((cell) => cell !== " ")) continue;
    labels.splice(start, label.length, ...label);
    rule[at] = at === nullAt ? "┼" : "┬";
  }
  return [rule.join(""), labels.join("")];
}
