// nDCG@10 on SciFact, through the library's own import and search. The first run embeds 5,183 abstracts.
// Run: npm run build && npx tsx bench/retrieval.ts [--native FOLDER] [--cache FILE]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openLibrary } from "../src/library/library.js";
import { readSharedRows, sharedPath } from "../test/support/shared-data.js";
import { builtService, withCache } from "./embedding-service.js";
import { type Judged, mean, ndcgAt10 } from "./retrieval-measure.js";

const { values } = parseArgs({ options: { native: { type: "string" }, cache: { type: "string" } } });
const queries: Judged[] = readSharedRows("retrieval/scifact-queries.jsonl.gz");
const home = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
const embeddings = await withCache(await builtService(values.native), values.cache ?? join(home, "vectors"));
const library = await openLibrary(home, embeddings);
const onWarning = (message: string): never => {
  throw new Error(message);
};

await library.import([sharedPath("retrieval/scifact-corpus.jsonl.gz")], {
  onWarning,
  onEmbedding: ({ done, total }) => process.stderr.isTTY && process.stderr.write(`\rEmbedded ${done} of ${total}`),
});

const rows = [];
for (const keyword of [true, false]) {
  const scores: number[] = [];
  for (const judged of queries) {
    const hits = await library.search(judged.query, { keyword, onWarning });
    scores.push(
      ndcgAt10(
        hits.map(({ citation }) => citation.recordId),
        judged,
      ),
    );
  }
  const half = Math.floor(scores.length / 2);
  rows.push({
    ranking: keyword ? "keyword" : "hybrid",
    "first half (chosen on)": mean(scores.slice(0, half)),
    "second half (held out)": mean(scores.slice(half)),
    all: mean(scores),
  });
}
console.table(rows);
await library.close();
rmSync(home, { recursive: true });
