import { existsSync } from "node:fs";
import { mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { ModelAbsentError, type PrepareOptions } from "../../domain/embeddings.js";
import { ConfigurationError, messageOf } from "../../domain/errors.js";
import { redact } from "../../io/secrets.js";
import { downloadFile, type FileKind } from "./download.js";

const HUB_URL = "https://huggingface.co";
/** Stored vectors fit only the weights that made them, so every machine must fetch the same ones. */
const COMMITS = new Map([["Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"]]);
const TOKENIZER = "tokenizer.json";
const TOKENIZER_CONFIG = "tokenizer_config.json";
/** The first that exists is used. */
const WEIGHTS = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"];
const PAUSE_AFTER_FAILURE_MS = 60 * 60_000;

export type ModelSource = { model: string; modelDir: string; hubUrl?: string; stallMs?: number; fetch?: typeof fetch };
export type ModelFiles = { folder: string; weights: string };

/** The model's files, if they are in its own folder or were put straight into the folder of models. */
export function findModel({ model, modelDir }: ModelSource): ModelFiles | undefined {
  for (const folder of [join(modelDir, model), modelDir]) {
    const weights = WEIGHTS.map((name) => join(folder, name)).find((path) => existsSync(path));
    if (weights && [TOKENIZER, TOKENIZER_CONFIG].every((name) => existsSync(join(folder, name))))
      return { folder, weights };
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
  const { signal, onDownload } = options;
  // A mirror may hold only its own copy, under "main".
  const revision = (!source.hubUrl && COMMITS.get(source.model)) || "main";
  async function saveFirstOf(
    names: readonly string[],
    kind: FileKind,
    onProgress?: typeof onDownload,
  ): Promise<string> {
    for (const name of names) {
      const address = `${source.hubUrl ?? HUB_URL}/${source.model}/resolve/${revision}/${name}`;
      const path = join(folder, name);
      if (await downloadFile(address, path, kind, { ...source, signal, onProgress })) return path;
    }
    throw new Error(`the hub has no ${names.at(-1)} for it`);
  }
  await saveFirstOf([TOKENIZER], { megabytes: 50, text: z.object({ model: z.object({}) }) });
  await saveFirstOf([TOKENIZER_CONFIG], { megabytes: 50, text: z.object({ error: z.never().optional() }) });
  // An ONNX file starts with the tag of its version, and the format cannot pass 2 GiB.
  return saveFirstOf(WEIGHTS, { megabytes: 2148, firstByte: 0x08 }, onDownload);
}
