import type { EmbedOptions } from "../../domain/embeddings.js";
import { InputError } from "../../domain/errors.js";

export type BatchLimits = { textCharacters: number; batchCharacters: number; batchTexts: number; atOnce: number };

/** Embeds texts of like length together, since a batch is padded to its longest. Stops between batches on abort. */
export async function embedInBatches(
  texts: readonly string[],
  { textCharacters, batchCharacters, batchTexts, atOnce }: BatchLimits,
  embedBatch: (texts: string[]) => Promise<Float32Array[]>,
  { signal, onProgress }: EmbedOptions,
): Promise<Float32Array[]> {
  if (!Array.isArray(texts) || texts.some((text) => typeof text !== "string")) {
    throw new InputError('Give the texts to embed as a list, such as ["aspirin after stroke"].');
  }
  const queue = texts
    .map((text: string, place) => ({ text: text.slice(0, textCharacters), place }))
    .sort((one, other) => other.text.length - one.text.length);
  const vectors = new Array<Float32Array>(texts.length);
  let [taken, done] = [0, 0];
  async function takeBatches(): Promise<void> {
    while (taken < queue.length) {
      signal?.throwIfAborted();
      const fitting = Math.floor(batchCharacters / (queue[taken]?.text.length || 1));
      const batch = queue.slice(taken, taken + Math.max(1, Math.min(batchTexts, fitting)));
      taken += batch.length;
      const embedded = await embedBatch(batch.map(({ text }) => text)).catch((error: unknown) => {
        taken = queue.length;
        throw error;
      });
      for (const [index, { place }] of batch.entries()) vectors[place] = embedded[index] as Float32Array;
      done += batch.length;
      onProgress?.({ done, total: queue.length });
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: atOnce }, takeBatches));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  return vectors;
}
