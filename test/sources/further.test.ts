import { expect, test } from "vitest";
import { EuropePmcTool } from "../../src/sources/europepmc.js";
import { PubMedTool } from "../../src/sources/pubmed.js";
import { paper } from "../support/evidence.js";
import { sharedTest } from "../support/needs.js";
import { serve } from "./serve.js";

const cited = (citation) => paper("a", "A paper", "", { citation });
const linksOf = (pmid, direction, maxResults) => ({
  papers: [cited({ pmid })],
  direction,
  maxResults,
  about: "aspirin",
});

sharedTest("Europe PMC's full text has its sections and the tables outside the body", async () => {
  const { tool, requests } = await serve(EuropePmcTool, [{ recording: "europepmc/fulltext-PMC8158497.xml" }]);

  const passages = await tool.fetchFullText(cited({ pmcid: "PMC8158497" }));

  expect(requests[0].path).toBe("/PMC8158497/fullTextXML");
  expect(passages.map(({ part }) => part)).toEqual(expect.arrayContaining(["methods", "conclusions"]));
  expect(passages.at(-1)).toMatchObject({ part: "table", text: expect.stringContaining(" | ") });
});

sharedTest("PMC's full text is read, but never taken for another paper's", async () => {
  const { tool, requests } = await serve(PubMedTool, [{ recording: "pmc/efetch-pmc3040717-jats.xml" }]);

  const passages = await tool.fetchFullText(cited({ pmcid: "PMC3040717" }));

  expect(Object.fromEntries(requests[0].params)).toMatchObject({ db: "pmc", id: "3040717" });
  expect(passages.map(({ part }) => part)).toContain("results");
  await expect(tool.fetchFullText(cited({ pmcid: "PMC1" }))).rejects.toThrow(/PubMed sent an error/);
});

sharedTest("a paper that is not open access is no failure", async () => {
  const { tool } = await serve(EuropePmcTool, [{ recording: "europepmc/error-not-open-access.xml" }, { status: 404 }]);

  expect(await tool.fetchFullText(cited({ pmcid: "PMC3040717" }))).toEqual([]);
  expect(await tool.fetchFullText(cited({ pmcid: "PMC3040717" }))).toEqual([]);
});

test("a reply that is cut off is a failure, and not a closed paper", async () => {
  const { tool } = await serve(EuropePmcTool, [{ body: "<article><front>" }]);

  await expect(tool.fetchFullText(cited({ pmcid: "PMC1" }))).rejects.toThrow(/damaged reply/);
});

sharedTest("PubMed's links are read by their name, and only as many are fetched as were asked for", async () => {
  const { tool, requests } = await serve(PubMedTool, ({ path }) => ({
    recording: `pubmed/${path.includes("elink") ? "elink-neighbor-9298984" : "efetch-unknown-ids-empty-set"}.xml`,
  }));

  await tool.fetchCitations(linksOf("9298984", "references", 5));
  await tool.fetchCitations(linksOf("9298984", "citing", 5));

  const [earlier, later] = [requests[1], requests[3]].map(({ params }) => params.get("id").split(",").map(Number));
  expect([earlier.length, later.length]).toEqual([5, 5]);
  expect(earlier[0]).toBe(14732139);
  expect(Math.min(...later)).toBeGreaterThan(20_000_000);
});

test("Europe PMC's links are chosen by title, among those in MEDLINE", async () => {
  const citation = [
    { source: "PPR", id: "PPR1", title: "Aspirin" },
    { source: "MED", id: "9", title: "Tides" },
    { source: "MED", id: "7", title: "Aspirin after stroke" },
  ];
  const { tool, requests } = await serve(EuropePmcTool, [
    { json: { hitCount: 3, citationList: { citation } } },
    { json: { hitCount: 0 } },
  ]);

  await tool.fetchCitations(linksOf("1", "citing", 1));

  expect([requests[0].path, requests[1].params.get("query")]).toEqual(["/MED/1/citations", "EXT_ID:7 AND SRC:MED"]);
});
