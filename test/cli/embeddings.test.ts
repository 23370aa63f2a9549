import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createWorkspace, QUESTION, REPORT_SOCKETS, storedText } from "../support/cli.js";
import { startEmbeddingsApi, startHub, writeTinyModel } from "../support/tiny-model.js";

// Each test starts the program many times.
vi.setConfig({ testTimeout: 180_000 });

const PAPERS = [
  { id: "old", title: "Aspirin after myocardial infarction", year: 1995 },
  { id: "new", title: "Statins after myocardial infarction", year: 2020 },
  { id: "kidney", title: "Diuretics in renal failure", year: 2020 },
  { id: "migraine", title: "Sumatriptan is effective for acute migraine", year: 2010 },
];

async function setUp(papers = PAPERS) {
  const workspace = await createWorkspace();
  const hub = await startHub();
  const models = join(workspace.folder, "models");
  const env = { EMBEDDING_PROVIDER: "local", DEEPCRITICAL_MODEL_DIR: models, HF_ENDPOINT: hub.url };
  workspace.write("papers.jsonl", papers.map((row) => JSON.stringify(row)).join("\n"));
  const run = (args, more = {}) => workspace.run(args, { ...env, ...more });
  async function search(args, more = {}) {
    const { json, stderr } = await run(["library", "search", ...args, "--json"], more);
    return { ids: json().map(({ citation }) => citation.recordId), stderr };
  }
  return { ...workspace, hub, models, run, search, importAll: (more) => run(IMPORT, more) };
}
const IMPORT = ["library", "import", "papers.jsonl"];

test("the model is fetched once, with progress, and finds papers by meaning within the years asked for", async () => {
  const { run, hub, importAll, search } = await setUp();
  await run(["library", "list"]);
  expect(hub.paths).toEqual([]);

  const { status, stderr } = await importAll();

  expect(status).toBe(0);
  expect(stderr).toMatch(/Downloading the embedding model.*Embedding: 0 of 4 records/s);
  const fetched = hub.paths.length;
  expect((await search(["heart attack"])).ids.sort()).toEqual(["new", "old"]);
  expect((await search(["heart attack", "--since", "2000"])).ids).toEqual(["new"]);
  expect((await search(["heart attack", "--until", "2000"])).ids).toEqual(["old"]);
  expect((await search(['"statins" (heart [attack'])).ids).toEqual(["new", "old"]);
  expect((await search(["heart attack", "--keyword"])).ids).toEqual([]);
  expect((await importAll()).stderr).not.toMatch(/Downloading|Embedding/);
  expect(hub.paths).toHaveLength(fetched);
});

test.each(["down", "cut-off"])("a hub that is %s is named once, keywords go on, and doctor mends it", async (fault) => {
  const { run, hub, models, importAll, search } = await setUp();
  hub.fault = fault;

  const [first, second] = [await importAll(), await importAll()];

  expect([first.status, second.status]).toEqual([0, 0]);
  expect((first.stderr + second.stderr).match(/could not be fetched.*Going on with keywords/g)).toHaveLength(1);
  expect(readdirSync(models, { recursive: true }).filter((name) => /\.onnx/.test(name))).toEqual([]);
  expect(await search(["aspirin"])).toEqual({ ids: ["old"], stderr: "" });

  hub.fault = undefined;
  expect((await run(["doctor"])).stdout).toMatch(/ok +embeddings +Xenova\/all-MiniLM-L6-v2/);
  expect((await search(["kidney"])).stderr).toMatch(/not yet embedded.*: 4\./);
  await importAll();
  expect(await search(["kidney"])).toEqual({ ids: ["kidney"], stderr: "" });
});

test("--offline neither downloads a model nor calls the API", async () => {
  const { run, models, importAll } = await setUp();
  const api = await startEmbeddingsApi();
  await importAll();
  rmSync(models, { recursive: true });
  const local = await run(["research", QUESTION, "--offline"], REPORT_SOCKETS);
  await importAll(api.env);
  const remote = await run(["research", QUESTION, "--offline"], { ...api.env, ...REPORT_SOCKETS });

  for (const { status, stderr } of [local, remote]) {
    expect(status).toBe(0);
    expect(stderr).not.toContain("socket opened");
  }
  expect(existsSync(models)).toBe(false);
});

test("a model put in the folder by hand is used, and a changed or damaged one is noticed", async () => {
  const { hub, models, importAll, search } = await setUp();
  writeTinyModel(models);
  await importAll();
  writeTinyModel(models, "retrained");

  expect(await search(["kidney"])).toEqual({ ids: [], stderr: expect.stringMatching(/the model is now/) });
  expect((await importAll()).stderr).toMatch(/The model has changed/);
  expect(await search(["kidney"])).toEqual({ ids: ["kidney"], stderr: "" });

  writeFileSync(join(models, "onnx/model.onnx"), "not a model");
  expect(await search(["renal"])).toEqual({ ids: ["kidney"], stderr: expect.stringMatching(/cannot be run/) });
  expect(hub.paths).toEqual([]);
});

test("keywords work while records are embedded, and an interrupted embedding carries on", async () => {
  const papers = Array.from({ length: 100 }, (_, n) => ({ id: `${n}`, pmid: `${n + 1}`, title: `Renal cohort ${n}` }));
  const { start, importAll, search, home } = await setUp(papers);
  const api = await startEmbeddingsApi((turn) => (turn === 2 ? { fault: "silent" } : undefined));
  const { child, finished } = start(IMPORT, api.env);
  await vi.waitUntil(() => api.requests.length === 2, 40_000);
  expect((await search(["cohort 99", "--keyword", "--max", "1"])).ids).toEqual(["99"]);

  child.kill("SIGINT");

  expect((await finished).status).toBe(130);
  const [saved, cutShort] = api.requests.map(({ body }) => JSON.parse(body).input);
  const partly = await search(["kidney", "--max", "100"], api.env);
  expect(partly.ids).toHaveLength(saved.length);
  expect(partly.stderr).toContain(`keywords alone: ${cutShort.length}.`);
  await importAll(api.env);
  expect(JSON.parse(api.requests.at(-1).body)).toMatchObject({ input: cutShort, model: "text-embedding-3-small" });
  expect((await search(["kidney", "--max", "100"], api.env)).ids).toHaveLength(100);
  expect(api.requests[0]).toMatchObject({ path: "/v1/embeddings", headers: { authorization: "Bearer sk-hush-embed" } });
  expect(storedText(home)).not.toContain("hush");
});

test("an API that refuses the key costs no record, and the key is not shown", async () => {
  const { importAll, search } = await setUp();
  const api = await startEmbeddingsApi(() => ({ status: 401, json: { error: { message: "Bad key sk-hush***" } } }));

  const { status, stderr } = await importAll(api.env);

  expect([status, api.requests.length]).toEqual([0, 1]);
  expect(stderr).toMatch(/the key was refused.*Going on with keywords/);
  expect(stderr).not.toContain("hush");
  expect((await search(["aspirin"], api.env)).ids).toEqual(["old"]);
});
