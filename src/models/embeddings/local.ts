import { availableParallelism, totalmem } from "node:os";
import type { EmbeddingService, EmbedOptions, PrepareOptions } from "../../domain/embeddings.js";
import { type BatchLimits, embedInBatches } from "./batches.js";
import { type ModelFiles, type ModelSource, obtainModel } from "./model-files.js";
import { ModelThread } from "./model-thread.js";

// Each thread holds a copy of the model and of the runtime.
const MEMORY_PER_THREAD = 2 ** 30;
// A thread takes about as long to start as this much text takes to embed.
const CHARACTERS_PER_THREAD = 12_000;
// Larger batches are no faster on a CPU, and small ones let an interruption or a query in sooner.
const LIMITS: Omit<BatchLimits, "atOnce"> = { textCharacters: 2000, batchCharacters: 3000, batchTexts: 32 };

/** A sentence-embedding model in ONNX form, run on this machine, in up to one thread for each core. */
export class LocalEmbeddings implements EmbeddingService {
  readonly local = true;
  readonly #source: ModelSource;
  #files: ModelFiles | undefined;
  #threads: ModelThread[] = [];
  #lastDownload: Promise<unknown> = Promise.resolve();

  constructor(source: ModelSource) {
    this.#source = source;
  }

  async prepare(options: PrepareOptions = {}): Promise<string> {
    const { checksum } = await (await this.#thread(options)).loaded;
    return `${this.#source.model} (${checksum})`;
  }

  async embed(texts: readonly string[], options: EmbedOptions = {}): Promise<Float32Array[]> {
    if (texts.length > 0) await this.prepare(options);
    const characters = Array.from(texts).reduce((sum, text) => sum + String(text).length, 0);
    const atOnce = Math.min(mostThreads(), Math.ceil((characters + 1) / CHARACTERS_PER_THREAD));
    while (this.#files && this.#threads.length < atOnce) this.#threads.push(new ModelThread(this.#files));
    return embedInBatches(texts, { ...LIMITS, atOnce }, (batch) => this.#leastBusy().embed(batch), options);
  }

  async runtime(): Promise<string> {
    return (await (await this.#thread({})).loaded).runtime;
  }

  async #thread(options: PrepareOptions): Promise<ModelThread> {
    if (this.#threads.every(({ failed }) => failed)) this.#files = await this.#obtain(options);
    this.#threads = this.#threads.filter(({ failed }) => !failed);
    this.#threads[0] ??= new ModelThread(this.#files as ModelFiles);
    return this.#threads[0];
  }

  /** Callers who may download take turns, so the later ones find the model there. */
  #obtain(options: PrepareOptions): Promise<ModelFiles> {
    if (options.download === "never") return obtainModel(this.#source, options);
    const files = this.#lastDownload.then(() => obtainModel(this.#source, options));
    this.#lastDownload = files.catch(() => undefined);
    return files;
  }

  #leastBusy(): ModelThread {
    return this.#threads.reduce((least, thread) => (thread.waiting < least.waiting ? thread : least));
  }
}

function mostThreads(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / MEMORY_PER_THREAD)));
}
