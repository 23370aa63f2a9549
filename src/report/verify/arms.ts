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

/** The names of the two groups, in the order in which "61% vs 27%" or "respectively" gives their figures. */
export function armsInOrder(clause: Clause): [Token[], Token[]] | undefined {
  const { tokens } = clause;
  const nameEndingAt = (end: number) =>
    phraseFrom(
      tokens.slice(0, end).toReversed(),
      0,
      ({ kind, word }) => kind !== "topic" && !/^(?:group|arm)s?$/.test(word),
    );
  if (tokens.some(({ word }) => word === "respectively")) {
    const and = tokens.findLastIndex(({ word }, at) => word === "and" && tokens[at + 1]?.kind === "topic");
    return and < 0 ? undefined : [nameEndingAt(and), phraseFrom(tokens, and + 1, ({ kind }) => kind !== "topic")];
  }
  const reference = readSides(clause)?.reference;
  const pivot = tokens.findIndex(({ word }) => PIVOT.test(word));
  if (!reference || pivot < 0) return undefined;
  // "…with aspirin than…" names it just before the comparison; otherwise it opens the clause.
  const near = nameEndingAt(pivot);
  const lead = tokens.slice(0, pivot - near.length).findLast(({ word }) => word !== "the")?.word ?? "";
  return [
    /^(?:with|on|after|for)$/.test(lead) ? near : phraseFrom(tokens, 0, ({ kind }) => kind !== "topic"),
    reference,
  ];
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
