import { escapeUTF8 } from "entities";
import { type Axis, tickLabel } from "./axis.js";
import { ems, plainLabel, wrap } from "./labels.js";

export type PlotOptions = {
  title?: string;
  /**
   * `paper` (the default) is dark ink on the plot's own white ground, readable wherever it is put. `inherit` has no
   * ground and takes the text colour of the page that holds it inline, so it follows that page into dark mode.
   */
  colours?: "paper" | "inherit";
};

const FONT_SIZE = 12;
export const MARGIN = 16;
export const INK = "currentColor";
/** Has a contrast of 3:1 or more on white and on black. */
export const ACCENT = "#2f72b8";
export const BOLD = { "font-weight": "bold" };
export const SMALL = { "font-size": 11 };
export const CENTRED = { "text-anchor": "middle" };
export const RIGHT = { "text-anchor": "end" };
export const DASHED = { "stroke-dasharray": "3 3" };

export type Attributes = Record<string, string | number>;

/** Viewers' fonts differ and some text is bold, so this errs on the wide side. */
export const pixels = (text: string): number => 1.06 * FONT_SIZE * ems(text);
const rounded = (value: number): number => Number(value.toFixed(2));

/** `inner` is markup. */
export function element(name: string, attributes: Attributes, inner = ""): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? rounded(value) : escapeUTF8(value)}"`,
  );
  return `<${name}${written.join("")}>${inner}</${name}>`;
}

export const tooltip = (words: string): string => element("title", {}, escapeUTF8(plainLabel(words)));

export const text = (x: number, y: number, words: string, style: Attributes = {}): string =>
  element("text", { x, y, ...style }, escapeUTF8(plainLabel(words)));

/** Figures are set with a true minus sign. */
export const withMinus = (figures: string): string => figures.replace(/-(?=\d)/g, "−");

export const line = (x1: number, y1: number, x2: number, y2: number, style: Attributes = {}): string =>
  element("line", { x1, y1, x2, y2, stroke: INK, ...style });

export const polygon = (points: [number, number][], style: Attributes = {}): string =>
  element("polygon", { points: points.map((point) => point.map(rounded).join(",")).join(" "), ...style });

export function horizontalAxis({ ticks, at }: Axis, left: number, width: number, y: number): string[] {
  return [
    line(left, y, left + width, y),
    ...ticks.flatMap((tick) => {
      const x = left + width * at(tick);
      return [line(x, y, x, y + 4), text(x, y + 17, withMinus(tickLabel(tick)), { ...CENTRED, ...SMALL })];
    }),
  ];
}

/** Holds no style sheet, id, script or link, so any number can stand inline in one page. */
export function svgDocument(
  { width, height, description }: { width: number; height: number; description: string },
  parts: string[],
  { colours = "paper" }: PlotOptions,
): string {
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  const ground = colours === "paper" ? [element("rect", { ...size, fill: "#fff" })] : [];
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    role: "img",
    "aria-label": description,
    "font-family": "Arial, Helvetica, sans-serif",
    "font-size": FONT_SIZE,
    fill: INK,
    ...(colours === "paper" && { color: "#111" }),
  };
  return element("svg", root, ["", ...ground, ...parts, ""].join("\n"));
}

/** A title's lines at the top left, and where the plot may start below them. */
export function titleBlock(title: string | undefined, width: number): { parts: string[]; bottom: number } {
  const lines = title ? wrap(plainLabel(title), (width - 2 * MARGIN) / 1.2, pixels, 3) : [];
  const parts = lines.map((words, at) => text(MARGIN, MARGIN + 12 + 18 * at, words, { ...BOLD, "font-size": 14 }));
  return { parts, bottom: MARGIN + (lines.length > 0 ? 18 * lines.length + 10 : 0) };
}
