import { expect, test } from "vitest";
import { PubMedTool } from "../../src/index.js";
import { nct, study, trialReport } from "../support/registered-trials.js";
import { startStandIn } from "../support/stand-in.js";
import { createPaperServices } from "../support/stand-in-papers.js";
import { openApp, pmidsOf, QUESTION } from "./setup.js";

const doiOf = (pmid) => `10.5555/trial.${pmid}`;
const report = (pmid, changes = {}) => trialReport(pmid, { doi: doiOf(pmid), patients: 300 + pmid, ...changes });
const sentTo = ({ requests }, path) => requests.filter((request) => request.path.includes(path));
const askedOf = (services, path, name) => sentTo(services, path).map(({ params }) => params.get(name).split(","));

test("a run fetches each paper once, and asks the registry one query once", async () => {
  const papers = [report(1, { trialIds: [nct(1)] }), report(2), report(3)];
  const { app, services } = await openApp({ papers, trials: [study(1)] });
  const run = await app.research("Is sumatriptan effective for migraine?", { maxRounds: 1 });

  expect(askedOf(services, "efetch", "id").flat().sort()).toEqual(["1", "2", "3"]);
  expect(sentTo(services, "clinicaltrials")).toHaveLength(1);
  const returned = (source, purpose) =>
    run.searches.find((it) => it.source === source && it.purpose === purpose).returned;
  expect([returned("pubmed", "topic"), returned("pubmed", "trials"), returned("clinicaltrials", "topic")]).toEqual([
    3, 3, 1,
  ]);
  expect(run.trialCheck.trials[0].papers).toMatchObject([{ evidenceId: "pmid:1" }]);
  expect(run.usage.requests).toBe(services.requests.length);
});

test("two runs with one tool share no fetch, so the second sees today's record", async () => {
  const { app, services } = await openApp({ papers: [report(1)] });
  const tool = new PubMedTool({ baseUrl: services.env.PUBMED_BASE_URL, apiKey: "quick" });
  await app.close();
  const own = await openApp({ tools: [tool] });
  for (const _ of [1, 2]) await own.app.research(QUESTION, { maxRounds: 1 });
  expect(askedOf(services, "efetch", "id")).toEqual([["1"], ["1"]]);
});

test("a fetch that fails is not passed on to the searches that shared it, nor remembered", async ({
  onTestFinished,
}) => {
  const { pubmed } = createPaperServices([report(1), report(2)]);
  let fetches = 0;
  const server = await startStandIn((request) => (++fetches === 1 ? { status: 400 } : pubmed(request)));
  onTestFinished(server.close);
  const tool = new PubMedTool({ baseUrl: server.url, apiKey: "quick" });
  const scope = {};
  const [first, second] = await Promise.allSettled(["1", "2"].map((pmid) => tool.fetchByPmid([pmid], { scope })));

  expect(first.status).toBe("rejected");
  expect(pmidsOf({ evidence: second.value })).toEqual(["2"]);
  expect(pmidsOf({ evidence: await tool.fetchByPmid(["1"], { scope }) })).toEqual(["1"]);
  expect(askedOf(server, "efetch", "id")).toEqual([["1", "2"], ["2"], ["1"]]);
});

test("retractions are looked up for the first papers and for those found late, each once", async () => {
  // Only the registration's list of references leads to this paper.
  const late = report(2, { title: "Sumatriptan for attacks", patients: 300 });
  late.abstract = late.abstract.replaceAll("acute migraine", "attacks");
  const { app, services } = await openApp({
    papers: [report(1), late, report(3)],
    trials: [study(1, { references: { 2: "RESULT" } })],
    works: [1, 2, 3].map((pmid) => ({ DOI: doiOf(pmid), "updated-by": pmid < 3 ? [{ type: "retraction" }] : [] })),
  });
  const run = await app.research(QUESTION, { maxRounds: 1 });

  const asked = (...pmids) => pmids.map((pmid) => `doi:${doiOf(pmid)}`);
  expect(askedOf(services, "crossref", "filter")).toEqual([asked(1, 3), asked(2)]);
  expect(run.report.retracted.toSorted()).toEqual(["pmid:1", "pmid:2"]);
  expect(run.retractionCheck.checked).toHaveLength(3);
  expect((await app.runs.replay(run.id)).verdict).toBe("confirmed");
});

test("a run that was stored without the early look-up keeps its journal's keys", async () => {
  const { app, journalOf } = await openApp({ papers: [report(1)] });
  const prepared = await app.queueing.prepare(QUESTION, { sources: ["europepmc"], maxRounds: 1 });
  delete prepared.run.setup.earlyNotices;
  const run = await prepared.conduct();

  const notices = (await journalOf(run)).filter(({ kind }) => kind === "notices");
  expect(notices.map(({ key }) => key)).toEqual([expect.stringMatching(/^run\/notices\//)]);
  expect((await app.runs.replay(run.id)).verdict).toBe("confirmed");
});
