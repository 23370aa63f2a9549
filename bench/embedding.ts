// Texts embedded a second. Run: npm run build && npx tsx bench/embedding.ts [folder that has onnxruntime-node installed]
import { availableParallelism } from "node:os";
import { readSharedRows } from "../test/support/shared-data.js";
import { builtService } from "./embedding-service.js";

const papers = readSharedRows("retrieval/scifact-corpus.jsonl.gz");
const abstracts = papers.slice(0, 128).map(({ title, abstract }) => `${title}\n${abstract}`);
const titles = papers.slice(0, 300).map(({ title }) => title);

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const rows = [];
for (const folder of [undefined, ...process.argv.slice(2, 3)]) {
  const service = await builtService(folder);
  const first = await seconds(() => service.embed(["aspirin after a stroke"]));
  await service.embed(abstracts.slice(0, 16 * availableParallelism()));
  rows.push({
    runtime: await service.runtime(),
    "first query, s": first.toFixed(1),
    "abstracts a second": (abstracts.length / (await seconds(() => service.embed(abstracts)))).toFixed(1),
    "titles a second": (titles.length / (await seconds(() => service.embed(titles)))).toFixed(0),
  });
}
console.log(`${availableParallelism()} cores`);
console.table(rows);
