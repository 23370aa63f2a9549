import type { Clause } from "./clauses.js";

/** A clause of the claim with the quoted clauses that it may restate, or the other way round. */
export type Pairing = { claimed: Clause; quoted: Clause }[];

const TIE = 0.1;
const TAKEN_UP = 0.75;

const shared = (one: Clause, other: Clause): number => [...one.about].filter((key) => other.about.has(key)).length;

function likeness(one: Clause, other: Clause): number {
  if (one.about.size + other.about.size === 0) return 2;
  const count = shared(one, other);
  return count && count / one.about.size + count / other.about.size;
}

function closest(clause: Clause, others: Clause[]): Clause[] {
  const best = Math.max(...others.map((other) => likeness(clause, other)));
  return others.filter((other) => likeness(clause, other) >= best - TIE);
}

/**
 * Pairs clauses by what they are about, both ways: each of the claim with its closest in the quotes, and each quoted
 * one whose subject the claim takes up with its closest in the claim. One pair of every pairing has to agree.
 */
export function alignClauses(claim: Clause[], quotes: Clause[]): Pairing[] {
  const forward = claim.map((claimed) => closest(claimed, quotes).map((quoted) => ({ claimed, quoted })));
  const backward = quotes
    .filter((quoted) => {
      const own = [...quoted.about].filter(
        (key) => !key.startsWith("#") && !quotes.some((other) => other !== quoted && other.about.has(key)),
      );
      const states = quoted.negated || quoted.same || quoted.directions.length > 0;
      const takesUp = ({ about }: Clause) => own.filter((key) => about.has(key)).length >= TAKEN_UP * own.length;
      // The first clause names the subject that the later ones leave out, so a claim on those shares its words.
      return states && own.length > (quoted === quotes[0] ? 1 : 0) && claim.some(takesUp);
    })
    .map((quoted) => closest(quoted, claim).map((claimed) => ({ claimed, quoted })));
  return [...forward, ...backward].filter((pairing) => pairing.length > 0);
}
