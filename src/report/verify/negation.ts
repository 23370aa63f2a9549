import { isQualifier } from "./clauses.js";
import type { Token } from "./tokens.js";

const negations = (tokens: Token[]): number => tokens.filter(({ kind }) => kind === "negation").length;

/** A phrase such as "was not seen" that `other` has only without its negation. */
function findInserted(tokens: Token[], other: Token[]): string | undefined {
  const count = (all: Token[], run: Token[]) =>
    all.filter((_, at) => run.every(({ key }, step) => all[at + step]?.key === key)).length;
  for (const [at, token] of tokens.entries()) {
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    if (token.kind !== "negation" || !before || !after) continue;
    const [denied, affirmed] = [
      [before, token, after],
      [before, after],
    ];
    const lost = count(other, denied) < count(tokens, denied) && count(other, affirmed) > count(tokens, affirmed);
    if (lost) return `${token.word} ${after.word}`;
  }
  return undefined;
}

/** A word that one text has only after "without" or "non", and the other only without them. */
function findQualified(tokens: Token[], other: Token[]): string | undefined {
  const uses = (all: Token[], key: string) =>
    all.flatMap((token, at) => (token.key === key ? [all[at - 1]?.kind === "negation"] : []));
  const at = tokens.findIndex(({ key, kind }, index) => {
    if (kind !== "topic" || !isQualifier(tokens, index - 1)) return false;
    const [here, there] = [uses(tokens, key), uses(other, key)];
    return there.length > 0 && !here.some((use) => there.includes(use));
  });
  return at < 0 ? undefined : `${tokens[at - 1]?.word} ${tokens[at]?.word}`;
}

/** Catches a negation of a single word, which comparing whole clauses can miss. */
export function checkNegatedWords(claim: Token[], quotes: Token[]): string | undefined {
  const phrase =
    findInserted(claim, quotes) ??
    (negations(quotes) > negations(claim) ? findInserted(quotes, claim) : undefined) ??
    findQualified(claim, quotes) ??
    findQualified(quotes, claim);
  return phrase && `The claim and its quote differ on "${phrase}". Keep the source's negation, and add none.`;
}
