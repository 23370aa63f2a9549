import type { Table } from "../domain/sandbox.js";
import { numbersIn, numericColumns } from "./table-columns.js";

/** Tables of the same shape and labels with other numbers, to test code with. Their output is never shown. */
export const alteredTables = (table: Table): Table[] => [stretched(table), reshuffled(table)];

/** A power keeps the order within a row: events stay below patients, and an estimate inside its interval. */
function stretched(table: Table): Table {
  const columns = numericColumns(table).map((name) => ({
    name,
    whole: numbersIn(table, name).every(Number.isInteger),
  }));
  return table.map((row, index) => {
    const step = 1 + ((index * 3) % 5);
    const altered = { ...row };
    for (const { name, whole } of columns) {
      const value = row[name];
      if (typeof value !== "number") continue;
      const raised = /year/i.test(name) ? value + step : Math.sign(value) * Math.abs(value) ** (1 + step / 20);
      altered[name] = whole ? Math.round(raised) : raised;
    }
    return altered;
  });
}

/** For code that goes by ranks or by exact values, which stretching leaves alone or breaks. */
function reshuffled(table: Table): Table {
  const columns = numericColumns(table);
  return table.map((row, index) => ({
    ...row,
    ...Object.fromEntries(columns.map((name, shift) => [name, table[(index + shift) % table.length]?.[name] ?? null])),
  }));
}
