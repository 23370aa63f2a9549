// A thread that holds the local model. See model-thread.ts for the other end.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { Tokenizer } from "@huggingface/tokenizers";
import type * as Onnx from "onnxruntime-web";
import type { ModelFiles } from "./model-files.js";
import { toUnitLength } from "./vectors.js";

export type Loaded = { runtime: "native" | "WebAssembly"; checksum: string };

// Sentence models are trained on no more, and the cost grows faster than the length.
const MAX_TOKENS = 256;
// An optional peer, which the compiler must not look for.
const NATIVE_RUNTIME: string = "onnxruntime-node";

const { folder, weights } = workerData as ModelFiles;
const readJson = async (name: string): Promise<object> => JSON.parse(await readFile(join(folder, name), "utf8"));

const native: typeof Onnx | undefined = await import(NATIVE_RUNTIME).then(
  (module) => module.default,
  () => undefined,
);
const onnx = native ?? (await import("onnxruntime-web"));
onnx.env.logLevel = "error";
// Each core gets a whole thread like this one. The runtime's own threads starve each other on a busy machine.
onnx.env.wasm.numThreads = 1;

const bytes = await readFile(weights);
const tokenizer = new Tokenizer(await readJson("tokenizer.json"), await readJson("tokenizer_config.json"));
const session = await onnx.InferenceSession.create(bytes, { intraOpNumThreads: 1 });

function tokensOf(text: string): number[] {
  const ids: number[] = tokenizer.encode(text).ids;
  return ids.length > MAX_TOKENS ? [...ids.slice(0, MAX_TOKENS - 1), ...ids.slice(-1)] : ids;
}

async function embed(texts: string[]): Promise<Float32Array[]> {
  const rows = texts.map(tokensOf);
  const width = Math.max(...rows.map((row) => row.length));
  const padded = (valueOfToken: (id: number) => number): Onnx.Tensor => {
    const data = new BigInt64Array(rows.length * width);
    for (const [index, row] of rows.entries()) data.set(row.map(valueOfToken).map(BigInt), index * width);
    return new onnx.Tensor("int64", data, [rows.length, width]);
  };
  const inputs = { input_ids: padded((id) => id), attention_mask: padded(() => 1), token_type_ids: padded(() => 0) };
  const outputs = await session.run(
    Object.fromEntries(Object.entries(inputs).filter(([name]) => session.inputNames.includes(name))),
  );
  const states = Object.values(outputs).find(({ dims }) => dims.length === 3);
  if (!states) throw new Error("it gives no vector for each token, so it is no sentence-embedding model");
  const [data, size] = [states.data as Float32Array, states.dims[2] as number];
  // The mean over a text's own tokens, leaving out the padding.
  return rows.map((row, index) => {
    const sum = new Float32Array(size);
    for (let token = 0; token < row.length; token++) {
      const start = (index * width + token) * size;
      for (let at = 0; at < size; at++) sum[at] = (sum[at] as number) + (data[start + at] as number);
    }
    return toUnitLength(sum);
  });
}

// A rejection ends the thread, and reaches the caller as its error.
parentPort?.on("message", async (texts: string[]) => parentPort?.postMessage(await embed(texts)));
parentPort?.postMessage({
  runtime: native ? "native" : "WebAssembly",
  checksum: createHash("sha256").update(bytes).digest("hex").slice(0, 12),
} satisfies Loaded);
