import { type Quantity, readNumbers } from "../../text/numbers.js";
import { BETTER, DECREASE, HEDGE, INCREASE, NEGATION, NO_EFFECT, WORSE } from "../../text/vocabulary.js";
import { STOP_WORDS, words } from "../../text/words.js";
import { ASSOCIATION, EFFECT, GENERIC, keyOf } from "./lexicon.js";

export type Direction = "up" | "down" | "better" | "worse";

/** A "topic" is a word that says what a sentence is about; "filler" is any other word without a role. */
type Kind = Direction | "negation" | "same" | "effect" | "hedge" | "topic" | "number" | "filler" | "punctuation";

export type Token = { word: string; key: string; kind: Kind; acronym?: boolean; quantity?: Quantity };

const KINDS: [RegExp, Kind][] = [
  [NEGATION, "negation"],
  [NO_EFFECT, "same"],
  [INCREASE, "up"],
  [DECREASE, "down"],
  // What a drug does to its target.
  [/^(?:activat(?:es?|ed|ing)|stimulat(?:es?|ed|ing)|potentiat(?:es?|ed)|agonists?|activators?)$/, "up"],
  [/^(?:(?:in|de)activat(?:es?|ed|ing)|block(?:s|ed|ing)|inhibiting|antagoni[sz](?:es?|ed)|antagonists?)$/, "down"],
  [BETTER, "better"],
  [WORSE, "worse"],
  [EFFECT, "effect"],
  [ASSOCIATION, "effect"],
  [HEDGE, "hedge"],
  [/^(?:whether|hypothesi[sz]ed|unclear|uncertain|unknown)$/, "hedge"],
];

// Phrases in which a word lacks its usual role, or which mean a word that has one.
const IDIOMS: [RegExp, string][] = [
  [/\bnot only\b|\b(?:whether|with) or (?:not|without)\b/gi, "also"],
  [/\b(?:placebo-)?controlled(?= (?:trial|stud))/gi, ""],
  [/\bat the (?:cost|expense|price) of\b/gi, "but"],
  [/\bbut also\b/gi, "and"],
  [/\b(?:more|greater|higher|less|fewer|lower) than(?= \d)|(?<=\d\S*(?: \w+)? )or (?:more|less|greater)\b/gi, ""],
  [/\b(more|less|as|equally) likely\b/gi, "$1 often"],
  [/\bas (\w+)(?<!well|long|early|soon) as\b/gi, "equally $1 as"],
  [/\b(side|adverse)[- ]effects?\b/gi, "adverse events"],
  [/\bnon[-‐ ](?=significan|inferior)/gi, "non"],
  [/\bnoninferiority\b/gi, "noninferior"],
  [/\bcould(?= not)/gi, "can"],
  [/\bNS\b/g, "nonsignificant"],
  [/\bNO\b(?! [A-Z]{2})/g, "nitric oxide"],
  [/\b(vs|v)\./gi, "vs"],
  [/\b(lower|greater)[- ](?=limb|extremit|urinary|respiratory|back|leg|trochanter)/gi, "$1most "],
  [/\bfor trend\b|\bMay(?= \d)/g, ""],
];

function wordTokens(text: string): Token[] {
  return (text.match(/[\p{L}\p{M}\d'’]+|[,;:()[\]\n]|\.(?=\s|$)/gu) ?? []).flatMap((piece): Token[] => {
    if (/^[,;:()[\]\n.]$/.test(piece)) return [{ word: piece, key: piece, kind: "punctuation" }];
    return words(piece).map((word) => {
      const key = keyOf(word);
      const plain = STOP_WORDS.has(word) || GENERIC.has(key) || word === "a";
      const kind = KINDS.find(([pattern]) => pattern.test(word))?.[1] ?? (plain ? "filler" : "topic");
      return { word, key, kind, acronym: /^\p{Lu}{2,}s?$/u.test(piece) };
    });
  });
}

/** Words, numbers and punctuation in order, each with its role in a statement of results. */
export function tokenize(written: string): Token[] {
  const text = IDIOMS.reduce((sofar, [idiom, plain]) => sofar.replace(idiom, plain), written);
  const tokens: Token[] = [];
  let from = 0;
  for (const quantity of readNumbers(text)) {
    tokens.push(...wordTokens(text.slice(from, quantity.start)));
    tokens.push({ word: quantity.text, key: `#${quantity.value}`, kind: "number", quantity });
    from = quantity.start + quantity.text.length;
  }
  return [...tokens, ...wordTokens(text.slice(from))];
}

export const isDirection = (kind: Kind): kind is Direction => ["up", "down", "better", "worse"].includes(kind);

export const topicsOf = (tokens: readonly Token[]): Token[] => tokens.filter(({ kind }) => kind === "topic");

export const keysOf = (tokens: readonly Token[]): Set<string> => new Set(tokens.map(({ key }) => key));

export const wordsOf = (tokens: readonly Token[]): string =>
  tokens
    .map(({ word }) => word)
    .join(" ")
    .replace(/ (?=[,;:.)\]])|(?<=[([]) /g, "");

/** The tokens from `start` up to the first that `ends` the phrase. */
export function phraseFrom(tokens: readonly Token[], start: number, ends: (token: Token) => boolean): Token[] {
  const rest = tokens.slice(start);
  const end = rest.findIndex(ends);
  return end < 0 ? rest : rest.slice(0, end);
}
