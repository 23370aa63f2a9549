// The labelled searches, and the score of any tool's groups of duplicates on them.
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { sharedPath } from "../test/support/shared-data.js";

export type Row = Record<string, string>;

export const LABELLED_SETS = ["diabetes", "stroke", "haematology"].map((name) => sharedPath(`dedupe/${name}.csv.gz`));

/** Gives the labelled rows, and writes them to `copy` with the labels taken out. */
export function readSet(path: string, copy: string): Row[] {
  const bytes = readFileSync(path);
  const rows: Row[] = parse(path.endsWith(".gz") ? gunzipSync(bytes) : bytes, { columns: true, bom: true });
  const unlabelled = rows.map(({ cluster, gold_label, ...row }) => row);
  writeFileSync(copy, stringify(unlabelled, { header: true }));
  return rows;
}

export const firstOfEach = (rows: Row[], keyOf: (row: Row) => unknown): Row[] => [
  ...new Map(rows.map((row) => [keyOf(row), row])).values(),
];

export type Score = { duplicates: number; found: number; falseMerges: number };

/** A false merge is a labelled work lost inside another. */
export function scoreGroups(rows: Row[], groups: string[][], onFalseMerge?: (works: Row[]) => void): Score {
  const byId = new Map(rows.map((row) => [row.id, row]));
  let [found, falseMerges] = [0, 0];
  for (const group of groups) {
    const works = firstOfEach(
      group.map((id) => byId.get(id) as Row),
      (row) => row.cluster,
    );
    found += group.length - works.length;
    falseMerges += works.length - 1;
    if (works.length > 1) onFalseMerge?.(works);
  }
  return { duplicates: rows.length - new Set(rows.map(({ cluster }) => cluster)).size, found, falseMerges };
}
