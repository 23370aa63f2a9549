import { expect, test } from "vitest";
import { RateLimitError, SearchError } from "../../src/domain/errors.js";
import { PubMedTool } from "../../src/sources/pubmed.js";
import { hitsStand, repairQuery } from "../../src/sources/pubmed-repair.js";
import { watchDepartures } from "../io/departures.js";
import { sharedTest } from "../support/needs.js";
import { busiestSecond } from "../support/stand-in.js";
import { createPaperServices } from "../support/stand-in-papers.js";
import { serve } from "./serve.js";

const { pubmed } = createPaperServices([
  { pmid: "1", title: "Aspirin after a stroke that was minor" },
  { pmid: "2", title: "Aspirin for headache" },
]);
const keyed = (script) => serve(PubMedTool, script, { apiKey: "SECRET" });
const hits = (...idlist) => ({ json: { esearchresult: { count: `${idlist.length}`, idlist } } });

test("without a key, three requests leave in a second at most", async () => {
  const { search, requests } = await serve(PubMedTool, pubmed);
  const departures = watchDepartures();
  await Promise.all([search("aspirin"), search("stroke")]);
  expect([requests.length, busiestSecond(departures)]).toEqual([4, 3]);
});

test("hits keep their order, and records are compared with the ids asked", async () => {
  const both = (request) => pubmed({ ...request, params: new URLSearchParams("id=1,2") });
  const searches = [hits("2", "9", "1"), hits("2"), hits("9")];
  const { search } = await keyed((request) => (request.path.includes("esearch") ? searches.shift() : both(request)));
  expect(await search("x")).toMatchObject({ ids: ["pmid:2", "pmid:1"], warnings: [expect.stringContaining("PMID 9")] });
  expect((await search("x")).ids).toEqual(["pmid:2"]);
  await expect(search("x")).rejects.toThrow(SearchError);
});

test.each([
  ["aspirin AND (stroke OR strkoe)", "aspirin AND (stroke OR strkoe)", ["pmid:1"]],
  ['aspirin AND "minor stroke"[tiab]', "aspirin AND (minor[tiab] AND stroke[tiab])", ["pmid:1"]],
  ['("minor strkoe" AND aspirin) OR headache', "headache", ["pmid:2"]],
  ["aspirin strkoe", "aspirin strkoe", []],
])("a phrase dropped from %s is warned of and never widens the search", async (asked, query, ids) => {
  const { search } = await keyed(pubmed);
  const found = await search(asked);
  expect(found).toMatchObject({ query, ids, total: ids.length });
  expect(found.warnings[0]).toContain("could not find");
});

test.each([
  ["a NOT zzz", true, "a"],
  ["zzz NOT a", false, undefined],
  ["a OR b zzz", false, "a"],
  ["(a OR (b AND zzz)) AND c", false, "(a) AND c"],
  ["a AND (zzz OR zzz[ti])", false, undefined],
  ["a AND zzz OR b", false, "b"],
  ["a OR b AND zzz", false, undefined],
])("without zzz, the hits of %s stand: %s", (query, stand, repaired) => {
  const dropped = { phrases: ["zzz"], translation: "" };
  expect([hitsStand(query, dropped), repairQuery(query, dropped, true)]).toEqual([stand, repaired]);
});

test("an error inside a 200 is a failure that shows no key", async () => {
  const { search } = await keyed([{ json: { esearchresult: { ERROR: "bad key SECRET", count: "0", idlist: [] } } }]);
  await expect(search("aspirin")).rejects.toThrow(/^PubMed sent an error(?!.*SECRET)/);
});

sharedTest("the recorded search that became plain APC gives none of its 40,362 hits", async () => {
  const { search, requests } = await keyed([{ recording: "pubmed/esearch-json-apc.json" }]);
  const found = await search("APC p.E1317Q NOT retracted publication[pt]");
  expect(found).toMatchObject({ ids: [], total: 0 });
  expect(found.warnings[0]).toContain("p.E1317Q");
  expect(requests[1].params.get("term")).toContain("E1317Q");
});

sharedTest("a recorded search is followed by a fetch of its ids", async () => {
  const papers = ["17427195", "29373119", "32150788"].map((pmid) => ({ pmid, title: "Made up" }));
  const { pubmed: efetch } = createPaperServices(papers);
  const recorded = { recording: "pubmed/esearch-json-three-hits.json" };
  const { search } = await keyed((request) => (request.path.includes("esearch") ? recorded : efetch(request)));
  expect(await search("PTEN D326N")).toMatchObject({
    ids: ["pmid:32150788", "pmid:29373119", "pmid:17427195"],
    total: 3,
    warnings: [],
  });
});

sharedTest("recorded errors, and searches in XML, which is never asked for, fail loudly", async () => {
  const searches = `count-only hits-with-phrase-not-found paged-1 paged-2 science-breast-cancer usehistory
    zero-hits-db-protein`.split(/\s+/);
  const failureOf = async (reply, call = (tool) => tool.search("x")) => {
    const { tool } = await keyed([reply]);
    return (await call(tool).catch((error) => error)).constructor;
  };
  const failures = await Promise.all([
    failureOf({ status: 429, recording: "pubmed/error-429-rate-limit.json" }),
    failureOf({ recording: "pubmed/efetch-error-inside-200.xml" }, (tool) => tool.fetchByPmid(["1"])),
    ...searches.map((name) => failureOf({ recording: `pubmed/esearch-${name}.xml` })),
  ]);
  expect(failures).toEqual([RateLimitError, ...Array(8).fill(SearchError)]);
});
