import { MAX_STUDIES, type Measure, type StudyInput } from "../domain/analysis.js";
import { InputError } from "../domain/errors.js";
import { formatCount } from "../text/phrases.js";
import { openTable, type Row, type Table } from "./csv-table.js";
import { EXPECTED_COLUMNS, findColumns, findGroupColumn, isStudyHeader } from "./study-table-columns.js";
import { numberReader } from "./study-table-numbers.js";

export type StudyTable = {
  /** Every figure is a number; whether the numbers make sense is for the engine to say. */
  studies: StudyInput[];
  /** The measure that the estimates' heading names. */
  measure?: Measure;
  notes: string[];
  /** Each study's other cells, by heading, as numbers where they are. */
  otherCells: Record<string, string | number>[];
  /** An error that names the row, column and cell of a study's field. */
  refuse(index: number, field: string, fault: string): InputError;
};

const COUNT_FIELD = /^(events|n)[TC]$/;
// Not "TOTAL" in capitals, which is also a trial's name.
const SUMMARY_LABEL = /^(?:(?:[Gg]rand |[Ss]ub-?)?[Tt]otals?|[Ss]um|[Oo]verall|[Pp]ooled(?: \w+)?)(?: \(.*\))?:?$/;
const SHOWN_LENGTH = 60;

const quoted = (text: string): string => `"${text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text}"`;

/** Reads one study from each row of a CSV. `by` names the column that holds each study's subgroup. */
export async function readStudyTable(
  chunks: AsyncIterable<string>,
  { by, measure }: { by?: string; measure?: Measure } = {},
): Promise<StudyTable> {
  const table = await openTable(
    chunks,
    isStudyHeader,
    `No header row was found. Save a CSV with the columns ${EXPECTED_COLUMNS}.`,
  );
  const { header } = table;
  const all = await allRows(table);
  const { figures, label, assumed, ...columns } = findColumns(header, measure);
  const groupAt = by === undefined ? undefined : findGroupColumn(header, by);
  const labelOf = ({ cells, line }: Row): string => (label === undefined ? `Row ${line}` : (cells[label] ?? ""));
  const nameOf = (row: Row): string =>
    `Row ${row.line}${label !== undefined && labelOf(row) ? ` (${quoted(labelOf(row))})` : ""}`;
  const readNumber = numberReader(
    all.flatMap(({ cells }) => [...figures.values()].map((at) => cells[at] ?? "")),
    table.delimiter,
  );

  const isSumOfRest = (row: Row): boolean => {
    const size = ({ cells }: Row): number => Number(readNumber(cells[figures.get("nT") ?? -1] ?? "", true));
    return 2 * size(row) === all.reduce((total, other) => total + size(other), 0);
  };
  const summaries = new Set(
    all.filter(
      (row) => SUMMARY_LABEL.test(labelOf(row)) || (labelOf(row) === "TOTAL" && row === all.at(-1) && isSumOfRest(row)),
    ),
  );
  const rows = all.filter((row) => !summaries.has(row));
  if (rows.length === 0) throw new InputError("There are no studies below the header. Add one row for each study.");

  const refusal = (row: Row, at: number, fault: string): InputError => {
    const cell = row.cells[at];
    return new InputError(
      `${nameOf(row)}: ${header[at] || `column ${at + 1}`} ${cell ? `(${quoted(cell)}) ` : ""}${fault}.`,
    );
  };
  const filled = (row: Row, at: number): string => {
    const cell = row.cells[at];
    if (!cell) throw refusal(row, at, "is empty; fill it in, or remove the row");
    return cell;
  };
  const spell = firstSpelling();
  const studies = rows.map((row) => {
    const numbers = [...figures].map(([field, at]) => {
      const value = readNumber(filled(row, at), COUNT_FIELD.test(field));
      if (typeof value === "string") throw refusal(row, at, value);
      return [field, value];
    });
    return {
      label: label === undefined ? labelOf(row) : filled(row, label),
      ...(groupAt !== undefined && { group: spell(filled(row, groupAt)) }),
      ...Object.fromEntries(numbers),
    } as StudyInput;
  });

  return {
    studies,
    otherCells: rows.map(({ cells }) =>
      Object.fromEntries(
        header.flatMap((name, at) => {
          if (!name || at === label || [...figures.values()].includes(at)) return [];
          const value = readNumber(cells[at] ?? "", false);
          return [[name, typeof value === "number" && cells[at] ? value : (cells[at] ?? "")]];
        }),
      ),
    ),
    measure: columns.measure,
    notes: [
      ...(assumed.length > 0 ? [`Read ${assumed.join(", ")}.`] : []),
      ...[...summaries].map(
        (row) => `${nameOf(row)} was left out, as a summary of other rows. If it is a study, rename it.`,
      ),
    ],
    refuse(index, field, fault) {
      const [row = { line: 0, cells: [] }, at] = [rows[index], figures.get(field)];
      return at === undefined ? new InputError(`${nameOf(row)}: ${field} ${fault}.`) : refusal(row, at, fault);
    },
  };
}

async function allRows(table: Table): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of table.rows) {
    if ("reason" in row) throw new InputError(`Row ${row.line}: ${row.reason}, or remove it if it is not a study.`);
    if (rows.push(row) > MAX_STUDIES) {
      throw new InputError(`There are more than ${formatCount(MAX_STUDIES)} studies. Pool fewer at a time.`);
    }
  }
  return rows;
}

/** "Adults" and "adults" are one group. */
function firstSpelling(): (name: string) => string {
  const seen = new Map<string, string>();
  return (name) => {
    const key = name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
    if (!seen.has(key)) seen.set(key, name);
    return seen.get(key) ?? name;
  };
}
