import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { MockJudgeHandler, renderMarkdown } from "../../src/index.js";
import { picks, startTeamServer } from "../agents/setup.js";
import { openApp, PLAN, POSITIVE, toolGiving, wantsMore } from "../research/setup.js";
import { fileOf, forged, SEPSIS_QUESTION, VELOSTATIN } from "../runs/bundle-setup.js";
import { createWorkspace, PAPERS, QUESTION, REPORT_SOCKETS } from "../support/cli.js";
import { assessmentReply, callTools, startModelServer } from "../support/model-server.js";
import { startOpenTargets } from "../support/open-targets-stand-in.js";
import { study } from "../support/registered-trials.js";
import { serveIn } from "../support/server.js";

const SENTENCE = "Given by the oral route, sumatriptan is effective for acute migraine.";
const SUPPORT = { evidenceId: `pmid:${PAPERS[0].pmid}`, quote: SENTENCE };
const DRAFT = { claims: [{ text: SENTENCE, support: [SUPPORT], stance: "yes", theme: null }], summary: null };

/** Replays by id in the library, and from the bundle in a home that has nothing but settings that must not be used. */
async function expectReplay(app, run) {
  const byId = await app.runs.replay(run.id.slice(0, 8));
  expect(byId).toMatchObject({ verdict: "confirmed", quotes: { notFound: [] } });
  expect(byId.quotes.checked).toBeGreaterThan(0);

  const { body, digest } = await app.runs.bundle(run.id);
  const elsewhere = await createWorkspace();
  const model = await startModelServer({});
  const database = `postgres://someone:made-up@${new URL(model.url).host}/none`;
  const env = { ...model.env, ...REPORT_SOCKETS, LLM_API_KEY: "made-up-key", DEEPCRITICAL_DATABASE_URL: database };
  const { status, stdout, stderr } = await elsewhere.run(["runs", "replay", fileOf(body)], env);

  expect(stdout).toBe(renderMarkdown(run));
  expect(stderr).toContain(digest);
  expect(stderr).toContain(`: ${byId.quotes.checked} found in the recorded responses.\nConfirmed`);
  expect(stderr).not.toContain("socket opened");
  expect([status, existsSync(elsewhere.home)]).toEqual([0, false]);
}

test("a run with full texts, citations, a pool and a source that failed is replayed", async () => {
  const { app, services } = await openApp({ papers: VELOSTATIN });
  services.fail("clinicaltrials", 400);
  const run = await app.research(SEPSIS_QUESTION, { mode: "deep", sources: ["europepmc", "clinicaltrials"] });
  expect([run.report.analyses[0].k, Object.keys(run.fullTexts)]).toEqual([3, ["pmid:1"]]);
  expect(run.warnings.join()).toContain("ClinicalTrials.gov failed");
  await expectReplay(app, run);
});

test.each(["simple", "deep"])("a %s run with a model is replayed", async (mode) => {
  const { env } = await startModelServer({ plan: PLAN, assessment: assessmentReply(), draft: DRAFT });
  const { app } = await openApp({ env, trials: [study(1)] });
  const run = await app.research(QUESTION, { mode, sources: mode === "deep" ? ["europepmc"] : undefined });
  expect(run.assessment.judge).toContain("test-model");
  await expectReplay(app, run);
});

test("a deep run with a user's own tool and judge is replayed without them", async () => {
  const judge = new MockJudgeHandler([wantsMore(1), { sufficient: true }]);
  const { app } = await openApp({
    tools: [{ ...toolGiving(POSITIVE), toQuery: (concepts) => JSON.stringify(concepts) }],
    judge,
  });
  await expectReplay(app, await app.research(QUESTION, { mode: "deep" }));
});

test("a magentic run is replayed", async () => {
  const link = { relation: "affects", evidenceId: null, quote: null };
  const chain = { drug: "sumatriptan", target: "serotonin receptors", pathway: "vessel tone", effect: "headache" };
  const links = { drugToTarget: link, targetToPathway: link, pathwayToEffect: link };
  const { env } = await startTeamServer({
    manager: picks("searcher", "hypothesiser", "analyst", "judge", "reporter"),
    search: [callTools(["search", { query: "sumatriptan rectal" }]), "Done."],
    read_record: [callTools(["propose_hypothesis", { ...chain, ...links, refutingSearches: ["placebo"] }]), "Done."],
  });
  const { app } = await openApp({ env });
  const run = await app.research(QUESTION, { mode: "magentic", sources: ["europepmc"] });
  expect(run.report.hypotheses).toHaveLength(1);
  await expectReplay(app, run);
});

test("a repurposing run is replayed", async () => {
  const openTargets = await startOpenTargets({
    diseases: [{ id: "EFO_0000001", name: "migraine", targets: { GENE1: { genetic_association: 0.9 } } }],
    drugs: [{ name: "sumatriptan", acts: { GENE1: "AGONIST" }, stages: { migraine: "PHASE_2" } }],
  });
  onTestFinished(openTargets.close);
  const { app } = await openApp({ env: { OPENTARGETS_BASE_URL: openTargets.url } });
  const run = await app.repurpose("migraine", { sources: ["europepmc"] });
  expect(run.repurposing.basis).toBe("open-targets");
  await expectReplay(app, run);
});

test("the commands write a bundle and replay it, and the exit status tells the verdict", async () => {
  const workspace = await createWorkspace();
  const { run, folder, write, importPapers } = workspace;
  await importPapers();
  const original = (await run(["research", QUESTION, "--offline", "--json", "--out", "first.html"])).json();
  const read = (name) => readFileSync(join(folder, name), "utf8");

  const exported = await run(["runs", "export", original.id, "--out", "run.bundle.json"]);
  const text = read("run.bundle.json");
  expect(exported.stderr).toContain(JSON.parse(text).digest);
  expect((await run(["runs", "export", original.id, "--format", "bundle"])).stdout).toBe(text);
  const download = await (await serveIn(workspace)).send(`/api/runs/${original.id}/export?format=bundle`);
  expect(download.headers.get("content-disposition")).toMatch(/\.bundle\.json"$/);
  expect(await download.text()).toBe(text);

  write("cut.json", text.slice(0, -200));
  write(
    "edited.json",
    forged(text, ({ run }) => Object.assign(run.report, { certainty: "very-low", summary: "No." })),
  );
  const [same, cut, edited, overwriting] = await Promise.all([
    run(["runs", "replay", "run.bundle.json", "--json", "--out", "again.html"]),
    run(["runs", "replay", "cut.json"]),
    run(["runs", "replay", "edited.json"]),
    run(["runs", "replay", "cut.json", "--out", "./cut.json"]),
  ]);
  expect([same.status, same.json(), read("again.html")]).toEqual([0, original, read("first.html")]);
  expect(cut).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("cut off") });
  expect(edited.status).toBe(1);
  expect(edited.stderr).toMatch(
    /Not confirmed.*Answer: yes, unchanged\nCertainty: recorded very-low, rebuilt .*\n-No\./s,
  );
  expect(overwriting).toMatchObject({ status: 2, stderr: expect.stringContaining("would be lost") });
  expect((await run(["runs", "list", "--json"])).json()).toHaveLength(1);
});

test("an updated run is replayed without the version before it", async () => {
  let found = POSITIVE.slice(0, 2);
  const { app } = await openApp({ tools: [toolGiving(() => found)] });
  const first = await app.research(QUESTION);
  found = POSITIVE;
  const updated = await app.runs.update(first.id);
  await app.runs.delete(first.id);
  expect(updated.changes.added).toHaveLength(2);
  await expectReplay(app, updated);
});
