import type { Clause } from "./clauses.js";
import { keysOf, phraseFrom, type Token, topicsOf } from "./tokens.js";

const PIVOT = /^(?:than|versus|vs|compared|comparison|relative|against)$/;
const TAKES_TO = /^(?:superior|inferior|noninferior)$/;

/** What a clause compares with (after "than", "versus", "superior to"), and the rest of what it names. */
function readSides({ tokens }: Clause): { subject: Token[]; reference: Token[] } | undefined {
  for (const [at, { word }] of tokens.entries()) {
    const pivots =
      PIVOT.test(word) || word.startsWith("outperform") || (word === "to" && TAKES_TO.test(tokens[at - 1]?.word ?? ""));
    if (!pivots) continue;
    const phrase = phraseFrom(tokens, at + 1, ({ kind, word }) => kind === "punctuation" || word === "and");
    const first = phrase.findIndex(({ kind }) => kind === "topic");
    if (first < 0) continue;
    const reference = phraseFrom(phrase, first, ({ kind }) => kind !== "topic" && kind !== "number");
    const named = (token: Token) => token.kind === "topic" || token.kind === "number";
    return { reference, subject: tokens.filter((token) => named(token) && !reference.includes(token)) };
  }
  return undefined;
}

export const compares = (clause: Clause): boolean => readSides(clause) !== undefined;

/** Whether the claim makes the quote's comparator its subject. */
export function armsSwapped(claimed: Clause, quoted: Clause): boolean {
  const quote = readSides(quoted);
  if (!quote) return false;
  const [subject, reference] = [keysOf(quote.subject), keysOf(quote.reference)];
  const isReference = ({ key }: Token) => reference.has(key) && !subject.has(key);
  const isSubject = ({ key }: Token) => subject.has(key) && !reference.has(key);
  const claim = readSides(claimed);
  if (claim) {
    const count = (tokens: Token[]) => tokens.filter(isReference).length;
    return claim.reference.some(isSubject) && count(claim.subject) > count(claim.reference);
  }
  // With no comparison of its own, a claim that names the comparator in place of the subject is about the comparator.
  const named = topicsOf(claimed.tokens);
  const before = topicsOf(quoted.tokens.slice(0, quoted.tokens.indexOf(quote.reference[0] as Token)));
  const kept = keysOf(named);
  const [first, last] = [before[0], before.at(-1)];
  return named.some(isReference) && [first, last].some((token) => token && !kept.has(token.key));
}
