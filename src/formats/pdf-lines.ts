import { flatten } from "./markup-tree.js";

/** A run of text as pdf.js gives it. */
export type Run = { str: string; transform: number[]; width: number; height: number; fontName: string };

export type Line = {
  text: string;
  page: number;
  x: number;
  y: number;
  right: number;
  /** The size and the font of most of its letters. */
  size: number;
  font: string;
  /** Whether it stands at the top or the foot of the page. */
  inMargin: boolean;
};

type Placed = Run & { x: number; y: number };

export const CELL_GAP = " | ";
// For a glyph that its font does not name: a lost digit must not leave a smaller number behind.
const UNREADABLE = "\uFFFD";
const MARGIN = 0.09;
// Marks a raised reference number until the lines of a paragraph are joined.
const CITATION = /([.,;:]?) ?\uE001([^\uE002]*)\uE002/g;

/** A page's lines in the order in which they were written, which is the order of reading. Turned text is left out. */
export function readPageLines(runs: readonly Run[], page: number, [, bottom = 0, , top = 0]: number[]): Line[] {
  const rows: Placed[][] = [];
  const written = runs.filter(({ str }) => str.trim());
  const upright = written.filter(({ transform: [a = 0, b = 0] }) => Math.abs(b) < Math.abs(a) / 10);
  // A watermark or a stamp along the edge is dropped, but a whole page on its side is read.
  const turned = upright.length < written.length / 2;
  for (const run of turned ? written : upright) {
    const [, b = 0, , , e = 0, f = 0] = run.transform;
    const [x, y] = turned && b !== 0 ? [Math.sign(b) * f, -Math.sign(b) * e] : [e, f];
    const row = rows.at(-1);
    const last = row?.at(-1);
    const reach = Math.max(run.height, last?.height ?? 0);
    if (last && Math.abs(last.y - y) < 0.7 * reach && x > last.x - reach) row?.push({ ...run, x, y });
    else rows.push([{ ...run, x, y }]);
  }
  return rows.map((row) => {
    const main = row.reduce((longest, run) => (run.str.length > longest.str.length ? run : longest));
    const share = (main.y - bottom) / (top - bottom);
    return {
      text: joinRuns(row, main),
      page,
      x: row[0]?.x ?? 0,
      y: main.y,
      right: Math.max(...row.map(({ x, width }) => x + width)),
      size: Math.round(main.height * 10) / 10,
      font: main.fontName,
      inMargin: !turned && (share < MARGIN || share > 1 - MARGIN),
    };
  });
}

function joinRuns(row: readonly Placed[], main: Placed): string {
  let text = "";
  let raised = "";
  const lower = (): void => {
    text += raised && writeRaised(raised, text);
    raised = "";
  };
  for (const [at, run] of row.entries()) {
    const previous = row[at - 1];
    const gap = previous ? (run.x - previous.x - previous.width) / main.height : 0;
    const isRaised = run.height < 0.85 * main.height && run.y - main.y > 0.2 * main.height;
    if (isRaised && gap < 2) raised += (raised && gap > 0.1 ? " " : "") + run.str;
    else {
      lower();
      text += (gap > 2 ? CELL_GAP : gap > 0.1 ? " " : "") + run.str;
    }
  }
  lower();
  // Ligatures only: the compatibility form of 10⁶ is 106.
  return text
    .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/[\t\n\r]/g, " ")
    .replace(/\p{Cc}/gu, UNREADABLE)
    .replace(/\uE002(?=[\p{L}(])/gu, "\uE002 ")
    .replace(/ {2,}/g, " ")
    .normalize()
    .trim();
}

/** A raised number after a word or a stop refers to another paper; after a unit or a figure it is a power. */
function writeRaised(raised: string, before: string): string {
  const refers = /^\d[\d\s,–-]*$/.test(raised) && /(?:\p{L}{3}|[.,;:)”])$/u.test(before);
  return refers ? `\uE001${raised.trim()}\uE002` : flatten({ name: "sup", attributes: {}, children: [raised] });
}

/** "death.¹⁻³ In" becomes "death [1-3]. In", so that the sentence ends where it should. */
export const withCitationsInBrackets = (text: string): string => text.replace(CITATION, " [$2]$1");

/** The lines of the text itself, without page numbers and whatever recurs at the top or the foot of pages. */
export function withoutRunningHeads(lines: readonly Line[]): Line[] {
  const shapeOf = ({ text }: Line): string => text.replace(/\P{L}/gu, "");
  const pagesOf = new Map<string, Set<number>>();
  for (const line of lines.filter(({ inMargin }) => inMargin)) {
    pagesOf.set(shapeOf(line), (pagesOf.get(shapeOf(line)) ?? new Set()).add(line.page));
  }
  const isRunning = (line: Line): boolean =>
    /^(?:page)?(?:of)?$/i.test(shapeOf(line))
      ? line.text.length < 16 && !/[.)]$/.test(line.text)
      : (pagesOf.get(shapeOf(line))?.size ?? 0) > 1;
  return lines.filter((line) => !(line.inMargin && isRunning(line)));
}
