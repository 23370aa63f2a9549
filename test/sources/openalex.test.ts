import { expect, onTestFinished, test } from "vitest";
import { OpenAlexTool } from "../../src/sources/openalex.js";
import { openApp, QUESTION } from "../research/setup.js";
import { storedText } from "../support/cli.js";
import { paper } from "../support/evidence.js";
import { sharedTest } from "../support/needs.js";
import { startStandIn } from "../support/stand-in.js";
import { serve } from "./serve.js";

const page = (...results) => ({ json: { meta: { count: results.length }, results } });

sharedTest("works get the ids that other sources give them", async () => {
  const { search, requests } = await serve(OpenAlexTool, [{ recording: "openalex/works-cursor-covid.json" }]);

  const { evidence, total } = await search("is covid* severe?", 3, { since: 2020 });

  expect([evidence.length, total, evidence[0].id]).toEqual([3, 11111537, "pmid:31986264"]);
  expect(evidence[0].citation).toMatchObject({
    pmcid: "PMC7159299",
    doi: "10.1016/s0140-6736(20)30183-5",
    pages: "497-506",
  });
  expect(Object.fromEntries(requests[0].params)).toMatchObject({
    search: "is covid severe",
    filter: "from_publication_date:2020-01-01",
  });
});

sharedTest("the newer form of reply is read too", async () => {
  const { search } = await serve(OpenAlexTool, [{ recording: "openalex/works-search-2026.json" }]);

  expect((await search("attention", 3)).ids[0]).toBe("doi:10.1016/j.neucom.2021.03.091");
});

test("an abstract is rebuilt from its index, and a retraction is kept", async () => {
  const index = { beat: [1], the: [2], The: [0], drum: [3, 5], and: [4] };
  const work = { id: "https://openalex.org/W1", title: "T", is_retracted: true, abstract_inverted_index: index };
  const { search } = await serve(OpenAlexTool, [page(work)]);

  expect((await search("drum")).evidence).toMatchObject([
    { id: "openalex:W1", content: "The beat the drum and drum", retracted: true },
  ]);
});

test.each([
  ["references", "cited_by:W7"],
  ["citing", "cites:W7"],
])("%s are found from a DOI", async (direction, filter) => {
  const { tool, requests } = await serve(OpenAlexTool, [
    { json: { id: "https://openalex.org/W7" } },
    page({ id: "W8", title: "Linked" }),
  ]);
  const papers = [paper("a", "A", "", { citation: { doi: "10.1/a#b" } })];

  const found = await tool.fetchCitations({ papers, direction, maxResults: 5, about: "" });

  expect([requests[0].path, requests[1].params.get("filter"), found[0].id]).toEqual([
    "/works/doi:10.1%2Fa%23b",
    filter,
    "openalex:W8",
  ]);
});

test("a 429 with budget left is tried again", async () => {
  const { search } = await serve(OpenAlexTool, [
    { status: 429, json: { message: "Slow down" } },
    page({ id: "W1", title: "T" }),
  ]);

  expect((await search("aspirin")).ids).toEqual(["openalex:W1"]);
});

test("a spent budget costs a run one request and one warning, and the key is never shown", async () => {
  const key = "secret-openalex-key";
  const server = await startStandIn([
    { status: 429, headers: { "retry-after": "20" }, json: { message: `Insufficient budget for ${key}` } },
  ]);
  onTestFinished(server.close);
  const { app, home } = await openApp({ env: { OPENALEX_BASE_URL: server.url, OPENALEX_API_KEY: key } });

  const run = await app.research(QUESTION, { sources: ["openalex", "pubmed"] });

  expect(run.report.answer).toBe("yes");
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${key}`]);
  expect(run.warnings.filter((warning) => /OpenAlex was skipped: its daily budget/.test(warning))).toHaveLength(1);
  expect(JSON.stringify(run) + storedText(home)).not.toContain(key);
});
