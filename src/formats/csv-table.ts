import { CsvError, type Options, parse } from "csv-parse/sync";
import { InputError } from "../domain/errors.js";
import { readLines } from "./lines.js";
import { withoutStrayCodes } from "./stray-codes.js";

/** `line` is where the row starts in the file. A row has one cell for each name in the header. */
export type Row = { line: number; cells: string[] };
export type BadRow = { line: number; reason: string };
export type Table = { header: string[]; delimiter: string; rows: AsyncIterable<Row | BadRow> };
export type IsHeader = (cells: string[]) => boolean;

type Line = { text: string; line: number };

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_LINES_ABOVE_HEADER = 200;
const MAX_ROW_LENGTH = 5_000_000;
const BATCH_LENGTH = 65_536;
// The apostrophe that keeps a spreadsheet from running a cell as a formula.
const FORMULA_GUARD = /^'(?='*[=+\-@\t\r＝＋－＠])/;

/** Whether the start of a text holds a header that `isHeader` accepts. */
export function hasHeader(head: string, isHeader: IsHeader): boolean {
  return head.split(/\r\n?|\n/, MAX_LINES_ABOVE_HEADER).some((text) => asHeader(text, isHeader));
}

/**
 * Finds the first row that `isHeader` accepts, under any usual delimiter, and streams the rows below it. What stands
 * above it (a title, `sep=;`) and empty rows are passed over. Throws `InputError(missing)` if there is no such row.
 */
export async function openTable(chunks: AsyncIterable<string>, isHeader: IsHeader, missing: string): Promise<Table> {
  const lines = readLines(chunks);
  for (let next = await lines.next(); !next.done; next = await lines.next()) {
    const found = asHeader(next.value.text, isHeader);
    if (found) return { ...found, rows: fitRows(readRows(lines, found.delimiter), found.header) };
    if (next.value.line >= MAX_LINES_ABOVE_HEADER) break;
  }
  await lines.return(undefined);
  throw new InputError(missing);
}

function asHeader(text: string, isHeader: IsHeader): Omit<Table, "rows"> | undefined {
  return DELIMITERS.map((delimiter) => ({ delimiter, header: readLoosely(text, delimiter)?.map(cleanCell) ?? [] }))
    .filter(({ header }) => isHeader(header))
    .sort((a, b) => b.header.length - a.header.length)[0];
}

// EBSCO writes ="0123" so that a spreadsheet keeps a number as text.
const cleanCell = (cell: string): string =>
  withoutStrayCodes(cell)
    .trim()
    .replace(/^="([^"]*)"$/, "$1")
    .replace(FORMULA_GUARD, "");

async function* fitRows(rows: AsyncIterable<Row | BadRow>, header: string[]): AsyncGenerator<Row | BadRow> {
  for await (const row of rows) {
    if ("reason" in row) {
      yield row;
      continue;
    }
    const cells = row.cells.map(cleanCell);
    const filled = cells.findLastIndex(Boolean) + 1;
    // Joined exports repeat their header.
    if (filled === 0 || header.every((name, at) => name === (cells[at] ?? ""))) continue;
    // Some programs leave off a row's empty last cells, so only a row with no delimiter at all is too short.
    if (filled > header.length || (cells.length === 1 && header.length > 2)) {
      const counts = `the row has ${filled} ${filled === 1 ? "cell" : "cells"} but the header has ${header.length}`;
      yield { line: row.line, reason: `${counts}; check its delimiters and quotation marks` };
    } else yield { line: row.line, cells: header.map((_, at) => cells[at] ?? "") };
  }
}

/** Rows as they stand, with no header. Parses in batches, so that it can start again on the line after a broken row. */
export async function* readRows(lines: AsyncIterable<Line>, delimiter: string): AsyncGenerator<Row | BadRow> {
  const waiting: Line[] = [];
  let length = 0;
  let enough = BATCH_LENGTH;
  for await (const line of lines) {
    waiting.push(line);
    length += line.text.length + 1;
    if (length < enough) continue;
    yield* takeRows(waiting, delimiter, length < MAX_ROW_LENGTH);
    length = waiting.reduce((sum, { text }) => sum + text.length + 1, 0);
    enough = Math.min(MAX_ROW_LENGTH, 2 * length + BATCH_LENGTH);
  }
  yield* takeRows(waiting, delimiter, false);
}

/** Removes the finished rows from `waiting`. If more lines may follow, a row whose quoted cell is still open stays. */
function* takeRows(waiting: Line[], delimiter: string, moreFollow: boolean): Generator<Row | BadRow> {
  while (waiting[0]) {
    const first = waiting[0].line;
    const rows: Row[] = [];
    let taken = 0;
    const error = attempt(`${waiting.map(({ text }) => text).join("\n")}\n`, {
      delimiter,
      on_record: (cells: string[], { lines }) => {
        rows.push({ line: first + taken, cells });
        taken = lines;
        return null;
      },
    });
    yield* rows;
    waiting.splice(0, error instanceof CsvError ? taken : waiting.length);
    if (moreFollow && error instanceof CsvError && error.code === "CSV_QUOTE_NOT_CLOSED") return;
    const broken = waiting.shift();
    if (!broken) return;
    const cells = readLoosely(broken.text, delimiter);
    const reason = "a quotation mark is never closed; close it, or double the marks inside the cell";
    yield cells ? { line: broken.line, cells } : { line: broken.line, reason };
  }
}

/** One line, in which a stray quotation mark or a space beside a quoted cell is let pass. */
function readLoosely(text: string, delimiter: string): string[] | undefined {
  for (const options of [{ trim: delimiter !== "\t" }, { relax_quotes: true }]) {
    const rows = attempt(text, { delimiter, ...options });
    if (!(rows instanceof CsvError)) return rows[0];
  }
  return undefined;
}

function attempt(text: string, options: Options): string[][] | CsvError {
  try {
    return parse(text, {
      record_delimiter: "\n",
      relax_column_count: true,
      ltrim: options.delimiter !== "\t",
      ...options,
    });
  } catch (error) {
    if (error instanceof CsvError) return error;
    throw error;
  }
}
