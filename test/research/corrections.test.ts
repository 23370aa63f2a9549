import { expect, test } from "vitest";
import { PAPERS } from "../support/cli.js";
import { startModelServer } from "../support/model-server.js";
import { neverSatisfied, openApp, PLAN, POSITIVE, pmidsOf, QUESTION, toolGiving } from "./setup.js";

const OTHER = { pmid: "777", title: "Zolmitriptan for cluster headache", abstract: "It helped.", year: 1999 };
const openPubmed = (env = {}) => openApp({ papers: [...PAPERS, OTHER], env: { NCBI_API_KEY: "a-faster-key", ...env } });
const sources = ["pubmed"];

test("a user's query is sent as typed, and reviews and trials are still sought", async () => {
  const { app, services } = await openPubmed();
  const query = "zolmitriptan[tiab] AND (cluster OR clustre)";
  const run = await app.research(QUESTION, { sources, query });
  expect(services.requests.map(({ params }) => params.get("term"))).toContain(query);
  expect([...new Set(run.searches.map(({ purpose }) => purpose))]).toEqual(["user", "reviews", "trials"]);
  expect(pmidsOf(run)).toContain("777");
  expect(run.warnings).toEqual([expect.stringContaining('could not find "clustre"')]);
});

test("a query that has no PubMed to go to is said not to have run", async () => {
  const { app } = await openApp({ tools: [toolGiving(POSITIVE)] });
  expect((await app.research(QUESTION, { query: "x" })).warnings).toEqual([expect.stringContaining("was not run")]);
});

test("the first year goes to the source, and holds for a tool that ignores it", async () => {
  const tool = toolGiving(POSITIVE);
  const { app } = await openApp({ tools: [tool] });
  const run = await app.research(QUESTION, { since: 2016 });
  expect(pmidsOf(run)).toEqual(["90000003", "90000004"]);
  expect(new Set(tool.search.mock.calls.map(([, , { since }]) => since))).toEqual(new Set([2016]));
  expect(run.report.limits.join()).toContain("before 2016");
});

test("an included paper is read first, whatever its year, and one that cannot be had is named", async () => {
  const { app } = await openPubmed();
  const run = await app.research(QUESTION, { sources, since: 2016, include: ["777", "888"] });
  expect([run.evidence[0].id, pmidsOf(run)]).toEqual(["pmid:777", ["777", "90000003", "90000004"]]);
  expect(run.warnings.join()).toContain("No source returned PMID 888");
});

test("an excluded paper reaches neither the model nor the report", async () => {
  const server = await startModelServer({});
  const { app } = await openApp({ tools: [toolGiving(POSITIVE)], env: server.env });
  const run = await app.research(QUESTION, { exclude: ["90000002"] });
  expect(pmidsOf(run)).toEqual(["90000001", "90000003", "90000004"]);
  const prompts = server.calls.map(({ prompt }) => prompt).join();
  expect(prompts).toContain("intranasal");
  expect(prompts + JSON.stringify(run.report)).not.toContain("subcutaneous");
});

test("an excluded paper stays out when a later round finds it under its DOI alone", async () => {
  const [unwanted, ...others] = POSITIVE;
  const withDoi = { ...unwanted, citation: { ...unwanted.citation, doi: "10.1/a" } };
  const doiOnly = { ...withDoi, id: "doi:10.1/a", citation: { ...withDoi.citation, pmid: undefined } };
  const tool = toolGiving((query) => (query.includes("dose") ? [doiOnly] : [withDoi, ...others]));
  const { app } = await openApp({ tools: [tool], judge: neverSatisfied() });
  const run = await app.research(QUESTION, { exclude: ["90000001"] });
  expect(run.searches.some(({ query }) => query.includes("dose"))).toBe(true);
  expect(run.evidence.map(({ id }) => id).sort()).toEqual(others.map(({ id }) => id));
});

test("synonyms that PubMed lacks are journalled, and not warned of", async () => {
  const server = await startModelServer({
    plan: { ...PLAN, intervention: ["sumatriptan", "Imigran", "Imitrex tablets"] },
  });
  const { app, journalOf } = await openPubmed(server.env);
  const run = await app.research(QUESTION, { sources });
  expect(run.evidence).toHaveLength(4);
  expect(run.warnings.join()).not.toContain("could not find");
  expect(JSON.stringify(await journalOf(run))).toMatch(/could not find[^;]*Imigran/i);
});

test("a subject that PubMed lacks is warned of, and its broad hits do not pass for matches", async () => {
  const { app } = await openPubmed();
  const run = await app.research("Is sumatripzan effective for acute migraine?", { sources });
  expect([run.evidence, run.report.answer]).toEqual([[], "insufficient"]);
  expect(run.warnings).toEqual([expect.stringMatching(/could not find.*sumatripzan.*spelling/)]);
});
