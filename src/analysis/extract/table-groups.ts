import { isInactiveControl } from "../../text/controls.js";
import { type ArmReader, armName, type Side } from "./arms.js";
import type { Line, Table } from "./table-layout.js";
import type { Size } from "./values.js";

/** A table's groups in order. Heads that span columns shift the rest, so cells are matched to them by order alone. */
export type Layout = {
  groups: string[];
  at: Record<Side, number>;
  sizes: (Size | undefined)[];
  heads: Line[];
  rows: Line[];
  /** Where the arms are repeated, the head above this pair: "Week 48". */
  span?: string;
};

const STATISTIC =
  /^(?:p|sig\w*|χ.*|chi.*|x2|t|z|df|f)$|^p\b(?! group| ?\(n)|\bp[- ]?values?\b|\b(?:CI|a?OR(?! [a-z])|a?RR|HR|RD|ARR|NNT|ITT|vs)\b|\b(?:ratio|difference|diff|relative risk|effect|statistics?|significance)\b/i;
const UNIT = /^(?:n|no\.?|number|%|\(%\)|percent(?:age)?|n ?\/ ?n.*|(?:n|no\.?|number) ?\(%\)|\(?n ?= ?\d+\)?)$/i;
const SUM = /^(?:total|all|overall|both|combined)\b/i;

export const sizeIn = (cell: string): number | undefined =>
  Number(/\b(?:n|no\.?) ?[=:] ?(\d+)/i.exec(cell)?.[1]) || undefined;

/** A row of doses that ends in "Placebo" is a row of heads. */
const isData = ({ cells: [, ...cells] }: Line): boolean =>
  cells.some((cell) => /^[<>−–-]?[\d.]+(?:%| ?[(/±[].*)?$/.test(cell)) && !cells.some(isInactiveControl);

const namesIn = ({ cells }: Line): string[] =>
  cells.filter((cell, at) => at === 0 || (cell && cell !== cells[at - 1] && !UNIT.test(cell) && !STATISTIC.test(cell)));

function inColumns(lines: readonly Line[], location: string, arms: ArmReader): Layout[] {
  const firstRow = lines.findIndex((line, at) => at > 0 && isData(line));
  const heads = lines
    .slice(0, Math.max(0, firstRow))
    .filter(({ cells }, at) => at === 0 || cells.slice(1).some(Boolean));
  const rows = lines.filter((line) => !heads.includes(line));
  for (const [level, head] of heads.entries()) {
    const above = heads[level - 1];
    const dose = /\b(?:mg|[µμ]g|mcg)\b[^()]*/.exec(above?.cells.join(" ") ?? "")?.[0];
    const named = namesIn(head).map((name) => (dose && /^[\d.]+$/.test(name) ? `${name} ${dose}` : name));
    // Below the first row, a head may have slipped into the column of the labels.
    const hasSlipped = above?.cells[0] !== named[0] && level > 0 && named[0] && !head.cells.at(-1);
    for (const groups of hasSlipped ? [named, named.slice(1)] : [named.slice(1)]) {
      const beside = above ?? heads[1];
      const spans = beside ? namesIn(beside).slice(1) : [];
      const width = groups.length / spans.length;
      const isRepeated =
        spans.length > 1 &&
        width > 1 &&
        groups.every((group, at) => armName(group) === armName(groups[at % width] ?? ""));
      const block = isRepeated ? groups.slice(0, width) : groups;
      const compared = block.filter((group) => !SUM.test(group));
      const picked = arms.pick(compared);
      if (!picked) continue;
      const sizeLine = heads.find(({ cells }) => cells.filter(sizeIn).length === groups.length);
      const sizes = groups.map((group, at) => {
        const line = sizeIn(group) ? head : sizeLine;
        const size = sizeIn(group) ?? sizeIn(line?.cells.filter(sizeIn)[at] ?? "");
        return size && line ? { size, quote: { text: line.raw, location } } : undefined;
      });
      return (isRepeated ? spans : [undefined]).map((span, turn) => {
        const place = (side: Side): number => turn * block.length + block.indexOf(compared[picked[side]] ?? "");
        return {
          groups,
          at: { intervention: place("intervention"), comparator: place("comparator") },
          sizes,
          heads,
          rows,
          span,
        };
      });
    }
  }
  return [];
}

/** A small table with an arm on each row, and one row of heads, turned so that the arms are columns. */
function turned({ lines, source }: Table): Line[] {
  const [head, ...rows] = lines;
  if (!head || rows.length > 6 || !rows.every((row) => isData(row) || row.cells[0]?.match(STATISTIC))) return [];
  const raw = source.slice(
    source.indexOf(head.raw),
    source.indexOf(rows.at(-1)?.raw ?? "") + (rows.at(-1)?.raw.length ?? 0),
  );
  return head.cells.every((cell, at) => cell || at === 0)
    ? head.cells.map((_, column) => ({ cells: lines.map(({ cells }) => cells[column] ?? ""), raw, indented: false }))
    : [];
}

/** Each place in a table where the two arms stand side by side. */
export function layoutsOf(table: Table, arms: ArmReader): Layout[] {
  const layouts = inColumns(table.lines, table.location, arms);
  return layouts.length > 0 ? layouts : inColumns(turned(table), table.location, arms);
}
