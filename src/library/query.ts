import { requiredTerms, type SearchConcepts } from "../domain/concepts.js";
import { contentWords, STOP_WORDS, words } from "../text/words.js";

/** What to match, in no database's syntax. A phrase is sought in all of a record's text unless it names a `field`. */
export type Query = { all: Query[] } | { any: Query[] } | { phrase: string; field?: Field };
/** "summary" is all but the full text, which speaks of other studies' designs too. */
export type Field = "title" | "types" | "summary";

const anyOf = (phrases: string[], field: Field = "summary"): Query => ({
  any: phrases.map((phrase) => ({ phrase, field })),
});

const REVIEW_NAMES = ["systematic review", "meta-analysis", "metaanalysis", "systematic literature review"];
const OWN_REVIEW = ["this", "present", "we conducted a", "we performed a", "we did a", "we undertook a"].flatMap(
  (opening) => REVIEW_NAMES.map((name) => `${opening} ${name}`),
);
const SEARCHED = ["searched", "MEDLINE", "PubMed", "Embase"];

const DESIGNS = new Map<string, Query>([
  [
    "design:systematic-review",
    {
      // Trials cite meta-analyses, so an abstract must call itself one, or tell of its search.
      any: [
        anyOf(REVIEW_NAMES, "types"),
        anyOf(REVIEW_NAMES, "title"),
        anyOf(OWN_REVIEW),
        { all: [anyOf([...REVIEW_NAMES, "Cochrane"]), anyOf(SEARCHED)] },
      ],
    },
  ],
  [
    "design:rct",
    {
      any: [
        anyOf(["randomized controlled trial"], "types"),
        anyOf(["randomized", "randomly", "RCT", "double-blind", "placebo-controlled"]),
      ],
    },
  ],
]);

/** Writes the Boolean query that `parseQuery` reads, such as `("vitamin D" OR calcitriol) AND falls AND design:rct`. */
export function writeQuery(concepts: SearchConcepts): string {
  const group = (parts: string[], operator: string): string =>
    parts.length > 1 ? `(${parts.join(` ${operator} `)})` : parts.join("");
  const writeTerm = (term: string): string =>
    group(
      phrasesOf(term).map((phrase) => (/[\s:]|^(?:AND|OR)$/.test(phrase) ? `"${phrase}"` : phrase)),
      "AND",
    );
  const required = requiredTerms(concepts).map((terms) =>
    group([...new Set(terms.map(writeTerm))].filter(Boolean), "OR"),
  );
  return [...required, concepts.design && `design:${concepts.design}`].filter(Boolean).join(" AND ");
}

const MAX_DEPTH = 8;

/** Reads AND, OR, brackets, quoted phrases and `design:`. Plain words are all required. No text is an error. */
export function parseQuery(text: string): Query {
  // The group makes `split` keep the syntax; what lies between is runs of plain words.
  const tokens = text.split(/("[^"]*"|[()]|(?<![^\s()])(?:AND|OR|design:[\w-]+)(?![^\s()]))/).values();
  const readGroup = (depth: number): Query => {
    let all: Query[] = [];
    const alternatives = [all];
    for (const token of tokens) {
      const named = DESIGNS.get(token);
      if (token === ")" && depth > 0) break;
      if (token === "(" && depth < MAX_DEPTH) all.push(readGroup(depth + 1));
      else if (token === "OR") {
        all = [];
        alternatives.push(all);
      } else if (named) all.push(named);
      else if (/^".*"$/s.test(token)) all.push({ phrase: token });
      else if (token !== "AND") all.push(...meaningfulPhrases(token).map((phrase) => ({ phrase })));
    }
    return { any: alternatives.map((parts) => ({ all: parts })) };
  };
  return readGroup(0);
}

/** Free text, of which any word may match. Names such as "IL-6" also count whole, so exact uses rank first. */
export function anyWordOf(text: string): Query {
  const phrases = phrasesOf(text);
  const names = phrases.filter((phrase) => words(phrase).some(isDesignator));
  // A lone "6" or "D" would match anything.
  const singles = phrases.flatMap((phrase) => {
    const parts = words(phrase);
    return parts.length === 1 ? parts : contentWords(phrase).filter((word) => !isDesignator(word));
  });
  return {
    any: [...new Set([...names.map((name) => words(name).join(" ")), ...singles])].map((phrase) => ({ phrase })),
  };
}

/** What the query is about: its phrases without those that tell a design, and with or without synonyms. */
export function phrasesIn(query: Query, { synonyms = true } = {}): string[] {
  if ("phrase" in query) return query.field ? [] : [query.phrase.replaceAll('"', "")];
  const parts = "all" in query ? query.all : query.any.slice(0, synonyms ? undefined : 1);
  return parts.flatMap((part) => phrasesIn(part, { synonyms }));
}

const isDesignator = (word: string): boolean => /^(?:\p{L}|\d+|i{2,3}|iv)$/u.test(word);
// What follows "type 1" or "non" is part of the name too.
const OPENS_A_NAME = /^(?:(?:type|group|class|stage|grade) \S+|non|anti)$/i;
const CLOSES_A_NAME = /^(?:cells?|lymphocytes?|rays?|reactive)$/i;

/** The phrases of a text, or its function words if it has nothing else. */
function phrasesOf(text: string): string[] {
  const phrases = meaningfulPhrases(text);
  return phrases.length > 0 ? phrases : words(text);
}

/** Splits text into words, but keeps together those that mislead apart: "vitamin D", "type 1 diabetes", "T cell". */
function meaningfulPhrases(text: string): string[] {
  const tokens = text.split(/[\s"“”()[\]{};]+|,(?!\d)/).filter((token) => words(token).length > 0);
  const phrases: string[] = [];
  let open = false;
  for (const [index, token] of tokens.entries()) {
    const previous: string | undefined = open ? phrases.at(-1) : undefined;
    const parts = words(token);
    const lone = parts.length === 1 && parts.every(isDesignator);
    // Capitals make a name of a function word, as in "ALL" and "vitamin A".
    const capitals: boolean =
      /^[A-Z]+\W*$/.test(token) && !/^(?:AND|OR)$/.test(token) && (!lone || previous !== undefined);
    const functionWord: boolean =
      parts.length === 1 &&
      !capitals &&
      (parts[0] === "a" ? !contentWords(`${previous ?? ""} a`).includes("a") : STOP_WORDS.has(parts[0] ?? ""));
    open = !functionWord;
    if (functionWord) continue;
    const joinsPrevious =
      previous !== undefined &&
      (OPENS_A_NAME.test(previous) ||
        /^\p{L}$/u.test(previous) ||
        (lone && !CLOSES_A_NAME.test(tokens[index + 1] ?? "")));
    phrases.push(joinsPrevious ? `${phrases.pop()} ${token}` : token);
  }
  return phrases;
}
