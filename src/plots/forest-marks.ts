import type { Axis } from "./axis.js";
import type { ForestRow } from "./forest-rows.js";
import { ACCENT, element, line, polygon } from "./svg.js";

export type Panel = { axis: Axis; left: number; width: number; heaviest: number };

const LARGEST_SQUARE = 14;
const SMALLEST_SQUARE = 4;
const DIAMOND_HALF_HEIGHT = 6;

export const xOf = ({ axis, left, width }: Panel, value: number): number =>
  left + width * Math.min(1, Math.max(0, axis.at(value)));

/** A row's square and line, diamond or bar, with an arrowhead at each end that runs off the axis. */
export function drawMark({ kind, mark }: ForestRow, y: number, panel: Panel): string[] {
  if (!mark) return [];
  const [low, middle, high] = [xOf(panel, mark.ciLow), xOf(panel, mark.estimate), xOf(panel, mark.ciHigh)];
  const arrows = [
    ...(panel.axis.at(mark.ciLow) < -1e-9 ? [arrowhead(low, y, -1)] : []),
    ...(panel.axis.at(mark.ciHigh) > 1 + 1e-9 ? [arrowhead(high, y, 1)] : []),
  ];
  if (kind === "prediction") return [line(low, y, high, y, { stroke: ACCENT, "stroke-width": 3 }), ...arrows];
  if (kind === "pooled") {
    const corners: [number, number][] = [
      [low, y],
      [middle, y - DIAMOND_HALF_HEIGHT],
      [high, y],
      [middle, y + DIAMOND_HALF_HEIGHT],
    ];
    return [polygon(corners), ...arrows];
  }
  const side = Math.max(SMALLEST_SQUARE, LARGEST_SQUARE * Math.sqrt((mark.weight ?? 0) / panel.heaviest));
  const square = element("rect", { x: middle - side / 2, y: y - side / 2, width: side, height: side, fill: ACCENT });
  return [square, line(low, y, high, y), ...arrows];
}

const arrowhead = (x: number, y: number, direction: number): string =>
  polygon([
    [x + 2 * direction, y],
    [x - 5 * direction, y - 3.5],
    [x - 5 * direction, y + 3.5],
  ]);
