import { isRatio, type MetaResult } from "../domain/analysis.js";
import { describeResult } from "../stats/describe.js";
import { MEASURE_NAMES, noEffect } from "../stats/wording.js";
import { capitalise } from "../text/phrases.js";
import { forestAxis } from "./axis.js";
import { drawMark, type Panel, xOf } from "./forest-marks.js";
import { armUnit, type ForestRow, forestRows } from "./forest-rows.js";
import { plainLabel, wrap } from "./labels.js";
import * as svg from "./svg.js";

export type ForestOptions = svg.PlotOptions & {
  /** Names for the arms' columns. */
  treatment?: string;
  control?: string;
  /** What each side of no effect means, such as "Favours aspirin". Default: lower and higher with treatment. */
  leftLabel?: string;
  rightLabel?: string;
};

type Column = { key: "treatment" | "control" | "effect" | "weight"; heading: string[]; right: number };
type Layout = { labelWidth: number; columns: Column[]; panel: Panel; width: number };

const ROW = 20;
const LINE = 14;
const GUTTER = 18;
const PANEL_WIDTH = 280;
const MAX_LABEL_WIDTH = 250;
const MAX_HEADING_WIDTH = 110;
const MAX_LABEL_LINES = 3;
const RULE = { "stroke-width": 0.75 };

export function forestSvg(result: MetaResult, options: ForestOptions = {}): string {
  const rows = forestRows(result);
  const footFrom = rows.findLastIndex(({ kind }) => kind !== "note") + 1;
  const layout = layOut(result, rows, options);
  const { panel, width } = layout;
  const title = svg.titleBlock(options.title, width);
  const header = drawHeader(result, layout, title.bottom);
  const body = drawRows(rows.slice(0, footFrom), layout, header.bottom + 4);
  const axisY = body.bottom + 4;
  const foot = drawRows(rows.slice(footFrom), layout, axisY + 6);
  const sides = drawSides(options, xOf(panel, noEffect(result.measure)), layout, axisY + 34);
  const upright = (value: number, style: svg.Attributes): string =>
    svg.line(xOf(panel, value), header.bottom, xOf(panel, value), axisY, style);
  return svg.svgDocument(
    {
      width,
      height: Math.max(foot.bottom, sides.bottom) + svg.MARGIN,
      description: `Forest plot. ${describeResult(result)}`,
    },
    [
      ...title.parts,
      ...header.parts,
      upright(noEffect(result.measure), RULE),
      upright(result.estimate, { ...svg.DASHED, ...RULE, stroke: svg.ACCENT }),
      ...body.parts,
      ...svg.horizontalAxis(panel.axis, panel.left, panel.width, axisY),
      ...sides.parts,
      ...foot.parts,
    ],
    options,
  );
}

function layOut(result: MetaResult, rows: ForestRow[], options: ForestOptions): Layout {
  const widest = (texts: string[]): number => Math.max(0, ...texts.map(svg.pixels));
  const labelsOf = (...kinds: string[]) => rows.filter(({ kind }) => kinds.includes(kind)).map(({ label }) => label);
  const labelWidth = Math.min(MAX_LABEL_WIDTH, widest(labelsOf("study", "pooled", "prediction", "heading")));
  let x = svg.MARGIN + labelWidth;
  const column = (key: Column["key"], heading: string[]): Column => {
    x += GUTTER + widest([...heading, ...rows.map((row) => row[key] ?? "")]);
    return { key, heading, right: x };
  };
  const unit = armUnit(result);
  const arms = (["treatment", "control"] as const).flatMap((arm) => {
    const name = wrap(plainLabel(options[arm] ?? capitalise(arm)), MAX_HEADING_WIDTH, svg.pixels, 2);
    return unit ? column(arm, [...name, unit]) : [];
  });
  // Notes run under the left columns, and must stop short of the plot.
  const left = Math.max(x, svg.MARGIN + 0.85 * widest(labelsOf("note")));
  const spare = left - x;
  for (const arm of arms) arm.right += spare;
  const heaviest = Math.max(...result.studies.map(({ weight }) => weight));
  const panel = { axis: forestAxis(result), left: left + 1.5 * GUTTER, width: PANEL_WIDTH, heaviest };
  x = panel.left + PANEL_WIDTH;
  const columns = [...arms, column("effect", [`${result.measure} [95% CI]`]), column("weight", ["Weight"])];
  return { labelWidth: labelWidth + spare, columns, panel, width: x + svg.MARGIN };
}

type Drawn = { parts: string[]; bottom: number };

function drawHeader({ measure }: MetaResult, { columns, panel, width }: Layout, top: number): Drawn {
  const baseline = top + LINE * Math.max(...columns.map(({ heading }) => heading.length)) - 3;
  const name = capitalise(MEASURE_NAMES[measure]) + (isRatio(measure) ? " (log scale)" : "");
  const headings = columns.flatMap(({ heading, right }) =>
    heading.map((words, at) => {
      const isUnit = at > 0 && at === heading.length - 1;
      const y = baseline - LINE * (heading.length - 1 - at);
      return svg.text(right, y, words, { ...svg.RIGHT, ...(isUnit ? svg.SMALL : svg.BOLD) });
    }),
  );
  const bottom = baseline + 7;
  const parts = [
    svg.text(svg.MARGIN, baseline, "Study", svg.BOLD),
    svg.text(panel.left + panel.width / 2, baseline, name, { ...svg.BOLD, ...svg.CENTRED }),
    ...headings,
    svg.line(svg.MARGIN, bottom, width - svg.MARGIN, bottom),
  ];
  return { parts, bottom };
}

function drawRows(rows: ForestRow[], { labelWidth, columns, panel }: Layout, top: number): Drawn {
  const parts: string[] = [];
  let bottom = top;
  for (const row of rows) {
    if (row.kind === "gap") {
      bottom += ROW / 3;
      continue;
    }
    const isNote = row.kind === "note";
    const lines = isNote ? [row.label] : wrap(row.label, labelWidth, svg.pixels, MAX_LABEL_LINES);
    const height = isNote ? LINE + 2 : ROW + LINE * (lines.length - 1);
    const middle = bottom + height / 2;
    const style = isNote ? svg.SMALL : row.kind === "pooled" || row.kind === "heading" ? svg.BOLD : {};
    const firstBaseline = middle + 4 - (LINE * (lines.length - 1)) / 2;
    const drawn = [
      lines.at(-1)?.endsWith("…") ? svg.tooltip(row.label) : "",
      ...lines.map((words, at) => svg.text(svg.MARGIN, firstBaseline + LINE * at, words)),
      ...columns.map(({ key, right }) =>
        row[key] ? svg.text(right, middle + 4, svg.withMinus(row[key]), svg.RIGHT) : "",
      ),
      ...drawMark(row, middle, panel),
    ];
    parts.push(svg.element("g", style, drawn.join("")));
    bottom += height;
  }
  return { parts, bottom };
}

function drawSides(options: ForestOptions, nullX: number, { panel, width }: Layout, y: number): Drawn {
  const { leftLabel = "Lower with treatment", rightLabel = "Higher with treatment" } = options;
  const left = wrap(plainLabel(leftLabel), Math.max(60, nullX - panel.left + GUTTER), svg.pixels, MAX_LABEL_LINES);
  const right = wrap(plainLabel(rightLabel), width - svg.MARGIN - nullX - 8, svg.pixels, MAX_LABEL_LINES);
  const parts = [
    ...left.map((words, at) => svg.text(nullX - 8, y + LINE * at, words, { ...svg.SMALL, ...svg.RIGHT })),
    ...right.map((words, at) => svg.text(nullX + 8, y + LINE * at, words, svg.SMALL)),
  ];
  return { parts, bottom: y + LINE * (Math.max(left.length, right.length) - 1) };
}
