import { expect, test } from "vitest";
import { SearchError } from "../../src/domain/errors.js";
import { EvidenceSchema } from "../../src/domain/evidence.js";
import { EuropePmcTool } from "../../src/sources/europepmc.js";
import { sharedTest } from "../support/needs.js";
import { serve } from "./serve.js";

const page = (result, nextCursorMark?) => ({ json: { hitCount: 9, nextCursorMark, resultList: { result } } });
const linked = (id, type) => ({
  id,
  source: "MED",
  title: "T",
  commentCorrectionList: { commentCorrection: [{ type }] },
});

async function recorded(name, maxResults) {
  const { search } = await serve(EuropePmcTool, [{ recording: `europepmc/search-${name}.json` }]);
  return search("cancer", maxResults);
}

test("pages are followed, retractions and preprints marked, and an odd record only warned of", async () => {
  const { search, requests } = await serve(EuropePmcTool, [
    page([linked("1", "Retraction in"), linked("2", "Retraction of"), null], "a+b/="),
    page([{ id: "PPR1", source: "PPR", title: "T", authorList: "odd", pubYear: 2024 }], "a+b/="),
  ]);
  const { evidence, warnings } = await search("x");
  expect(evidence).toMatchObject([
    { id: "pmid:1", retracted: true },
    { id: "pmid:2", retracted: false },
    { preprint: true, citation: { date: "2024", url: "https://europepmc.org/article/PPR/PPR1" } },
  ]);
  expect(warnings).toEqual([expect.stringContaining("1 record")]);
  expect(requests.map(({ params }) => params.get("cursorMark"))).toEqual(["*", "a+b/="]);
});

test.each([{ json: { errCode: 404, errMsg: "Bad" } }, { json: { version: "6.9" } }, page([null]), page([])])(
  "%j is a failure, not an empty list",
  async (reply) => {
    await expect((await serve(EuropePmcTool, [reply])).search("x")).rejects.toThrow(SearchError);
  },
);

sharedTest.each([
  ["core-cancer", 25, 5059039, "pmid:39709209"],
  ["core-three", 3, 993768, "pmid:41792208"],
  ["lite-by-pmid", 1, 1, "pmid:20516115"],
  ["lite-last-page", 6, 6, "pmid:36457512"],
  ["lite-page-param-ignored", 5, 5059039, "pmid:39709209"],
  ["zero-hits", 0, 0, undefined],
])("the recording %s", async (name, count, total, firstId) => {
  const found = await recorded(name, count || 10);
  expect([found.ids.length, found.total, found.ids[0], found.warnings]).toEqual([count, total, firstId, []]);
  expect(found.evidence).toEqual(EvidenceSchema.array().parse(found.evidence));
});

sharedTest("recorded abstracts lose their tags and keep their signs", async () => {
  const text = (await recorded("core-cancer", 25)).evidence.map(({ content }) => content).join("\n");
  for (const kept of ["(p <.01). However", "H₂S", "survival of <1 year.\nCONCLUSION"]) expect(text).toContain(kept);
  expect(text).not.toMatch(/<\/?(h4|i|b|sub)>/);
});

sharedTest("recorded preprints are flagged, and escaped tags leave the titles", async () => {
  const { evidence } = await recorded("lite-1000-with-preprints", 1000);
  expect(evidence).toHaveLength(1000);
  const preprints = evidence.filter(({ preprint }) => preprint);
  expect(preprints).toHaveLength(24);
  expect(preprints[0].citation).toMatchObject({ journal: "medRxiv", date: "2025-06-16" });
  expect(evidence.filter(({ citation }) => /&lt;|<\/?(i|su[bp])>/.test(citation.title))).toEqual([]);
});

sharedTest("the recorded XML error is a failure", async () => {
  const { search } = await serve(EuropePmcTool, [{ recording: "europepmc/error-not-open-access.xml" }]);
  await expect(search("x")).rejects.toThrow(SearchError);
});
