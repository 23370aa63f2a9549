import type { Concepts } from "../../domain/concepts.js";
import { armReader } from "./arms.js";
import type { Document } from "./document.js";
import { readStatement } from "./from-prose.js";
import { readTable, sizesInTables } from "./from-tables.js";
import { outcomeReader } from "./outcome.js";
import { type Readers, type Reading, sameCounts } from "./reading.js";
import { sizesInProse } from "./sizes.js";
import { isSameTime } from "./time-point.js";

export function readersFor(document: Document, concepts: Concepts, question?: string): Readers {
  const arms = armReader(concepts, document);
  // A table may also give an arm's size in a row's label or in its notes.
  const margins = document.tables.flatMap(({ lines, notes, source, location }) => [
    ...lines.map(({ cells: [text = ""], raw }) => ({
      text: text.replace(/ ?\(n ?=/i, " group (n ="),
      quote: { text: raw, location },
    })),
    { text: notes, quote: { text: source, location } },
  ]);
  const prose = sizesInProse([...document.statements, ...margins], arms);
  const tables = sizesInTables(document.tables, arms);
  return {
    arms,
    outcome: outcomeReader(concepts, document, question),
    sizes: {
      intervention: [...prose.intervention, ...tables.intervention],
      comparator: [...prose.comparator, ...tables.comparator],
    },
  };
}

export const readingsIn = ({ statements, tables }: Document, readers: Readers): Reading[] => [
  ...statements.flatMap((statement) => readStatement(statement, readers)),
  ...tables.flatMap((table) => readTable(table, readers)),
];

/** The best-named readings count alike, whether in prose or in a table. */
const SLACK = 0.06;

/** Of a table's time points, the longest follow-up. */
function latestOf(readings: readonly Reading[]): Reading | undefined {
  const tabled = readings.filter(({ origin }) => origin === "table");
  if (tabled.some(({ timePoint }) => !timePoint) || readings.some(({ inAbstract, counts }) => inAbstract && counts))
    return undefined;
  const last = Math.max(...readings.map(({ timePoint }) => timePoint?.days ?? 0));
  const [latest, ...others] = tabled.filter(({ timePoint }) => timePoint?.days === last);
  return latest?.counts && others.length === 0 ? latest : undefined;
}

/**
 * The one result that the readings agree on. Where they differ, as between time points, the abstract's stands if it
 * gives just one, or else the last in a table.
 */
export function chooseReading(readings: readonly Reading[]): Reading | undefined {
  const best = Math.max(...readings.map(({ fit }) => fit));
  const close = readings.filter(({ fit }) => fit >= best - SLACK);
  const stated = close.filter(({ counts, derived }) => counts && !derived);
  const counted = stated.length > 0 ? stated : close.filter(({ counts }) => counts);
  const usable = counted.length > 0 ? counted : close.filter(({ ratio }) => ratio);
  const isSame = (a: Reading, b: Reading): boolean =>
    a.counts && b.counts ? sameCounts(a.counts, b.counts) : JSON.stringify(a.ratio) === JSON.stringify(b.ratio);
  const sole = (list: readonly Reading[]): Reading | undefined => {
    const [first] = list;
    return first && list.every((other) => isSame(first, other)) ? first : undefined;
  };
  const chosen = sole(usable) ?? sole(usable.filter(({ inAbstract }) => inAbstract));
  if (!chosen) return latestOf(close);
  const timePoint = usable.find((other) => isSame(chosen, other) && other.timePoint)?.timePoint;
  // The result at another time, though it could not be read, may be the one that is meant.
  const hasRival = close.some((other) => timePoint && other.timePoint && !isSameTime(timePoint, other.timePoint));
  return hasRival && !chosen.inAbstract ? latestOf(close) : { ...chosen, timePoint };
}
