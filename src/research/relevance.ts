import { z } from "zod";
import type { EmbeddingService } from "../domain/embeddings.js";
import type { Evidence } from "../domain/evidence.js";
import { byRelevance } from "../library/relevance.js";
import { similarity } from "../models/embeddings/vectors.js";
import type { Journal } from "../runs/journal.js";
import type { Budget } from "./budget.js";

// Abstracts would take ten times as long as titles, and the keywords cover them.
const MOST_TITLES = 150;
const LONGEST_WAIT_MS = 8000;

/** The records' ids, the most relevant to the question first. Empty if the run is interrupted. */
export type RelevanceOrder = (evidence: readonly Evidence[]) => Promise<string[]>;

type Deps = { journal: Journal; budget: Budget; embeddings?: EmbeddingService; signal?: AbortSignal };

/** Ranks by keywords and, if a model is at hand, by meaning. It never downloads one. Only the order is journalled. */
export function recordedRelevance(question: string, { journal, budget, embeddings, signal }: Deps): RelevanceOrder {
  const vectors = new Map<string, Float32Array>();
  let usable = embeddings;

  async function embedTitles(model: EmbeddingService, records: readonly Evidence[]): Promise<void> {
    const signal = AbortSignal.any([budget.signal, AbortSignal.timeout(LONGEST_WAIT_MS)]);
    await model.prepare({ signal, download: "never" });
    const wanted = new Set([question, ...records.map(({ citation }) => citation.title)]);
    const texts = [...wanted].filter((text) => !vectors.has(text));
    const embedded = await model.embed(texts, { signal });
    for (const [index, vector] of embedded.entries()) vectors.set(texts[index] as string, vector);
  }

  async function rank(evidence: readonly Evidence[]): Promise<Evidence[]> {
    const byKeywords = byRelevance(question, evidence);
    if (usable) {
      await embedTitles(usable, byKeywords.slice(0, MOST_TITLES)).catch(() => {
        usable = undefined;
      });
    }
    const asked = vectors.get(question);
    if (!usable || !asked) return byKeywords;
    const similarities = evidence.flatMap(({ id, citation }) => {
      const vector = vectors.get(citation.title);
      return vector ? [[id, similarity(asked, vector)] as const] : [];
    });
    return byRelevance(question, evidence, new Map(similarities));
  }

  return async (evidence) => {
    if (evidence.length < 2 || signal?.aborted) return [];
    const order = await journal.record({
      kind: "ranking",
      request: [question, evidence.map(({ id }) => id).sort()],
      schema: z.array(z.string()),
      perform: async () => (await rank(evidence)).map(({ id }) => id),
    });
    return order.error ? [] : order.value;
  };
}
