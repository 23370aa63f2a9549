// Sensitivity and false merges of `deepcritical dedupe` on labelled sets, and how its time grows.
// Usage: npx tsx bench/dedupe.ts [--errors] [file.csv.gz...]; a file needs the columns `id` and `cluster`.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { dedupeFiles } from "../src/app/dedupe.js";
import { sharedPath } from "../test/support/shared-data.js";

type Row = Record<string, string>;

const given = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
const sets = ["diabetes", "stroke", "haematology"].map((name) => sharedPath(`dedupe/${name}.csv.gz`));
const folder = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));

function show(label: string, rows: Row[]): void {
  if (!process.argv.includes("--errors")) return;
  console.log(label);
  for (const { title, authors, year, journal, volume, issue, pages, doi } of rows) {
    console.log(
      `  ${[title, authors?.slice(0, 30), year, journal?.slice(0, 50), volume, issue, pages, doi].join(" | ")}`,
    );
  }
}

const firstOfEach = (rows: Row[], keyOf: (row: Row) => unknown): Row[] => [
  ...new Map(rows.map((row) => [keyOf(row), row])).values(),
];

async function measure(path: string): Promise<object> {
  const bytes = readFileSync(path);
  const rows: Row[] = parse(path.endsWith(".gz") ? gunzipSync(bytes) : bytes, { columns: true, bom: true });
  const unlabelled = join(folder, "set.csv");
  writeFileSync(
    unlabelled,
    stringify(
      rows.map(({ cluster, gold_label, ...row }) => row),
      { header: true },
    ),
  );
  const { groups, doubtful } = await dedupeFiles([unlabelled]);

  const byId = new Map(rows.map((row) => [row.id, row]));
  const groupOf = new Map(groups.flatMap((group) => group.map((id) => [id, group[0]])));
  let [found, falseMerges] = [0, 0];
  for (const group of groups) {
    const works = firstOfEach(
      group.map((id) => byId.get(id) as Row),
      (row) => row.cluster,
    );
    found += group.length - works.length;
    falseMerges += works.length - 1;
    if (works.length > 1) show("False merge", works);
  }
  const clusters = new Map<unknown, Row[]>();
  for (const row of rows) clusters.set(row.cluster, [...(clusters.get(row.cluster) ?? []), row]);
  for (const cluster of clusters.values()) {
    const parts = firstOfEach(cluster, ({ id = "" }) => groupOf.get(id) ?? id);
    if (parts.length > 1) show("Missed", parts);
  }
  const duplicates = rows.length - clusters.size;
  const trueDoubts = doubtful.filter(
    ({ copies }) => new Set(copies.map(({ recordId }) => byId.get(recordId)?.cluster)).size === 1,
  );
  return {
    set: basename(path),
    records: rows.length,
    duplicates,
    found,
    sensitivity: Number((found / duplicates).toFixed(3)),
    falseMerges,
    doubtful: doubtful.length,
    ofThemDuplicates: trueDoubts.length,
  };
}

/** Made-up records, each twice, with few enough authors and places that blocks fill up. */
async function secondsFor(count: number): Promise<number> {
  const word = (seed: number): string =>
    ((seed * 2654435761) % 2 ** 32).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)] ?? "");
  const lines = Array.from({ length: count }, (_, index) => {
    const work = index % (count / 2);
    const title = Array.from({ length: 9 }, (_, place) => word(work * 9 + place + 1)).join(" ");
    const place = { year: 2000 + (work % 20), journal: "Blood", volume: 1 + (work % 20), pages: 1 + (work % 997) };
    return JSON.stringify({ id: index, title, authors: [`${word(1 + (work % 500))} A`], ...place });
  });
  const path = join(folder, "many.jsonl");
  writeFileSync(path, lines.join("\n"));
  const start = performance.now();
  await dedupeFiles([path]);
  return (performance.now() - start) / 1000;
}

try {
  const results: object[] = [];
  for (const path of given.length > 0 ? given : sets) results.push(await measure(path));
  console.table(results);
  if (process.argv.length === 2) {
    const [small, large] = [await secondsFor(10_000), await secondsFor(100_000)];
    console.log(`100,000 records take ${large.toFixed(1)} s, ${(large / small).toFixed(1)} times as long as 10,000.`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
