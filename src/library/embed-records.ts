import { setImmediate as nextTurn } from "node:timers/promises";
import type { EmbeddingService, Tally } from "../domain/embeddings.js";
import type { Evidence } from "../domain/evidence.js";
import { fullTextOf } from "./full-text.js";
import { parseRecord } from "./record-writer.js";
import type { LibraryDatabase } from "./schema.js";
import { countUnembedded, dropVectorsOfOtherModels, nextUnembedded, saveVectors } from "./vector-index.js";

// An interruption loses no more than this many records' work.
const RECORDS_PER_SAVE = 64;
// About what a sentence model reads of a text.
const PIECE = /\S[\s\S]{0,1099}(?=\s|$)|\S{1100}/g;
const MOST_PIECES = 60;

export type EmbeddingOptions = {
  signal?: AbortSignal;
  /** Called as the model is fetched, in bytes. */
  onDownload?: (progress: Tally) => void;
  /** Called as records are embedded, which starts once all are saved. */
  onEmbedding?: (progress: Tally) => void;
  /** Told when the work goes on with keywords alone, and why. */
  onWarning?: (message: string) => void;
};

/** Embeds the records that lack vectors, or all of them if the model has changed. */
export async function embedRecords(
  database: LibraryDatabase,
  embeddings: EmbeddingService,
  model: string,
  { signal, onEmbedding }: EmbeddingOptions,
): Promise<void> {
  await dropVectorsOfOtherModels(database, model);
  const total = await countUnembedded(database);
  if (total === 0) return;
  onEmbedding?.({ done: 0, total });
  for (let [done, after] = [0, 0]; done < total; ) {
    const stored = await nextUnembedded(database, after, Math.min(RECORDS_PER_SAVE, total - done));
    if (stored.length === 0) return;
    const records = stored.map((record) => ({ ...record, texts: textsOf(parseRecord(record.evidence)) }));
    const vectors = await embeddings.embed(
      records.flatMap(({ texts }) => texts),
      {
        signal,
        // Full texts take long, so progress moves within a save too.
        onProgress: (texts) => {
          const share = Math.floor((records.length * texts.done) / texts.total);
          if (share < records.length) onEmbedding?.({ done: done + share, total });
        },
      },
    );
    const embedded = records.map((record) => ({ ...record, vectors: vectors.splice(0, record.texts.length) }));
    await saveVectors(database, model, embedded);
    // libsql frees a statement's memory only between turns, and a service that answers at once gives it none.
    await nextTurn();
    done += records.length;
    after = records.at(-1)?.key ?? after;
    onEmbedding?.({ done, total });
  }
}

/** The title with the abstract, then the full text in pieces. */
export function textsOf(record: Evidence): string[] {
  const pieces = fullTextOf(record).match(PIECE) ?? [];
  return [`${record.citation.title}\n${record.content}`, ...pieces.slice(0, MOST_PIECES)];
}
