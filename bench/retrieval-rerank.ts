// Whether a cross-encoder on the top ten would earn its time, on every fifth SciFact query.
// Run: npx tsx bench/retrieval-rerank.ts <folder that has onnxruntime-node installed> <cache file of retrieval.ts>
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { loadSettings } from "../src/app/settings.js";
import { openLibrary } from "../src/library/library.js";
import { obtainModel } from "../src/models/embeddings/model-files.js";
import { readSharedRows, sharedPath } from "../test/support/shared-data.js";
import { builtService, withCache } from "./embedding-service.js";
import { type Judged, mean, ndcgAt10 } from "./retrieval-measure.js";

const MAX_TOKENS = 512;
const [nativeFolder = ".", cache = ""] = process.argv.slice(2);
process.env.ORT_DISABLE_TELEMETRY = "1";
const onnx = createRequire(join(resolve(nativeFolder), "/"))("onnxruntime-node");
const source = { model: "cross-encoder/ms-marco-MiniLM-L6-v2", modelDir: loadSettings().DEEPCRITICAL_MODEL_DIR };
const { folder, weights } = await obtainModel(source, {});
const readJson = (name: string): object => JSON.parse(readFileSync(join(folder, name), "utf8"));
const tokenizer = new Tokenizer(readJson("tokenizer.json"), readJson("tokenizer_config.json"));
const session = await onnx.InferenceSession.create(weights, { intraOpNumThreads: 1 });

async function score(query: string, text: string): Promise<number> {
  const asked: number[] = tokenizer.encode(query).ids;
  const ids = [...[...asked, ...tokenizer.encode(text).ids.slice(1, -1)].slice(0, MAX_TOKENS - 1), asked.at(-1)];
  const tensor = (values: number[]) => new onnx.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
  const { logits } = await session.run({
    input_ids: tensor(ids),
    attention_mask: tensor(ids.map(() => 1)),
    token_type_ids: tensor(ids.map((_, place) => Number(place >= asked.length))),
  });
  return logits.data[0];
}

const home = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
const library = await openLibrary(home, await withCache(await builtService(nativeFolder), cache));
await library.import([sharedPath("retrieval/scifact-corpus.jsonl.gz")]);
const queries: Judged[] = readSharedRows("retrieval/scifact-queries.jsonl.gz").filter((_, index) => index % 5 === 0);
const [hybrid, reranked]: [number[], number[]] = [[], []];
const before = process.cpuUsage();
for (const judged of queries) {
  const hits = [];
  for (const { citation, content } of await library.search(judged.query)) {
    hits.push({ id: citation.recordId, score: await score(judged.query, `${citation.title}\n${content}`) });
  }
  hybrid.push(
    ndcgAt10(
      hits.map(({ id }) => id),
      judged,
    ),
  );
  reranked.push(
    ndcgAt10(
      hits.sort((one, other) => other.score - one.score).map(({ id }) => id),
      judged,
    ),
  );
}
console.table({
  queries: queries.length,
  hybrid: mean(hybrid),
  reranked: mean(reranked),
  "CPU seconds a query": (process.cpuUsage(before).user / 1e6 / queries.length).toFixed(1),
});
await library.close();
rmSync(home, { recursive: true });
