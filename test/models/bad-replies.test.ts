import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { expect, test } from "vitest";
import { z } from "zod";
import { ConfigurationError, JudgeError } from "../../src/domain/errors.js";
import { createModels } from "../../src/models/create-model.js";
import { findModel, obtainModel } from "../../src/models/embeddings/model-files.js";
import { OpenAiEmbeddings } from "../../src/models/embeddings/openai.js";
import { badReplies } from "../support/bad-replies.js";
import { startStandIn } from "../support/stand-in.js";

const patience = ({ fault }) => (["stalled", "silent"].includes(fault) ? 300 : 30_000);

/** What `call` gives for the good body. Each bad reply must end in an error of the class, which shows no key. */
async function expectFailures(good, wrong, errorClass, call, serve = (reply) => [reply]) {
  async function outcomeOf(reply) {
    const server = await startStandIn(serve(reply));
    return call(server.url, patience(reply))
      .catch((error) => error)
      .finally(server.close);
  }
  const body = typeof good === "string" ? good : JSON.stringify(good);
  const sound = await outcomeOf({ body });
  const shapes = wrong.map((json) => [JSON.stringify(json), { json }]);
  const faults = Object.entries({ ...badReplies(body), ...Object.fromEntries(shapes) });
  const outcomes = await Promise.all(faults.map(async ([fault, reply]) => [fault, await outcomeOf(reply)]));
  expect(outcomes.filter(([, outcome]) => !(outcome instanceof errorClass))).toEqual([]);
  expect(inspect(outcomes)).not.toContain("SECRET");
  return { sound, failures: Object.fromEntries(outcomes) };
}

const chat = (message) => ({ choices: [{ index: 0, message: { role: "assistant", ...message } }] });
const CHAT = [chat({ content: '{"ok":true}' }), [{ choices: [] }, chat({ content: null }), chat({ content: "{}" })]];
const message = (...content) => ({ type: "message", content, usage: { input_tokens: 1, output_tokens: 1 } });

test.concurrent.for([
  ["openai", ...CHAT],
  ["openai-compatible", ...CHAT],
  ["anthropic", message({ type: "text", text: '{"ok":true}' }), [message(), { type: "error", error: {} }]],
])("a bad reply from %s is a failed call", async ([provider, good, wrong]) => {
  const request = {
    name: "check",
    system: "",
    prompt: "Go",
    schema: z.object({ ok: z.boolean() }),
    maxOutputTokens: 9,
  };
  const { sound, failures } = await expectFailures(good, wrong, JudgeError, (baseUrl, timeoutMs) => {
    const models = provider === "anthropic" ? undefined : ["test"];
    return createModels({ provider, baseUrl, timeoutMs, models, apiKey: "SECRET" })[0].generate(request);
  });
  expect(sound).toEqual({ ok: true });
  const { silence, "a stalled reply": stalled, ...answered } = failures;
  for (const { message } of [silence, stalled]) expect(message).toContain("gave no answer");
  for (const { message } of Object.values(answered)) expect(message).not.toMatch(/gave no answer|Could not reach/);
});

test.concurrent("the embeddings API's vectors are put in order, and a bad reply gives none", async () => {
  const reply = (...rows) => ({ data: rows.map(([index, ...embedding]) => ({ index, embedding })) });
  const wrong = [reply(), reply([0, 1, 0]), reply([0], [1]), reply([0, 1, 0], [1, 1]), reply([0, 1, 0], [0, 0, 1])];
  const { sound } = await expectFailures(reply([1, 0, 2], [0, 3, 0]), wrong, ConfigurationError, (baseUrl, timeoutMs) =>
    new OpenAiEmbeddings({ model: "test", apiKey: "SECRET", baseUrl, timeoutMs }).embed(["heart", "lung"]),
  );
  expect(sound.map((vector) => [...vector].join())).toEqual(["1,0", "0,1"]);
});

const FILES = { "tokenizer.json": '{"model":{"type":"WordPiece"}}', "tokenizer_config.json": "{}", ".onnx": "\b\b:" };

test.concurrent.for(["tokenizer.json", ".onnx"])(
  "a bad reply for %s is never kept as the model",
  async (name, { onTestFinished }) => {
    const scratch = mkdtempSync(join(tmpdir(), "deepcritical-test-"));
    onTestFinished(() => rmSync(scratch, { recursive: true }));
    const sources = [];
    // Only the runtime can tell weights that end early or run on, and it says to remove them.
    const isBeyondUs = ({ body, fault }) => name === ".onnx" && (fault === "endless" || (!fault && body === "\b"));
    const serve =
      (reply) =>
      ({ path }) => {
        const file = Object.keys(FILES).find((ending) => path.endsWith(ending));
        return file !== name ? { body: FILES[file] } : isBeyondUs(reply) ? { status: 503 } : reply;
      };
    const fetchModel = (hubUrl, stallMs) => {
      sources.push({ model: "test", modelDir: mkdtempSync(join(scratch, "models-")), hubUrl, stallMs });
      return obtainModel(sources.at(-1), {});
    };

    const { sound } = await expectFailures(FILES[name], [], ConfigurationError, fetchModel, serve);

    expect(sources.flatMap((source) => findModel(source) ?? [])).toEqual([sound]);
    expect(readdirSync(scratch, { recursive: true }).filter((path) => path.endsWith(".part"))).toEqual([]);
  },
);
