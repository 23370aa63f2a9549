import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_LOCAL_MODEL } from "../../src/app/embeddings.js";
import { parseSettings } from "../../src/app/settings.js";
import { ConfigurationError, createDeepCritical, getEmbeddingService } from "../../src/index.js";
import { findModel, obtainModel } from "../../src/models/embeddings/model-files.js";
import { similarity } from "../../src/models/embeddings/vectors.js";
import { jsonLines, libraryOf } from "../library/setup.js";
import { temporaryFolder } from "../support/cli.js";
import { testNeeding } from "../support/needs.js";
import { startHub, tinyModelFiles, writeTinyModel } from "../support/tiny-model.js";

async function serviceIn(modelDir: string) {
  const hub = await startHub();
  const settings = { EMBEDDING_PROVIDER: "local", DEEPCRITICAL_MODEL_DIR: modelDir, HF_ENDPOINT: hub.url };
  for (const [name, value] of Object.entries({ ...settings, EMBEDDING_MODEL: "" })) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { hub, service: getEmbeddingService() };
}

test("there is one service, which fetches nothing until it is used, and once for callers who come together", async () => {
  const folder = temporaryFolder();
  const { hub, service } = await serviceIn(folder);

  expect(getEmbeddingService()).toBe(service);
  expect(await service.embed([])).toEqual([]);
  expect([hub.paths, readdirSync(folder)]).toEqual([[], []]);

  await Promise.all([service.embed(["kidney"]), service.embed(["renal"])]);
  expect(hub.paths.filter((path) => path.endsWith("/model.onnx"))).toHaveLength(1);
});

test.each([
  ["the default model from the hub at a fixed commit", { model: DEFAULT_LOCAL_MODEL }, /^[\da-f]{40}$/],
  ["another model at its latest", { model: "lab/other" }, /^main$/],
  ["a mirror's copy at its latest", { model: DEFAULT_LOCAL_MODEL, hubUrl: "http://127.0.0.1" }, /^main$/],
])("it fetches %s", async (_, source, revision) => {
  const revisions = new Set();
  const fetch = async (address) => {
    const [, asked, file] = /\/resolve\/(\w+)\/(.*)/.exec(address);
    revisions.add(asked);
    const bytes = tinyModelFiles()[file];
    return new Response(bytes, { status: bytes ? 200 : 404 });
  };

  await obtainModel({ ...source, modelDir: temporaryFolder(), fetch }, {});

  expect([...revisions]).toEqual([expect.stringMatching(revision)]);
});

test("texts of any length come back in order as unit vectors, with progress", async () => {
  const { service } = await serviceIn(writeTinyModel(temporaryFolder()));
  const topics = ["heart", "renal", "migraine"];
  const texts = Array.from({ length: 90 }, (_, n) => `${topics[n % 3]} `.repeat(1 + ((n * 37) % 400)));
  const onProgress = vi.fn();

  const vectors = await service.embed(texts, { onProgress });

  for (const [n, vector] of vectors.entries()) expect(vector[n % 3]).toBeCloseTo(1, 3);
  expect(onProgress).toHaveBeenLastCalledWith({ done: 90, total: 90 });
});

test("turned off, the service says how to turn it on", async () => {
  const refusal = getEmbeddingService().embed(["kidney"]);
  await expect(refusal).rejects.toThrow(ConfigurationError);
  await expect(refusal).rejects.toThrow("EMBEDDING_PROVIDER");
});

const modelDir = process.env.TEST_MODEL_DIR ?? parseSettings({}).DEEPCRITICAL_MODEL_DIR;
const modelTest = testNeeding(
  findModel({ model: DEFAULT_LOCAL_MODEL, modelDir })
    ? undefined
    : `needs ${join(modelDir, DEFAULT_LOCAL_MODEL)}, which "deepcritical doctor" fetches`,
);

modelTest("the default model gives a text one meaning, whatever it is batched with", async () => {
  const { service } = await serviceIn(modelDir);

  const [alone] = await service.embed(["heart attack"]);
  const [padded, synonym, unrelated] = await service.embed([
    "heart attack",
    "myocardial infarction",
    "Crop rotation raises the yield of winter wheat on clay soils. ".repeat(9),
    "",
  ]);

  expect(alone).toHaveLength(384);
  expect(similarity(alone, padded)).toBeGreaterThan(0.97);
  expect(similarity(alone, synonym)).toBeGreaterThan(0.5);
  expect(similarity(alone, unrelated)).toBeLessThan(0.2);
});

modelTest("with the default model, lay words find a paper that shares none of them", async () => {
  await serviceIn(modelDir);
  const { write } = await libraryOf();
  const titles = ["Aspirin after myocardial infarction", "Dialysis in renal failure", "Melatonin for insomnia"];
  const app = createDeepCritical({ home: temporaryFolder() });
  onTestFinished(() => app.close());

  await app.library.import([write("papers.jsonl", jsonLines(titles.map((title) => ({ title }))))]);

  for (const [place, query] of ["heart attack", "kidney disease", "trouble sleeping"].entries()) {
    expect((await app.library.search(query))[0].citation.title).toBe(titles[place]);
    expect(await app.library.search(query, { keyword: true })).toEqual([]);
  }
});
