// The product beside Python's tools for the same jobs, on the same input. Each side has a fresh process, and no timing
// includes starting it or loading code. BENCH_PEERS_DIR names a folder in which to keep the peers between runs.
// Run: npm run build && npx tsx bench/peers/main.ts [duplicates] [pubmed-xml] [keyword-search] [embedding]
import { sharedDataMissing } from "../../test/support/shared-data.js";
import { skip } from "../figures.js";
import { compareDuplicates } from "./duplicates.js";
import { compareEmbedding } from "./embedding.js";
import { installPythonPeers } from "./environment.js";
import { compareKeywordSearch } from "./keyword-search.js";
import { comparePubmedXml } from "./pubmed-xml.js";

const COMPARISONS = new Map<string, () => void | Promise<void>>([
  ["duplicates", compareDuplicates],
  ["pubmed-xml", comparePubmedXml],
  ["keyword-search", compareKeywordSearch],
  ["embedding", compareEmbedding],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...COMPARISONS.keys()];
const unknown = names.find((name) => !COMPARISONS.has(name));
if (unknown) {
  console.error(`There is no comparison "${unknown}". Choose among: ${[...COMPARISONS.keys()].join(", ")}.`);
  process.exitCode = 2;
} else if (sharedDataMissing) {
  skip(`The comparison with peers ${sharedDataMissing}`);
} else {
  console.log("Installing the peers from PyPI");
  installPythonPeers();
  for (const name of names) await COMPARISONS.get(name)?.();
}
