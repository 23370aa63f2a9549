import { z } from "zod";
import { type EmbeddingService, ModelAbsentError } from "../domain/embeddings.js";
import { messageOf } from "../domain/errors.js";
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

type Deps = {
  journal: Journal;
  budget: Budget;
  embeddings?: EmbeddingService;
  signal?: AbortSignal;
  /** Told once if the model fails, and keywords take over. */
  onWarning?: (message: string) => void;
};

const RankingSchema = z.object({ ids: z.array(z.string()), warning: z.string().optional() });

/** Loading a local model and its first text take seconds, which can pass while the first searches are answered. */
async function warmUp(model: EmbeddingService, question: string, signal: AbortSignal): Promise<void> {
  await model.prepare({ signal, download: "never" });
  await model.embed([question], { signal });
}

/** Ranks by keywords and, if a model is at hand, by meaning. It never downloads one. No vector is journalled. */
export function recordedRelevance(question: string, deps: Deps): RelevanceOrder {
  const { journal, budget, signal, onWarning } = deps;
  const vectors = new Map<string, Float32Array>();
  let model = deps.embeddings;
  // The first ranking reports any fault.
  if (model?.local) warmUp(model, question, budget.signal).catch(() => {});

  /** Resolves to a warning if the model fails, after which it is left alone. */
  async function embedTitles(records: readonly Evidence[]): Promise<string | undefined> {
    if (!model) return undefined;
    const signal = AbortSignal.any([budget.signal, AbortSignal.timeout(LONGEST_WAIT_MS)]);
    const wanted = new Set([question, ...records.map(({ citation }) => citation.title)]);
    const texts = [...wanted].filter((text) => !vectors.has(text));
    try {
      await model.prepare({ signal, download: "never" });
      const embedded = await model.embed(texts, { signal });
      for (const [index, vector] of embedded.entries()) vectors.set(texts[index] as string, vector);
      return undefined;
    } catch (error) {
      model = undefined;
      if (error instanceof ModelAbsentError || budget.signal.aborted) return undefined;
      const cause = signal.aborted ? `Embedding took over ${LONGEST_WAIT_MS / 1000} seconds.` : messageOf(error);
      return `${cause} Results are ranked by keywords.`;
    }
  }

  async function rank(evidence: readonly Evidence[]): Promise<z.infer<typeof RankingSchema>> {
    const byKeywords = byRelevance(question, evidence);
    const warning = await embedTitles(byKeywords.slice(0, MOST_TITLES));
    const asked = vectors.get(question);
    if (!model || !asked) return { ids: byKeywords.map(({ id }) => id), warning };
    const similarities = evidence.flatMap(({ id, citation }) => {
      const vector = vectors.get(citation.title);
      return vector ? [[id, similarity(asked, vector)] as const] : [];
    });
    return { ids: byRelevance(question, evidence, new Map(similarities)).map(({ id }) => id) };
  }

  return async (evidence) => {
    if (evidence.length < 2 || signal?.aborted) return [];
    const ranking = await journal.record({
      kind: "ranking",
      request: [question, evidence.map(({ id }) => id).sort()],
      schema: RankingSchema,
      perform: () => rank(evidence),
    });
    if (ranking.error) return [];
    if (ranking.value.warning) onWarning?.(ranking.value.warning);
    return ranking.value.ids;
  };
}
