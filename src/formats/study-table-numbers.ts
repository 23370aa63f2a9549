type Mark = "." | ",";

/** A number, or why the cell is none. */
export type NumberReader = (cell: string, isCount: boolean) => number | string;

const FORMS: Record<Mark, RegExp> = {
  ".": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|[ ']\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i,
};
const MAX_LENGTH = 40;

// NFKC turns no-break spaces and full-width digits into plain ones, but would make "12²" into 122.
const plain = (cell: string): string =>
  cell
    .replace(/[^\p{No}]+/gu, (part) => part.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replaceAll("·", ".")
    .replaceAll("’", "'")
    .replace(/^'/, "");

/** The cell's value under each decimal mark. They differ only for the likes of 1,234 and 1.234. */
function readings(cell: string): Record<Mark, number | undefined> {
  const text = cell.length > MAX_LENGTH ? "" : plain(cell);
  const under = (mark: Mark, thousands: RegExp) =>
    FORMS[mark].test(text) ? Number(text.replace(thousands, "").replace(mark, ".")) + 0 : undefined;
  return { ".": under(".", /[, ']/g), ",": under(",", /[. ']/g) };
}

/** Reads the numbers of one table. Its other cells, such as 0,93, show what a cell like 1,234 means. */
export function numberReader(cells: readonly string[], delimiter: string): NumberReader {
  const all = cells.map(readings);
  const showsPoint = all.some((cell) => cell["."] !== undefined && cell[","] === undefined);
  const showsComma = all.some((cell) => cell[","] !== undefined && cell["."] === undefined);
  // If every cell has three digits after a mark, they may be a spreadsheet's fixed decimals.
  const hasPlainCells = all.some((cell) => cell["."] === cell[","]);

  return (cell, isCount) => {
    const { ".": point, ",": comma } = readings(cell);
    if (point === undefined || comma === undefined || point === comma) {
      return point ?? comma ?? "is not a number; give one plain number, with no unit or sign such as % or <";
    }
    if (showsPoint !== showsComma) return showsPoint ? point : comma;
    if (delimiter === "," && !showsComma && cell.includes(".")) return point;
    if (isCount && hasPlainCells) return Math.max(point, comma);
    return `could mean ${point} or ${comma}; write it without a thousands separator, or add a 0 after its decimals`;
  };
}
