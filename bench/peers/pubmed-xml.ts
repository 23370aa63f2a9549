import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readSharedText, sharedPath } from "../../test/support/shared-data.js";
import { check, note } from "../figures.js";
import { describeTiming, type Measured, runProduct, scratchFolder, type Timing, whole } from "../jobs.js";
import { fastestOf, runPeer } from "./environment.js";

// A third of one of PubMed's baseline files.
const ARTICLES = 10_000;
const BULK = "recordings/pubmed-bulk";

export function comparePubmedXml(): void {
  console.log("PubMed XML, beside pubmed-parser: unpack a gzipped file and make a record of each article.");
  const real = readdirSync(sharedPath(BULK))
    .filter((name) => name.endsWith(".xml.gz"))
    .flatMap((name) => readSharedText(`${BULK}/${name}`).match(/<PubmedArticle>.*?<\/PubmedArticle>/gs) ?? []);
  const articles = Array.from({ length: ARTICLES }, (_, index) => real[index % real.length]);
  const xml = `<?xml version="1.0" encoding="utf-8"?>\n<PubmedArticleSet>\n${articles.join("\n")}\n</PubmedArticleSet>`;
  const file = join(scratchFolder(), "articles.xml.gz");
  writeFileSync(file, gzipSync(xml));

  const [ours, theirs] = fastestOf<Measured<Timing & { pmids: string[] }>>(
    2,
    () => runProduct("readRecords", { file }),
    () => runPeer("readRecords", { file }),
  );
  note(`${real.length} real articles, repeated to make ${whole(ARTICLES)}: ${whole(Buffer.byteLength(xml) / 1e6)} MB`);
  note(`  DeepCritical:  ${describeTiming(ours)}, peak ${whole(ours.peakMb)} MB`);
  note(`  pubmed-parser: ${describeTiming(theirs)}, peak ${whole(theirs.peakMb)} MB`);
  check(
    ours.pmids.length === ARTICLES && ours.pmids.join() === theirs.pmids.join(),
    `PubMed XML: the same PMIDs in the same order (${whole(ours.pmids.length)} and ${whole(theirs.pmids.length)})`,
  );
  check(
    ours.ms <= theirs.ms,
    `PubMed XML: ${(theirs.ms / ours.ms).toFixed(2)} times as fast (at least 1); ` +
      `${(theirs.cpuMs / ours.cpuMs).toFixed(2)} by CPU time`,
  );
}
