// Scoring a record costs ten times as much as counting it, and a sentence's common words are in nearly every record.
// So only the records that hold one of the rarer words are scored, by all the words.
import type { LibraryDatabase } from "./schema.js";
import { countRecords } from "./statements.js";
import type { KeywordHit, Phrase, TermQuery, TextEngine } from "./text-engine.js";
import type { Years } from "./years.js";

const SHARE_SCORED_FIRST = 0.1;
const FEW_RECORDS = 2000;
// A word adds its rarity when used once and 1.5 times that when used three times. Hardly a record has them all so.
const GENEROUS_USE = 1.5;

const anyOf = (parts: TermQuery[]): TermQuery => ({ operator: "OR", parts });

/** The best of the records that hold any of the phrases. */
export async function matchRareFirst(
  engine: TextEngine,
  database: LibraryDatabase,
  given: Phrase[],
  limit: number,
  years: Years,
): Promise<KeywordHit[]> {
  const match = (query: TermQuery): Promise<KeywordHit[]> => engine.match(database, query, limit, years);
  const records = await countRecords(database);
  if (records <= FEW_RECORDS) return match(anyOf(given));

  const counts = await engine.countHolders(database, given, Math.ceil(records / 2));
  const counted = given.map((phrase, index) => ({ ...phrase, holders: counts[index] ?? 0 }));
  const rarityOf = (holders: number): number => Math.log((records - holders + 0.5) / (holders + 0.5));
  const telling = counted.filter(({ holders }) => rarityOf(holders) > 0);
  const phrases = telling.toSorted((one, other) => one.holders - other.holders);

  let hits: KeywordHit[] = [];
  const scoreToBeat = (): number => hits[limit - 1]?.keyword ?? 0;
  const gains = phrases.map(({ holders }) => rarityOf(holders) * GENEROUS_USE);

  /** Takes in the records whose rarest phrase is in this range. */
  async function scoreHolders(from: number, to: number): Promise<void> {
    if (from >= Math.min(to, phrases.length)) return;
    const rare = anyOf(phrases.slice(from, to));
    const common = phrases.slice(to);
    if (common.length > 0) hits = bestOf(hits, await match({ operator: "AND", parts: [rare, anyOf(common)] }), limit);
    const mayWinAlone = countWithin(gains.slice(from, to), scoreToBeat()) < to - from;
    if (mayWinAlone) hits = bestOf(hits, await match(rare), limit);
  }

  const sizes = phrases.map(({ holders }) => holders);
  const first = Math.max(1, countWithin(sizes, Math.max(FEW_RECORDS, records * SHARE_SCORED_FIRST)));
  await scoreHolders(0, first);
  // The commonest words find no candidates, as many as could not together lift a record past the last hit.
  await scoreHolders(first, phrases.length - countWithin(gains.toReversed(), scoreToBeat()));
  // A word that half the records hold scores next to nothing, but it is still a match.
  return hits.length < limit && telling.length < counted.length ? match(anyOf(counted)) : hits;
}

/** A record in both lists keeps its higher score, which counts more of the words. */
function bestOf(one: readonly KeywordHit[], other: readonly KeywordHit[], limit: number): KeywordHit[] {
  const rising = [...one, ...other].sort((first, second) => first.keyword - second.keyword || second.key - first.key);
  const highest = new Map(rising.map((hit) => [hit.key, hit]));
  return rising
    .filter((hit) => highest.get(hit.key) === hit)
    .reverse()
    .slice(0, limit);
}

/** How many of the first values add up to no more than `most`. */
function countWithin(values: readonly number[], most: number): number {
  let sum = 0;
  for (const [index, value] of values.entries()) {
    sum += value;
    if (sum > most) return index;
  }
  return values.length;
}
