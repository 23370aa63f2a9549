import { stringify } from "csv-stringify/sync";
import { plainLine } from "./safe-text.js";

/** Nothing hides a formula's first sign from the escaping, and none follows a semicolon, where some locales split cells. */
export const cellText = (text: string): string =>
  plainLine(text)
    .trim()
    .replace(/;(?="*[=+@-])/g, "; ");

/** A CSV for people to open in a spreadsheet, in which no cell runs as a formula. */
export function spreadsheetCsv(rows: readonly Record<string, unknown>[], columns: readonly string[]): string {
  const cells = rows.map((row) => columns.map((column) => cellText(String(row[column] ?? ""))));
  return stringify([columns, ...cells], {
    // Without it, Excel misreads UTF-8.
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /;/,
  });
}
