import { armsInOrder } from "./arms.js";
import { readClauses } from "./clauses.js";
import { keysOf, phraseFrom, type Token, topicsOf } from "./tokens.js";

const INTRODUCES_GROUP = /^(?:with|in|for|on|of|among|after)$/;
const ENDS_GROUP = /^(?:and|vs|versus|compared|than|but|against|to|at|had|was|were)$/;

type Figure = { token: Token; at: number; group: Set<string> };

/** The words that say whose number it is: "12% with placebo", "placebo (12%)". */
function groupOf(tokens: Token[], at: number): Set<string> {
  const next = tokens[at + 1]?.word === ")" ? at + 2 : at + 1;
  const after = phraseFrom(
    tokens,
    next,
    ({ kind, word }) => kind === "number" || kind === "punctuation" || ENDS_GROUP.test(word),
  );
  const link = after.slice(0, 3).findIndex(({ word }) => INTRODUCES_GROUP.test(word));
  if (link >= 0) return keysOf(topicsOf(after.slice(link)));
  const alone = tokens[at - 1]?.word === "(" && tokens[at + 1]?.kind === "punctuation";
  return keysOf(alone ? topicsOf(tokens.slice(Math.max(0, at - 3), at)).slice(-1) : []);
}

function figuresOf(tokens: Token[]): Figure[] {
  const figures = tokens.flatMap((token, at) => (token.quantity ? [{ token, at, group: groupOf(tokens, at) }] : []));
  const clauses = readClauses(tokens);
  // A pair such as "61% vs 27%" takes its names from its clause.
  for (const [index, first] of figures.entries()) {
    const second = figures[index + 1];
    if (second?.at !== first.at + 2 || !/^(?:vs|versus|and)$/.test(tokens[first.at + 1]?.word ?? "")) continue;
    const clause = clauses.find((each) => each.tokens.includes(first.token));
    const arms = clause && armsInOrder(clause);
    const named = second.group.size > 0 && !clause?.tokens.some(({ word }) => word === "respectively");
    if (arms && !named) [first.group, second.group] = [keysOf(topicsOf(arms[0])), keysOf(topicsOf(arms[1]))];
  }
  return figures;
}

const unitOf = ({ token: { quantity } }: Figure) => quantity?.unit ?? quantity?.sharedUnit;

/** The claim's number is labelled with a word that the quote gives to the rival number, and with none of its own. */
function labelledAs(claimed: Figure, own: Figure, rival: Figure): boolean {
  const only = (one: Figure, other: Figure) =>
    [...claimed.group].some((key) => one.group.has(key) && !other.group.has(key));
  return own.group.size > 0 && unitOf(own) === unitOf(rival) && only(rival, own) && !only(own, rival);
}

/** How many tokens in a row match on both sides of two places. The shorter side counts double. */
function contextFit(claim: Token[], at: number, quotes: Token[], place: number): number {
  const [left = 0, right = 0] = [-1, 1].map((step) => {
    let length = 0;
    const keyAt = (tokens: Token[], from: number) => {
      const token = tokens[from + step * (length + 1)];
      return token?.quantity ? "#" : token?.key;
    };
    while (length < 8 && keyAt(claim, at) && keyAt(claim, at) === keyAt(quotes, place)) length++;
    return length;
  });
  return left + right + Math.min(left, right);
}

const CLOSE_FIT = 4;
const CLEAR_LEAD = 3;

/** Why a number of the claim belongs to another group or measure in the quotes, if one does. */
export function checkAttachment(claim: Token[], quotes: Token[]): string | undefined {
  const quoted = figuresOf(quotes);
  for (const claimed of figuresOf(claim)) {
    const own = quoted.filter(({ token }) => token.key === claimed.token.key);
    if (own.length === 0) continue;
    const fitOf = ({ at }: Figure) => contextFit(claim, claimed.at, quotes, at);
    const ownFit = Math.max(...own.map(fitOf));
    const rival = quoted.find((other) => {
      if (own.includes(other)) return false;
      if (own.every((figure) => labelledAs(claimed, figure, other))) return true;
      // Where both name their group and agree, the order in which they come does not matter.
      const vouched = own.some((figure) => labelledAs(claimed, other, figure));
      return !vouched && fitOf(other) >= ownFit + CLEAR_LEAD && fitOf(other) >= CLOSE_FIT;
    });
    if (rival) {
      return `The claim has the number ${claimed.token.word} where its quote has ${rival.token.word}. Keep each figure with its own group and measure.`;
    }
  }
  return undefined;
}
