import { DRUG_NAME } from "./lexicon.js";
import { isDirection, keysOf, phraseFrom, type Token, topicsOf } from "./tokens.js";

const LEAST_SHARE_KNOWN = 0.6;
const METHOD_ACRONYM = /^(?:rcts?|sd|nnt)$/;
const VERB_OR_ADVERB = /(?:ed|ing|ly)$/;

/** The letters of an acronym start consecutive words: "HR" for "hazard ratio". */
const abbreviates = ({ word }: Token, tokens: Token[]): boolean =>
  tokens
    .map((token) => token.word.charAt(0))
    .join("")
    .includes(word.replace(/s$/, ""));

/** A word that stands between the same neighbours as another one does in the quote: "reduced [pain] at". */
function findSubstitute(claim: Token[], quotes: Token[], inSource: (token: Token) => boolean): Token | undefined {
  const [claimed, quoted] = [keysOf(claim), keysOf(quotes)];
  const neighbour = (tokens: Token[], at: number) => (/^[.\n]$/.test(tokens[at]?.key ?? ".") ? "" : tokens[at]?.key);
  return claim.find((token, at) => {
    if (token.kind !== "topic" || quoted.has(token.key) || VERB_OR_ADVERB.test(token.word)) return false;
    return quotes.some(
      (other, place) =>
        other.kind === "topic" &&
        !claimed.has(other.key) &&
        !((other.acronym || token.acronym) && inSource(token)) &&
        [-1, 1].every((step) => neighbour(claim, at + step) === neighbour(quotes, place + step)),
    );
  });
}

/** The outcome that a direction word governs, if none of its words is known. */
function findStrangeOutcome(claim: Token[], known: (token: Token) => boolean): Token | undefined {
  for (const [at, { kind }] of claim.entries()) {
    if (!isDirection(kind)) continue;
    const phrase = phraseFrom(
      claim,
      at + 1,
      ({ kind, word }) => kind === "punctuation" || /^(?:in|with|than|at|by|and|compared|for|among|after)$/.test(word),
    );
    const outcome = topicsOf(phrase).filter(({ word }) => !word.endsWith("ly"));
    if (outcome.length > 0 && !outcome.some(known)) return outcome[0];
  }
  return undefined;
}

/** Why the claim is about something else than its quoted sentences, if it is. `sources` is their whole records. */
export function checkSubject(claim: Token[], sentences: Token[][], sources: Token[]): string | undefined {
  const quotes = sentences.flatMap((tokens): Token[] => [...tokens, { word: "\n", key: "\n", kind: "punctuation" }]);
  const [claimed, quoted, recorded] = [keysOf(claim), keysOf(quotes), keysOf(sources)];
  const inSource = (token: Token) =>
    recorded.has(token.key) || (!!token.acronym && (METHOD_ACRONYM.test(token.word) || abbreviates(token, sources)));
  // "The primary outcome" and abbreviations are spelt out elsewhere in the source.
  const refersBack = quotes.some(
    ({ word, acronym }) => /^(?:primary|outcomes?|endpoints?)$/.test(word) || (acronym && word !== "ci"),
  );
  const topics = topicsOf(claim);
  const otherDrug = quotes.some(({ word, key }) => DRUG_NAME.test(word) && !claimed.has(key));
  const firstNamed = topicsOf(phraseFrom(claim, 0, ({ kind }) => kind !== "topic"));

  const stranger =
    topics.find((token) => (token.acronym || DRUG_NAME.test(token.word)) && !inSource(token)) ??
    topics.find(({ word, key }) => otherDrug && DRUG_NAME.test(word) && !quoted.has(key)) ??
    (firstNamed.some((token) => inSource(token) || VERB_OR_ADVERB.test(token.word)) ? undefined : firstNamed[0]) ??
    findSubstitute(claim, quotes, inSource) ??
    findStrangeOutcome(claim, (token) => quoted.has(token.key) || (refersBack && inSource(token)));
  if (stranger) {
    return `The claim speaks of "${stranger.word}", but its quote does not. Use the quote's own terms, or quote a sentence about it.`;
  }

  const unknown = topics.filter((token) => !inSource(token));
  const bearsOn = (tokens: Token[]) =>
    topicsOf(tokens).length === 0 ||
    tokens.some(
      ({ kind, key }) =>
        (kind === "topic" || kind === "number" || refersBack) && kind !== "punctuation" && claimed.has(key),
    );
  if (unknown.length > (1 - LEAST_SHARE_KNOWN) * topics.length || !sentences.every(bearsOn)) {
    const strange = unknown.length > 0 ? ` (${unknown.map(({ word }) => word).join(", ")})` : "";
    return `The claim is about something that its quote is not${strange}. Use the quote's own terms, or quote a sentence about it.`;
  }
  return undefined;
}
