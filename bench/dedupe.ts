// Sensitivity and false merges of `deepcritical dedupe` on labelled sets.
// Usage: npx tsx bench/dedupe.ts [--errors] [file.csv.gz...]; a file needs the columns `id` and `cluster`.
import { basename, join } from "node:path";
import { dedupeFiles } from "../src/app/dedupe.js";
import { firstOfEach, LABELLED_SETS, type Row, readSet, scoreGroups } from "./dedupe-sets.js";
import { scratchFolder } from "./jobs.js";

const given = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
const unlabelled = join(scratchFolder(), "set.csv");

function show(label: string, rows: Row[]): void {
  if (!process.argv.includes("--errors")) return;
  console.log(label);
  for (const { title, authors, year, journal, volume, issue, pages, doi } of rows) {
    console.log(
      `  ${[title, authors?.slice(0, 30), year, journal?.slice(0, 50), volume, issue, pages, doi].join(" | ")}`,
    );
  }
}

async function measure(path: string): Promise<object> {
  const rows = readSet(path, unlabelled);
  const { groups, doubtful } = await dedupeFiles([unlabelled]);

  const byId = new Map(rows.map((row) => [row.id, row]));
  const groupOf = new Map(groups.flatMap((group) => group.map((id) => [id, group[0]])));
  const { duplicates, found, falseMerges } = scoreGroups(rows, groups, (works) => show("False merge", works));
  const clusters = new Map<unknown, Row[]>();
  for (const row of rows) clusters.set(row.cluster, [...(clusters.get(row.cluster) ?? []), row]);
  for (const cluster of clusters.values()) {
    const parts = firstOfEach(cluster, ({ id = "" }) => groupOf.get(id) ?? id);
    if (parts.length > 1) show("Missed", parts);
  }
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

const results: object[] = [];
for (const path of given.length > 0 ? given : LABELLED_SETS) results.push(await measure(path));
console.table(results);
