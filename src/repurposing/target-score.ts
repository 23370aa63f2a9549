import type { Association, Target } from "../domain/repurposing.js";
import { listOf } from "../text/phrases.js";

// Only these count. Evidence from known drugs ("clinical", once "known_drug") would have a drug vouch for itself, and
// mined text weighs little because papers about drugs feed it too.
const KINDS = new Map<string, [weight: number, words: string]>([
  ["genetic_association", [0.85, "human genetics"]],
  ["somatic_mutation", [0.7, "somatic mutations"]],
  ["genetic_literature", [0.6, "curated genetic reports"]],
  ["affected_pathway", [0.5, "pathways"]],
  ["animal_model", [0.3, "animal models"]],
  ["rna_expression", [0.15, "RNA expression"]],
  ["literature", [0.15, "mined text"]],
]);

/** Those with any evidence apart from known drugs, best first. Each kind closes a share of the gap to 1. */
export function scoreTargets(associations: readonly Association[]): Target[] {
  return associations
    .map((target): Target => {
      const gap = [...KINDS].reduce((left, [kind, [weight]]) => left * (1 - weight * (target.evidence[kind] ?? 0)), 1);
      return { ...target, score: 1 - gap, pointers: [] };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.symbol.localeCompare(b.symbol));
}

export function describeSupport({ evidence }: Association): string {
  return listOf(
    [...KINDS].flatMap(([kind, [, words]]) => (evidence[kind] ? `${words} ${evidence[kind].toFixed(2)}` : [])),
  );
}
