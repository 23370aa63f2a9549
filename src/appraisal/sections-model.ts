// A linear-chain conditional random field over an abstract's sentences. `bench/sections-train.ts` fits its weights.

export const STAGES = ["opening", "method", "result", "conclusion"] as const;
export type Stage = (typeof STAGES)[number];

/** For each feature, a log-weight per stage. "after:<stage>" holds the weights of following that stage. */
export type Weights = ReadonlyMap<string, readonly number[]>;

/** Words, pairs of words, tense and position. Every number reads as "0". */
export function featuresOf(text: string, index: number, count: number): string[] {
  const tokens =
    text
      .toLowerCase()
      .replace(/\d+(?:[.,·]\d+)*/g, "0")
      .match(/\p{L}+|[0%<=±]/gu) ?? [];
  const features = new Set(["@always", `^${tokens[0]}`, `^${tokens[0]} ${tokens[1]}`]);
  tokens.forEach((token, at) => {
    features.add(token);
    if (at > 0) features.add(`${tokens[at - 1]} ${token}`);
  });
  const past = tokens.some((token) => /^(?:was|were|had|did)$/.test(token));
  const present = tokens.some((token) => /^(?:is|are|has|have|does|do|may|can|should)$/.test(token));
  features.add(`@past=${past},present=${present},ed=${tokens.some((token) => token.endsWith("ed"))}`);
  if (count <= 2) return [...features, "@short"];
  return [
    ...features,
    `@tenth=${Math.floor((10 * index) / count)}`,
    `@first+${Math.min(index, 3)}`,
    `@last-${Math.min(count - 1 - index, 3)}`,
  ];
}

/** How well each stage suits one sentence alone, as shares that add up to 1. */
export function suitability(features: readonly string[], weights: Weights): number[] {
  const rows = features.map((feature) => weights.get(feature));
  const scores = STAGES.map((_, stage) => rows.reduce((sum, row) => sum + (row?.[stage] ?? 0), 0));
  const top = Math.max(...scores);
  // The floor keeps a stage possible when a label demands it.
  return shares(scores.map((score) => Math.exp(Math.max(score - top, -30))));
}

/**
 * The forward-backward algorithm. `chances[i][s]` is the probability that sentence i is at stage s, given all sentences;
 * `steps[i][r][s]` that it is at s and the sentence before at r.
 */
export function readInOrder(
  suits: readonly number[][],
  weights: Weights,
): { chances: number[][]; steps: number[][][] } {
  const moves = STAGES.map((from) => STAGES.map((_, to) => Math.exp(weights.get(`after:${from}`)?.[to] ?? 0)));
  const movesInto = STAGES.map((_, to) => moves.map((row) => row[to] ?? 0));
  const forward: number[][] = [];
  for (const suit of suits) {
    const before = forward.at(-1);
    forward.push(
      shares(
        times(
          suit,
          movesInto.map((into) => (before ? total(times(before, into)) : 1)),
        ),
      ),
    );
  }
  const chances: number[][] = [];
  const steps: number[][][] = [];
  let backward = STAGES.map(() => 1);
  for (let index = suits.length - 1; index >= 0; index--) {
    chances.push(shares(times(forward[index] ?? [], backward)));
    const ahead = times(suits[index] ?? [], backward);
    const step = moves.map((row, from) => times(row, ahead).map((value) => value * (forward[index - 1]?.[from] ?? 0)));
    const sum = total(step.map(total)) || 1;
    steps.push(step.map((row) => row.map((value) => value / sum)));
    backward = shares(moves.map((row) => total(times(row, ahead))));
  }
  return { chances: chances.reverse(), steps: steps.reverse() };
}

const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);
const times = (a: readonly number[], b: readonly number[]): number[] => a.map((value, at) => value * (b[at] ?? 0));
const shares = (values: number[]): number[] => values.map((value) => value / total(values));
