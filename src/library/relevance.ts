import type { Evidence } from "../domain/evidence.js";
import { fuse } from "./fusion.js";
import { anyWordOf, phrasesIn } from "./query.js";
import { createTermWriter } from "./terms.js";
import { B, K1, WEIGHTS } from "./text-engine.js";

/** The library's ranking, for records that are in no library. `similarities` are by id, and may lack any. */
export function byRelevance(
  question: string,
  records: readonly Evidence[],
  similarities: ReadonlyMap<string, number> = new Map(),
): Evidence[] {
  const termsOf = createTermWriter();
  const phrases = phrasesIn(anyWordOf(question)).map((phrase) => ` ${termsOf(phrase)} `);
  const texts = records.map(({ citation, content }) => {
    const [title, body] = [` ${termsOf(citation.title)} `, ` ${termsOf(content)} `];
    const counts = phrases.map((phrase) => WEIGHTS.title * countIn(title, phrase) + countIn(body, phrase));
    return { counts, length: title.length + body.length };
  });
  const meanLength = texts.reduce((sum, { length }) => sum + length, 0) / texts.length;
  // Search results nearly all hold the question's words, so this form of the rarity, which stays above 0, is used.
  const rarities = phrases.map((_, index) => {
    const holders = texts.filter(({ counts }) => counts[index]).length;
    return Math.log(1 + (texts.length - holders + 0.5) / (holders + 0.5));
  });
  const keywordScores = texts.map(({ counts, length }) => {
    const saturation = K1 * (1 - B + (B * length) / meanLength);
    return counts.reduce((sum, count, index) => sum + ((rarities[index] ?? 0) * count) / (count + saturation), 0);
  });
  return fuse(
    records.map((record, index) => ({
      record,
      keyword: keywordScores[index] ?? 0,
      similarity: similarities.get(record.id),
    })),
  ).map(({ record }) => record);
}

const countIn = (text: string, phrase: string): number => text.split(phrase).length - 1;
