import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  BuiltinJudgeHandler,
  ClinicalTrialsTool,
  ConfigurationError,
  createDeepCritical,
  EuropePmcTool,
  HFInferenceJudgeHandler,
  MockJudgeHandler,
  ModelJudgeHandler,
  PubMedTool,
  renderMarkdown,
  verifyClaim,
} from "../../src/index.js";
import { createWorkspace, PAPERS, QUESTION } from "../support/cli.js";
import { paper } from "../support/evidence.js";
import { assessmentReply, startModelServer } from "../support/model-server.js";

const EVIDENCE = PAPERS.map(({ pmid, title, abstract }) => paper(`own:${pmid}`, title, abstract));
const ownTool = (name = "mine", evidence = EVIDENCE) => ({ name, search: async () => evidence });

async function setUp(options = {}, env = {}) {
  const workspace = await createWorkspace();
  // Named here, so that a developer's .env cannot bring in a real model.
  const settings = { LLM_PROVIDER: "none", LLM_MODEL: "", HF_TOKEN: "", ...workspace.services.env, ...env };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  const app = createDeepCritical({ home: workspace.home, ...options });
  onTestFinished(async () => {
    await app.close();
    vi.unstubAllEnvs();
  });
  return { app, ...workspace };
}

test("a user's own tool and judge replace the sources and the model", async () => {
  const server = await startModelServer({});
  const judge = new MockJudgeHandler({ answer: "yes", judge: "my-judge" });
  const { app, services } = await setUp({ tools: [ownTool()], judge }, server.env);
  const events = [];

  const run = await app.research(QUESTION, { onEvent: ({ type }) => events.push(type) });

  expect(run).toMatchObject({ status: "complete", assessment: { judge: "my-judge" }, report: { answer: "yes" } });
  expect(run.report.claims.length).toBeGreaterThan(0);
  for (const claim of run.report.claims) expect(verifyClaim(claim, run.evidence).verified).toBe(true);
  expect(renderMarkdown(run)).toContain(run.report.claims[0].support[0].quote.slice(0, 30));
  expect([events[0], events.at(-1)]).toEqual(["started", "complete"]);
  expect([services.requests, server.calls]).toEqual([[], []]);
  expect(await app.runs.get(run.id)).toEqual(run);
});

test("built-in sources can be named beside a user's own", async () => {
  const { app } = await setUp({ tools: [ownTool(), ownTool("other")] });
  const { searches } = await app.search("sumatriptan", { sources: ["mine", "EuropePMC"] });
  expect(searches.map(({ source }) => source)).toEqual(["mine", "europepmc"]);
  await expect(app.search("sumatriptan", { sources: ["nope"] })).rejects.toThrow(/"nope".*mine, other, pubmed/);
});

test("two runs at once share no evidence and no events", async () => {
  const tools = [ownTool("first", EVIDENCE.slice(0, 2)), ownTool("second", EVIDENCE.slice(2))];
  const { app } = await setUp({ tools });
  const seen = { first: new Set(), second: new Set() };

  const [first, second] = await Promise.all(
    tools.map(({ name }) => app.research(QUESTION, { sources: [name], onEvent: ({ runId }) => seen[name].add(runId) })),
  );

  const ids = (evidence) => evidence.map(({ id }) => id).sort();
  expect([ids(first.evidence), ids(second.evidence)]).toEqual([ids(EVIDENCE.slice(0, 2)), ids(EVIDENCE.slice(2))]);
  expect(seen).toEqual({ first: new Set([first.id]), second: new Set([second.id]) });
  expect(await app.runs.list()).toHaveLength(2);
});

test("closing the app saves a run under way as interrupted", async () => {
  const stuck = {
    name: "stuck",
    search: vi.fn((_query, _max, { signal }) => {
      return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    }),
  };
  const { app, home } = await setUp({ tools: [stuck] });
  const running = app.research(QUESTION);
  await vi.waitUntil(() => stuck.search.mock.calls.length > 0, 20_000);

  await app.close();

  expect((await running).status).toBe("interrupted");
  await expect(app.runs.list()).rejects.toThrow(/closed/);
  const reopened = createDeepCritical({ home });
  expect(await reopened.runs.list()).toMatchObject([{ status: "interrupted" }]);
  await reopened.close();
});

test("imported papers can be searched, and join the default sources", async () => {
  const { app, folder } = await setUp();
  const sourcesOf = async () => (await app.search("sumatriptan")).searches.map(({ source }) => source);
  expect(await sourcesOf()).toEqual(["pubmed", "europepmc", "clinicaltrials"]);
  const file = join(folder, "papers.jsonl");
  writeFileSync(file, PAPERS.map((row) => JSON.stringify(row)).join("\n"));

  await app.library.import([file]);

  expect(await app.library.search("intranasal", { maxResults: 1 })).toMatchObject([{ id: "pmid:90000003" }]);
  expect(await sourcesOf()).toEqual(["pubmed", "europepmc", "clinicaltrials", "library"]);
});

test("bad input is refused before anything is stored", async () => {
  const { app, home } = await setUp();
  await expect(app.research(" ")).rejects.toThrow(ConfigurationError);
  await expect(app.research(QUESTION, { judge: "oracle" })).rejects.toThrow(/Unknown judge/);
  await expect(app.research(QUESTION, { sources: [] })).rejects.toThrow(/at least one source/);
  expect(() => createDeepCritical({ home, tools: [ownTool(), ownTool()] })).toThrow(/Two tools are named "mine"/);
  expect(() => createDeepCritical({ home, judge: "builtin" })).toThrow(/assess/);
  expect(existsSync(home)).toBe(false);
});

test("the exported tools and judges take their defaults from the settings, and show no key", async () => {
  const server = await startModelServer({ assessment: assessmentReply() });
  const keys = { NCBI_API_KEY: "ncbi-secret", HF_TOKEN: "hf-secret" };
  const { app, services } = await setUp({}, { ...server.env, LLM_PROVIDER: "huggingface", ...keys });
  const tools = [new PubMedTool(), new EuropePmcTool(), new ClinicalTrialsTool()];
  const judges = [new ModelJudgeHandler(), new HFInferenceJudgeHandler(), new BuiltinJudgeHandler()];

  const found = await Promise.all(tools.map((tool) => tool.search("sumatriptan")));
  const assessments = await Promise.all(judges.map((judge) => judge.assess(QUESTION, EVIDENCE)));

  expect(found.map(({ length }) => length)).toEqual([4, 4, 0]);
  expect(services.requests.find(({ service }) => service === "pubmed").params.get("api_key")).toBe("ncbi-secret");
  expect(assessments.map(({ judge }) => judge)).toEqual(["test-model", "test-model", "builtin"]);
  expect(inspect([app, tools, judges], { depth: null })).not.toContain("secret");
});

test("a model judge with nothing set says what to set", async () => {
  await setUp();
  expect(() => new ModelJudgeHandler()).toThrow(/OPENAI_API_KEY/);
  expect(() => new HFInferenceJudgeHandler()).toThrow(/HF_TOKEN/);
});
