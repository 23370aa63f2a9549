import { type Cells, cellsOf, nameColumns } from "./csv-columns.js";
import { type BadRow, readRows } from "./csv-table.js";
import { readLines } from "./lines.js";

const TITLE_ROW = /^"?TITLE"?([,;\t])/m;
const AUTHORS_ROW = /^"?AUTHOR NAMES"?[,;\t]/m;

/** Embase can export "fields by row": each row is a field's name and its values, and a title starts a record. */
export function delimiterOfFieldRows(head: string): string | undefined {
  return AUTHORS_ROW.test(head) ? TITLE_ROW.exec(head)?.[1] : undefined;
}

export async function* readFieldRows(
  chunks: AsyncIterable<string>,
  delimiter: string,
): AsyncGenerator<{ line: number; cells: Cells } | BadRow> {
  let record: { line: number; names: string[]; values: string[] } | undefined;
  const finished = () =>
    record ? [{ line: record.line, cells: cellsOf(nameColumns(record.names), record.values) }] : [];
  for await (const row of readRows(readLines(chunks), delimiter)) {
    if ("reason" in row) {
      yield row;
      continue;
    }
    const [name = "", ...values] = row.cells.map((cell) => cell.trim());
    if (name === "TITLE") {
      yield* finished();
      record = { line: row.line, names: [], values: [] };
    }
    record?.names.push(name);
    record?.values.push(values.filter(Boolean).join("; "));
  }
  yield* finished();
}
