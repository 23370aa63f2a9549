import { contentWords, STOP_WORDS } from "../text/words.js";

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-.'][\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*/gu;
const LONE_MARK = /^(?:\p{L}|\d\d?|[IVX]{2,4})$/u;

export const isOperator = (word: string): boolean => /^(?:and|or|not)$/i.test(word);

/** A term's words, without any sign that a source could take for syntax. */
export function wordsOf(term: string): string[] {
  const plain = term
    .normalize("NFKC")
    .replace(/[‐‑–−]/g, "-")
    .replaceAll("’", "'");
  return (plain.match(WORD) ?? []).map((word) => (isOperator(word) ? word.toLowerCase() : word));
}

/**
 * What a match must hold, in any order: the words that carry meaning. A lone letter or numeral means nothing by itself,
 * so it stays in a phrase with its neighbour ("vitamin A", "type 1", "T cell").
 */
export function partsOf(term: string): string[] {
  const words = wordsOf(term);
  const parts: string[] = [];
  let joinsLast = false;
  let awaitsWord = false;
  for (const [index, word] of words.entries()) {
    if (!carriesMeaning(word, words[index - 1])) {
      joinsLast = false;
      awaitsWord = false;
      continue;
    }
    const lone = LONE_MARK.test(word);
    parts.push(awaitsWord || (lone && joinsLast) ? `${parts.pop()} ${word}` : word);
    awaitsWord = lone && !joinsLast;
    joinsLast = true;
  }
  return parts.length > 0 || words.length === 0 ? parts : [words.join(" ")];
}

function carriesMeaning(word: string, previous: string | undefined): boolean {
  if (word === "A") return previous !== undefined;
  if (word === "a") return contentWords(`${previous ?? ""} a`).includes("a");
  // In capitals a function word is a name: ALL is a leukaemia.
  return !isOperator(word) && (!STOP_WORDS.has(word.toLowerCase()) || word === word.toUpperCase());
}

/** Quotes all but an ordinary word. Capitals are quoted since sources reserve some, such as ALL and MISSING. */
export function quoted(part: string): string {
  return /^\p{L}\p{Ll}+$/u.test(part) && !isOperator(part) ? part : `"${part}"`;
}

/** Joins what is not empty, without repeats, in brackets if there are several. */
export function group(operator: "AND" | "OR", operands: readonly string[]): string {
  const distinct = [...new Set(operands.filter(Boolean))];
  return distinct.length > 1 ? `(${distinct.join(` ${operator} `)})` : distinct.join("");
}

/** Matches a term's parts wherever they stand. A term that was split around a phrase is also offered whole. */
export function looseMatch(term: string, write: (part: string) => string = quoted): string {
  const parts = partsOf(term);
  const loose = group("AND", parts.map(write));
  return parts.some((part) => part.includes(" ")) ? group("OR", [write(wordsOf(term).join(" ")), loose]) : loose;
}
