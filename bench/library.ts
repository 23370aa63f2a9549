// Import and keyword search at 10,000 and 100,000 records. Run: npm run build && npx tsx bench/library.ts [sizes...]
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "libsql";
import { readSharedRows } from "../test/support/shared-data.js";

const papers = readSharedRows("retrieval/scifact-corpus.jsonl.gz");
const sentences: string[] = papers.flatMap(({ abstract }) => abstract.split(/(?<=\.) (?=[A-Z])/));
const queries: string[] = readSharedRows("retrieval/scifact-queries.jsonl.gz").flatMap(({ query }, index) =>
  index % 4 === 0 ? query : [],
);

let seed = 1;
function pick<Item>(items: readonly Item[]): Item {
  seed = (seed * 48_271) % 2_147_483_647;
  return items[seed % items.length] as Item;
}

/** A record made of real sentences, so that words are as common as they really are. */
function madeUpRecord(number: number) {
  const halfTitle = (): string => pick(papers).title.split(" ").slice(0, 6).join(" ");
  const author = (): string => `${pick(pick(papers).title.split(" "))} A`;
  return {
    pmid: String(10_000_000 + number),
    title: `${halfTitle()} ${halfTitle()}`,
    abstract: Array.from({ length: 8 }, () => pick(sentences)).join(" "),
    authors: [author(), author(), author()],
    year: 1990 + (number % 35),
  };
}

/** The floor to compare with: the same texts put straight into FTS5. */
function bareInsertsPerSecond(folder: string): number {
  const records = Array.from({ length: 10_000 }, (_, number) => madeUpRecord(number));
  const database = new Database(join(folder, "bare.db"));
  database.exec("create virtual table texts using fts5(title, body, tokenize = porter); begin");
  const insert = database.prepare("insert into texts values (?, ?)");
  const start = performance.now();
  for (const { title, abstract } of records) insert.run([title, abstract]);
  database.exec("commit");
  return records.length / ((performance.now() - start) / 1000);
}

// Runs in a process of its own, so that the peak memory is the import's.
const MEASURE = `
  import { createDeepCritical } from "deepcritical";
  const [home, file, queries] = process.argv.slice(1);
  const app = createDeepCritical({ home });
  const timed = async (work) => { const start = performance.now(); await work(); return performance.now() - start; };
  const importMs = await timed(() => app.library.import([file]));
  const peakMb = process.resourceUsage().maxRSS / 1024;
  const searchMs = [];
  for (const query of JSON.parse(queries)) searchMs.push(await timed(() => app.library.search(query, { keyword: true })));
  console.log(JSON.stringify({ importMs, peakMb, searchMs, stored: await app.library.count() }));
  await app.close();`;

const folder = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
const bare = bareInsertsPerSecond(folder);
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
let firstMs: number | undefined;
const rows = sizes.map((size) => {
  const file = join(folder, `${size}.jsonl`);
  for (let number = 0; number < size; number++) appendFileSync(file, `${JSON.stringify(madeUpRecord(number))}\n`);
  const output = execFileSync(
    process.execPath,
    ["--input-type=module", "-e", MEASURE, join(folder, `home-${size}`), file, JSON.stringify(queries)],
    { cwd: fileURLToPath(new URL("..", import.meta.url)), env: { EMBEDDING_PROVIDER: "none" }, encoding: "utf8" },
  );
  const { importMs, peakMb, searchMs, stored } = JSON.parse(output);
  const percentile = (share: number): number =>
    Math.round(searchMs.sort((a: number, b: number) => a - b)[Math.floor(searchMs.length * share)]);
  firstMs ??= importMs;
  return {
    stored,
    "records a second": Math.round(size / (importMs / 1000)),
    "share of bare FTS5": (size / (importMs / 1000) / bare).toFixed(2),
    "time against the first": (importMs / (firstMs as number)).toFixed(1),
    "peak MB": Math.round(peakMb),
    "disk, kB a record": (statSync(join(folder, `home-${size}`, "library.db")).size / size / 1000).toFixed(1),
    "search p50, ms": percentile(0.5),
    "search p95, ms": percentile(0.95),
  };
});
console.log(`Bare FTS5 inserts: ${Math.round(bare)} a second`);
console.table(rows);
rmSync(folder, { recursive: true });
