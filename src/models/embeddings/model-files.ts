import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ModelAbsentError, type PrepareOptions } from "../../domain/embeddings.js";
import { ConfigurationError, messageOf } from "../../domain/errors.js";
import { redact } from "../../io/secrets.js";

const HUB_URL = "https://huggingface.co";
const TOKENIZER_FILES = ["tokenizer.json", "tokenizer_config.json"];
/** The first that exists is used. */
const WEIGHTS = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"];
const LONGEST_SILENCE_SECONDS = 15;
const PAUSE_AFTER_FAILURE_MS = 60 * 60_000;

export type ModelSource = { model: string; modelDir: string; hubUrl?: string; fetch?: typeof fetch };
export type ModelFiles = { folder: string; weights: string };

/** The model's files, if they are in its own folder or were put straight into the folder of models. */
export function findModel({ model, modelDir }: ModelSource): ModelFiles | undefined {
  for (const folder of [join(modelDir, model), modelDir]) {
    const weights = WEIGHTS.map((name) => join(folder, name)).find((path) => existsSync(path));
    if (weights && TOKENIZER_FILES.every((name) => existsSync(join(folder, name)))) return { folder, weights };
  }
  return undefined;
}

/** Finds the model, or fetches it. Throws a `ConfigurationError` if it cannot be had. */
export async function obtainModel(source: ModelSource, options: PrepareOptions): Promise<ModelFiles> {
  const found = findModel(source);
  if (found) return found;
  const folder = join(source.modelDir, source.model);
  const failureNote = join(folder, ".download-failed");
  const hub = source.hubUrl ?? HUB_URL;
  const { download = "once", signal } = options;
  if (download === "never" || (download === "once" && (await failedLately(failureNote, hub)))) {
    throw new ModelAbsentError(`The model ${source.model} is not in ${folder}. Fetch it with: deepcritical doctor`);
  }
  try {
    await mkdir(folder, { recursive: true });
    const weights = await downloadModel(source, folder, options);
    await rm(failureNote, { force: true });
    return { folder, weights };
  } catch (error) {
    signal?.throwIfAborted();
    await writeFile(failureNote, hub).catch(() => undefined);
    throw new ConfigurationError(
      `The model ${source.model} could not be fetched (${redact(messageOf(error))}). ` +
        `Try again with deepcritical doctor, put its files in ${folder}, or set EMBEDDING_PROVIDER=none.`,
    );
  }
}

async function failedLately(note: string, hub: string): Promise<boolean> {
  if (!existsSync(note)) return false;
  return Date.now() - (await stat(note)).mtimeMs < PAUSE_AFTER_FAILURE_MS && (await readFile(note, "utf8")) === hub;
}

async function downloadModel(source: ModelSource, folder: string, options: PrepareOptions): Promise<string> {
  const stalled = new AbortController();
  const silence = setTimeout(
    () => stalled.abort(new Error(`no answer in ${LONGEST_SILENCE_SECONDS} seconds`)),
    LONGEST_SILENCE_SECONDS * 1000,
  );
  const signal = AbortSignal.any([stalled.signal, ...(options.signal ? [options.signal] : [])]);

  async function saveFirstOf(names: readonly string[], onProgress?: PrepareOptions["onDownload"]): Promise<string> {
    for (const name of names) {
      const address = `${source.hubUrl ?? HUB_URL}/${source.model}/resolve/main/${name}`;
      const { ok, status, body, headers } = await (source.fetch ?? fetch)(address, { signal });
      // A network's sign-in page must not be kept as the model.
      const isPage = headers.get("content-type")?.startsWith("text/html");
      if (!ok || !body || isPage) {
        await body?.cancel();
        if (status === 404) continue;
        throw new Error(ok ? "a web page came in its place" : `the hub answered ${status}`);
      }
      const size = Number(headers.get("content-length"));
      await saveWhole(body, join(folder, name), (done) => {
        silence.refresh();
        onProgress?.({ done, total: Math.max(done, size) });
      });
      return join(folder, name);
    }
    throw new Error(`the hub has no ${names.at(-1)} for it`);
  }

  try {
    for (const name of TOKENIZER_FILES) await saveFirstOf([name]);
    return await saveFirstOf(WEIGHTS, options.onDownload);
  } finally {
    clearTimeout(silence);
  }
}

/** A file gets its name only once it is whole. */
async function saveWhole(
  body: AsyncIterable<Uint8Array>,
  path: string,
  onBytes: (done: number) => void,
): Promise<void> {
  const partial = `${path}.${randomUUID()}.part`;
  async function* counted(): AsyncGenerator<Uint8Array> {
    let done = 0;
    for await (const chunk of body) {
      done += chunk.length;
      onBytes(done);
      yield chunk;
    }
  }
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(partial, counted());
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
