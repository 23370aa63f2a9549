import { cellsOf, isRecordHeader, nameColumns } from "./csv-columns.js";
import { delimiterOfFieldRows, readFieldRows } from "./csv-fields.js";
import { paperFields } from "./csv-paper.js";
import { hasHeader, openTable } from "./csv-table.js";
import { isTrialTable, readTrial } from "./csv-trial.js";
import { importedEntry } from "./imported-record.js";
import { startOf } from "./lines.js";
import type { Reader } from "./reader.js";

const TABLE_NAME = /\.(?:csv|tsv|tab)$/i;
const TOTAL_LABEL = /^(?:grand |sub-?)?totals?:?$/i;
const NO_HEADER =
  'The table has no header row with a "title" or an "abstract" column. Add a first row such as id,title,authors,year.';

/** A table with one record a row, from a database, a reference manager or a spreadsheet. */
export const csvReader: Reader = {
  format: "csv",
  label: "CSV",
  // A file named as a table is taken even without a header, so that the message can say what it lacks.
  recognises: (head, name) => TABLE_NAME.test(name) || hasHeader(head, isRecordHeader),
  async *read(chunks, file) {
    const start = await startOf(file.chunks());
    const delimiter = delimiterOfFieldRows(start);
    if (delimiter) {
      for await (const row of readFieldRows(chunks, delimiter)) {
        yield "reason" in row ? { kind: "skipped", ...row } : importedEntry(paperFields(row.cells), row.line);
      }
      return;
    }
    // A row such as "Title,My review" may stand above the real header.
    const loosely = TABLE_NAME.test(file.name) && !hasHeader(start, isRecordHeader);
    const { header, rows } = await openTable(chunks, (cells) => isRecordHeader(cells, loosely), NO_HEADER);
    const columns = nameColumns(header);
    const holdsTrials = isTrialTable(columns);
    for await (const row of rows) {
      if ("reason" in row) yield { kind: "skipped", ...row };
      else if (isRowOfTotals(row.cells)) yield { kind: "skipped", line: row.line, reason: "the row holds totals" };
      else if (holdsTrials) yield readTrial(cellsOf(columns, row.cells), row.line);
      else yield importedEntry(paperFields(cellsOf(columns, row.cells)), row.line);
    }
  },
};

/** A label with nothing but numbers beside it. A trial named TOTAL has authors or other words in its row. */
function isRowOfTotals(cells: readonly string[]): boolean {
  const [label = "", ...others] = cells.filter((cell) => /\p{L}/u.test(cell));
  return others.length === 0 && TOTAL_LABEL.test(label);
}
