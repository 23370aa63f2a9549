import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { startStandIn } from "./stand-in.js";

/** Words of one row mean the same. Any other word means nothing. */
const TOPICS = [
  ["heart", "attack", "myocardial", "infarction"],
  ["kidney", "renal"],
  ["migraine", "headache"],
];
const SIZE = TOPICS.length + 1;
const VOCABULARY = ["[UNK]", ...TOPICS.flat()];

function wordVector(word: string) {
  const topic = TOPICS.findIndex((words) => words.includes(word));
  return Array.from({ length: SIZE }, (_, place) => (place === topic ? 1 : place === TOPICS.length ? 0.01 : 0));
}

// Protocol Buffers, as far as an ONNX file needs them.
const varint = (value: number) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))]);
const whole = (field: number, value: number) => [field * 8, ...varint(value)];
function nested(field: number, ...parts) {
  const bytes = parts.flatMap((part) => [...Buffer.from(part)]);
  return [field * 8 + 2, ...varint(bytes.length), ...bytes];
}
const [FLOAT, INT64] = [1, 7];
const port = (field: number, name: string, type: number) =>
  nested(field, nested(1, name), nested(2, nested(1, whole(1, type))));

/** The files of a real ONNX model that looks each word up in a table. Another `name` gives another checksum. */
export function tinyModelFiles(name = "tiny") {
  const table = Float32Array.from(VOCABULARY.flatMap(wordVector));
  const graph = nested(
    7,
    nested(1, nested(1, "table"), nested(1, "input_ids"), nested(2, "states"), nested(4, "Gather")),
    nested(2, name),
    nested(
      5,
      whole(1, VOCABULARY.length),
      whole(1, SIZE),
      whole(2, FLOAT),
      nested(8, "table"),
      nested(9, table.buffer),
    ),
    port(11, "input_ids", INT64),
    port(12, "states", FLOAT),
  );
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: "Lowercase" },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: null,
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(VOCABULARY.map((word, id) => [word, id])),
    },
  };
  return {
    "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
    "tokenizer_config.json": Buffer.from("{}"),
    "onnx/model.onnx": Buffer.from([...whole(1, 8), ...graph, ...nested(8, whole(2, 13))]),
  };
}

export function writeTinyModel(folder: string, name?: string) {
  for (const [path, bytes] of Object.entries(tinyModelFiles(name))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

/** A hub on 127.0.0.1 that has the tiny model under any name. Set its `fault` to "down" or "cut-off". */
export async function startHub() {
  const hub = { url: "", paths: [], fault: undefined };
  const server = createServer(({ url }, response) => {
    hub.paths.push(url);
    const bytes = tinyModelFiles()[url.split("/resolve/main/")[1]];
    if (hub.fault === "down" || !bytes) return response.writeHead(bytes ? 503 : 404).end();
    response.writeHead(200, { "content-length": bytes.length });
    if (hub.fault === "cut-off" && url.endsWith(".onnx"))
      response.write(bytes.subarray(0, 9), () => response.destroy());
    else response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  hub.url = `http://127.0.0.1:${server.address().port}`;
  return hub;
}

/** OpenAI's embeddings API with the tiny model's meanings. `override` may give another reply to a request. */
export async function startEmbeddingsApi(override = (_turn: number) => undefined) {
  const vectorOf = (text: string) =>
    text
      .toLowerCase()
      .split(/\W+/)
      .map(wordVector)
      .reduce((sum, vector) => sum.map((value, place) => value + vector[place]));
  const api = await startStandIn(
    ({ body }) =>
      override(api.requests.length) ?? {
        json: { data: JSON.parse(body).input.map((text, index) => ({ index, embedding: vectorOf(text) })) },
      },
  );
  onTestFinished(api.close);
  return {
    ...api,
    texts: () => api.requests.flatMap(({ body }) => JSON.parse(body).input),
    env: { EMBEDDING_PROVIDER: "openai", EMBEDDING_BASE_URL: `${api.url}/v1`, OPENAI_API_KEY: "sk-hush-embed" },
  };
}
