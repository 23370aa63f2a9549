import { readSharedRows, sharedPath } from "../../test/support/shared-data.js";
import { check, median, note, percentile } from "../figures.js";
import { describeTiming, runProduct, scratchFolder, type Timing, whole } from "../jobs.js";
import { type Judged, mean, ndcgAt10 } from "../retrieval-measure.js";
import { runPeer } from "./environment.js";

// Smaller differences come and go with the choice of stemmer and stop words.
const NDCG_MARGIN = 0.005;

export function compareKeywordSearch(): void {
  console.log("Keyword search on SciFact, beside bm25s with its English stemmer and stop words.");
  note("Indexing reads the file and saves the index with the records; DeepCritical also looks for duplicates.");
  note("A query gives ten whole records. bm25s holds everything in memory, and DeepCritical reads from SQLite.");
  const file = sharedPath("retrieval/scifact-corpus.jsonl.gz");
  const judged: Judged[] = readSharedRows("retrieval/scifact-queries.jsonl.gz");

  function measure(name: string, run: typeof runPeer): number {
    const home = scratchFolder();
    const indexed = run<Timing>("import", { home, files: [file] });
    const queries = judged.map(({ query }) => query);
    const { searches, peakMb } = run<{ searches: (Timing & { ids: string[] })[] }>("search", { home, queries });
    const times = searches.map(({ ms }) => ms);
    note(`  ${name} index ${describeTiming(indexed)}, peak ${whole(indexed.peakMb)} MB`);
    note(
      `  ${name} query median ${median(times).toFixed(2)} ms, p95 ${percentile(times, 0.95).toFixed(2)} ms, ` +
        `peak ${whole(peakMb)} MB`,
    );
    return Number(mean(searches.map(({ ids }, index) => ndcgAt10(ids, judged[index]))));
  }

  const [ours, theirs] = [measure("DeepCritical:", runProduct), measure("bm25s:       ", runPeer)];
  check(
    ours >= theirs - NDCG_MARGIN,
    `keyword search: nDCG@10 ${ours.toFixed(3)} over ${judged.length} claims; bm25s has ${theirs.toFixed(3)}`,
  );
}
