import { type EmbeddingService, ModelAbsentError } from "../domain/embeddings.js";
import { messageOf } from "../domain/errors.js";
import { type EmbeddingOptions, embedRecords } from "./embed-records.js";
import { fuse, type Scores } from "./fusion.js";
import type { LibraryDatabase } from "./schema.js";
import type { KeywordHit } from "./text-engine.js";
import { countUnembedded, indexVectors, nearest, prepareVectors, similaritiesOf, storedModel } from "./vector-index.js";
import type { Years } from "./years.js";

// Something is always nearest. Below this cosine, a record that shares no word with the query is no match.
const LEAST_SIMILARITY = 0.25;
const CARRY_ON = "Import any of your files again to";

export type RankOptions = EmbeddingOptions & {
  /** Opens no connection: only a local model that is already here is used. */
  offline?: boolean;
  /** Whether a model that is not here may be fetched. */
  download?: boolean;
  /** Also finds this many records by meaning alone. Without it, only the keyword hits are ranked. */
  widen?: Years & { limit: number };
};

/** All that the library does with a model. If that fails, it says why, once, and keywords do the work. */
export class SemanticSearch {
  private readonly said = new Set<string>();

  constructor(
    private readonly database: LibraryDatabase,
    private readonly embeddings: EmbeddingService,
  ) {}

  async embedLibrary(options: EmbeddingOptions): Promise<void> {
    await this.orKeywords(options, async () => {
      await prepareVectors(this.database);
      const model = await this.embeddings.prepare({ signal: options.signal, onDownload: options.onDownload });
      const before = (await storedModel(this.database)) ?? model;
      if (before !== model) this.say(`The model has changed from ${before} to ${model}. Embedding all again.`, options);
      await embedRecords(this.database, this.embeddings, model, options);
      await indexVectors(this.database);
    });
  }

  /** The hits in their fused order, or as they came if there are no vectors to use. */
  async rank(text: string, hits: readonly KeywordHit[], options: RankOptions): Promise<readonly KeywordHit[]> {
    const fused = await this.orKeywords(options, async () => {
      const query = await this.embedQuery(text, options);
      if (!query) return undefined;
      const candidates = new Map<number, KeywordHit & Scores>(hits.map((hit) => [hit.key, hit]));
      const { widen } = options;
      const near = widen ? await nearest(this.database, query, widen.limit, widen) : [];
      for (const { key, similarity } of [
        ...(await similaritiesOf(this.database, query, [...candidates.keys()])),
        ...near.filter(({ similarity }) => similarity >= LEAST_SIMILARITY),
      ]) {
        candidates.set(key, { key, keyword: candidates.get(key)?.keyword ?? 0, similarity });
      }
      return fuse([...candidates.values()]);
    });
    return fused ?? hits;
  }

  private async embedQuery(text: string, options: RankOptions): Promise<Float32Array | undefined> {
    const { signal, offline, download, onDownload } = options;
    const stored = await storedModel(this.database);
    if (offline && !this.embeddings.local) return undefined;
    const waiting = options.onWarning ? await countUnembedded(this.database) : 0;
    if (!stored && waiting === 0) return undefined;
    await prepareVectors(this.database);
    // With no vectors to compare, a download would be of no use.
    const mayFetch = download && stored;
    const model = await this.embeddings.prepare({ signal, onDownload, download: mayFetch ? "once" : "never" });
    if (stored && model !== stored) {
      const change = `The library was embedded with ${stored}, and the model is now ${model}`;
      this.say(`${change}, so only keywords are used. ${CARRY_ON} embed it anew.`, options);
      return undefined;
    }
    if (waiting > 0) {
      this.say(`Records not yet embedded, and found by keywords alone: ${waiting}. ${CARRY_ON} carry on.`, options);
    }
    return stored ? (await this.embeddings.embed([text], { signal }))[0] : undefined;
  }

  private async orKeywords<Result>(
    options: EmbeddingOptions,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      options.signal?.throwIfAborted();
      if (!(error instanceof ModelAbsentError)) this.say(`${messageOf(error)} Going on with keywords.`, options);
      return undefined;
    }
  }

  private say(message: string, { onWarning }: EmbeddingOptions): void {
    if (!onWarning || this.said.has(message)) return;
    this.said.add(message);
    onWarning(message);
  }
}
