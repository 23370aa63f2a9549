import type { Table } from "../domain/sandbox.js";

export const columnsOf = (table: Table): string[] => [...new Set(table.flatMap(Object.keys))];

export const numbersIn = (table: Table, column: string): number[] =>
  table.map((row) => row[column]).filter((value) => typeof value === "number");

export const numericColumns = (table: Table): string[] =>
  columnsOf(table).filter((column) => numbersIn(table, column).length > 0);
