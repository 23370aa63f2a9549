import { inspect } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { ConfigurationError, JudgeError, ModelRefusedError } from "../../src/domain/errors.js";
import { checkModel } from "../../src/models/check-model.js";
import { createModels } from "../../src/models/create-model.js";
import { firstAnswer } from "../../src/models/first-answer.js";
import { httpReply, silence, startModelServer } from "../support/model-server.js";
import { sharedTest } from "../support/needs.js";
import { readSharedText } from "../support/shared-data.js";

const KEY = "made-up-key-123";
const request = {
  name: "check",
  system: "Test.",
  prompt: "Go.",
  schema: z.object({ ok: z.boolean() }),
  maxOutputTokens: 50,
};

async function setUp(replies, config = {}) {
  const server = await startModelServer({ check: replies });
  const [model] = server.models({ apiKey: KEY, ...config });
  const usage = [];
  const ask = (signal?: AbortSignal) => model.generate(request, { signal, onUsage: (used) => usage.push(used) });
  return { ...server, model, usage, ask };
}

describe.each(["openai", "anthropic", "huggingface", "ollama", "openai-compatible"])("%s", (provider) => {
  const config = { provider, models: provider === "openai-compatible" ? ["local"] : undefined };

  test("asks for the schema, spells it out, sends the key and reports usage", async () => {
    const { ask, calls, usage } = await setUp({ ok: true }, config);
    expect(await ask()).toEqual({ ok: true });
    expect(calls[0].schema).toMatchObject({ required: ["ok"], additionalProperties: false });
    expect(calls[0].system).toContain('{"ok": boolean}');
    expect(calls[0].headers.authorization ?? calls[0].headers["x-api-key"]).toContain(KEY);
    expect(usage).toEqual([{ inputTokens: 100, outputTokens: 20 }]);
  });

  test.for([401, 402, 403])("HTTP %i is a refusal, is not retried, and shows neither key nor body", async (status) => {
    const { ask, calls, model } = await setUp(httpReply(status, { error: { message: `Echo ${KEY}` } }), config);
    const error = await ask().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ModelRefusedError);
    expect(error.message).toMatch(/_KEY|HF_TOKEN/);
    expect(inspect([error, model], { depth: 9 })).not.toMatch(/Echo|made-up-key/);
    expect(calls).toHaveLength(1);
  });

  test("a server that fails gets three attempts", async () => {
    const { ask, calls } = await setUp([httpReply(503), httpReply(429), httpReply(500, `Echo ${KEY}`)], config);
    await expect(ask()).rejects.toThrow(/^127\.0\.0\.1:\d+ failed \(HTTP 500\)\. Try again later\.$/);
    expect(calls).toHaveLength(3);
  });
});

test("the environment supplies neither an address nor a key", async () => {
  const other = await startModelServer({});
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const prefix of ["OPENAI", "ANTHROPIC"]) {
    vi.stubEnv(`${prefix}_BASE_URL`, other.url);
    vi.stubEnv(`${prefix}_API_KEY`, KEY);
  }
  const addresses = [];
  // Sends nothing: it notes where the call was bound.
  const fetch = async (url, init) => {
    addresses.push([String(url), new Headers(init.headers).get("authorization")]);
    return new Response("{}", { status: 401 });
  };
  await checkModel({ provider: "ollama", fetch });
  await checkModel({ provider: "openai", apiKey: "given", fetch });
  await checkModel({ provider: "anthropic", apiKey: "given", fetch });
  expect(addresses).toEqual([
    ["http://localhost:11434/v1/chat/completions", null],
    ["https://api.openai.com/v1/chat/completions", "Bearer given"],
    ["https://api.anthropic.com/v1/messages", null],
  ]);
  expect(() => createModels({ provider: "openai" })).toThrow(/OPENAI_API_KEY/);
});

test("a redirect is not followed", async () => {
  const other = await startModelServer({ check: { ok: true } });
  const { ask } = await setUp(httpReply(307, "", { location: `${other.url}/messages` }), { provider: "anthropic" });
  await expect(ask()).rejects.toThrow(/redirected/);
  expect(other.calls).toEqual([]);
});

test("the SDK's warnings are not printed", async () => {
  const printers = (["info", "log", "warn"] as const).map((level) => vi.spyOn(console, level));
  onTestFinished(() => void vi.restoreAllMocks());
  // An output limit above this model's own makes the SDK warn.
  const { model } = await setUp({ ok: true }, { provider: "anthropic", models: ["claude-sonnet-4-0"] });
  await model.generate({ ...request, maxOutputTokens: 500_000 });
  expect(printers.flatMap((printer) => printer.mock.calls)).toEqual([]);
});

test.for([
  '```json\n{"ok": true}\n```',
  'Here you are: {"ok": true} Anything else?',
  '<think>Perhaps {"ok": false}.</think>\n```\n{"ok": true}\n```',
  'Perhaps {"ok": false}.</think>{"ok": true}',
  '{"ok": true, "note": "</think>"}',
])("reads %j", async (text) => {
  expect(await (await setUp(text)).ask()).toEqual({ ok: true });
});

test.for(["", "NOT SUPPORTED", '<think>Perhaps {"ok": true}', '{"ok": "yes"}', '{"ok": tr'])(
  "refuses %j, and still counts its tokens",
  async (text) => {
    const { ask, usage } = await setUp(text);
    await expect(ask()).rejects.toThrow(JudgeError);
    expect(usage).toHaveLength(1);
  },
);

for (const [recording, message, outputTokens] of [
  ["chat-think-tags", /no JSON/, 197],
  ["chat-finish-length", /cut off/, 100],
  ["chat-tool-call", /no JSON/, 29],
] as const) {
  sharedTest(`the recording ${recording} holds no answer`, async () => {
    const reply = httpReply(200, readSharedText(`recordings/huggingface/${recording}.json`));
    const { ask, usage } = await setUp(reply, { provider: "huggingface" });
    await expect(ask()).rejects.toThrow(message);
    expect(usage).toMatchObject([{ outputTokens }]);
  });
}

test("usage is estimated when the server gives none", async () => {
  const { ask, usage } = await setUp(httpReply(200, { choices: [{ message: { content: '{"ok": true}' } }] }));
  await ask();
  expect(usage[0].inputTokens).toBeGreaterThan(20);
  expect(usage[0].outputTokens).toBeGreaterThan(2);
});

test.for([
  [429, { error: { code: "insufficient_quota" } }, /no credit/],
  [400, { error: { type: "exceed_context_size_error" } }, /LLM_PROMPT_TOKENS/],
  [404, {}, /LLM_MODEL/],
  [200, "<html>Sign in</html>", /LLM_BASE_URL/],
] as const)("HTTP %i %j names its fix after one attempt", async ([status, body, message]) => {
  const { ask, calls } = await setUp(httpReply(status, body));
  await expect(ask()).rejects.toThrow(message);
  expect(calls).toHaveLength(1);
});

test("a silent server times out", async () => {
  await expect((await setUp(silence, { timeoutMs: 50 })).ask()).rejects.toThrow(/no answer within 0.05 seconds/);
});

test("an abort throws its own reason, and the next model is not asked", async () => {
  let controller = new AbortController();
  const abort = () => {
    controller.abort(new Error("stopped"));
    return silence();
  };
  const { ask, models, calls } = await setUp(abort);
  await expect(ask(controller.signal)).rejects.toThrow("stopped");

  controller = new AbortController();
  const answer = await firstAnswer(models({ models: ["a", "b"] }), () => request, { signal: controller.signal });
  expect(answer).toEqual({ output: undefined, model: undefined, fallbacks: [] });
  expect(calls.map(({ model }) => model)).toEqual(["test-model", "a"]);
});

test("Ollama's address works without its /v1", async () => {
  const { url, calls, models } = await setUp({ ok: true });
  await models({ provider: "ollama", baseUrl: url.replace("v1", "") })[0].generate(request);
  expect(calls[0].path).toBe("/v1/chat/completions");
});

test.for([
  [{ provider: "gemini" }, /LLM_PROVIDER/],
  [{ provider: "huggingface", apiKey: " " }, /HF_TOKEN/],
  [{ provider: "anthropic", apiKey: `${KEY}\nx` }, /ANTHROPIC_API_KEY/],
  [{ provider: "openai-compatible", models: ["m"] }, /LLM_BASE_URL/],
  [{ provider: "openai-compatible", baseUrl: "http://127.0.0.1/v1" }, /LLM_MODEL/],
  [{ provider: "ollama", baseUrl: "localhost:11434" }, /LLM_BASE_URL/],
  [{ provider: "ollama", baseUrl: `http://me:${KEY}@127.0.0.1/v1` }, /LLM_API_KEY/],
  [{ provider: "ollama", promptTokens: 10 }, /LLM_PROMPT_TOKENS/],
])("%j names the setting to change", ([config, setting]) => {
  expect(() => createModels(config)).toThrow(ConfigurationError);
  expect(() => createModels(config)).toThrow(setting);
  expect(() => createModels(config)).not.toThrow(KEY);
});

test("the check says which model answers, or what to set", async () => {
  const { config } = await setUp(({ model }) => (model === "good" ? { ok: true } : httpReply(401)));
  expect(await checkModel({ ...config, models: ["good"] })).toEqual({ ok: true, detail: "good answers." });
  expect(await checkModel(config)).toEqual({ ok: false, detail: expect.stringContaining("LLM_API_KEY") });
  expect(await checkModel({ provider: "openai" })).toEqual({
    ok: false,
    detail: expect.stringContaining("OPENAI_API_KEY"),
  });
});
