export type Scores = {
  /** BM25, higher is better; 0 if no word matches. */
  keyword: number;
  /** The cosine with the query. Undefined if the record has no vector yet. */
  similarity?: number;
};

/** Chosen on half of SciFact's queries: see bench/retrieval.ts. */
const VECTOR_WEIGHT = 0.5;

/**
 * Best first, by a weighted mean of the two scores, each scaled to run from 0 to 1 among the candidates. A record with
 * no vector stands on its keywords alone, so it neither gains nor loses by waiting to be embedded.
 */
export function fuse<Candidate extends Scores>(candidates: readonly Candidate[], weight = VECTOR_WEIGHT): Candidate[] {
  const byKeyword = scaler([0, ...candidates.map(({ keyword }) => keyword)]);
  const bySimilarity = scaler(
    candidates.flatMap(({ similarity }) => similarity ?? []),
    NARROWEST_SPREAD,
  );
  return candidates
    .map((candidate) => {
      const keyword = byKeyword(candidate.keyword);
      const vector = candidate.similarity === undefined ? keyword : bySimilarity(candidate.similarity);
      return { candidate, score: (1 - weight) * keyword + weight * vector };
    })
    .sort((one, other) => other.score - one.score)
    .map(({ candidate }) => candidate);
}

// Among a few candidates, a trifling difference of cosines must not be stretched over the whole scale.
const NARROWEST_SPREAD = 0.3;

function scaler(values: readonly number[], narrowest = Number.MIN_VALUE): (value: number) => number {
  const highest = values.reduce((most, value) => Math.max(most, value), Number.NEGATIVE_INFINITY);
  const spread = values.reduce((widest, value) => Math.max(widest, highest - value), narrowest);
  return (value) => 1 - (highest - value) / spread;
}
