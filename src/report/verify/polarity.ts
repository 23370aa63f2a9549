import { armsSwapped, compares } from "./arms.js";
import { type Clause, impliedWorth, OPPOSITE } from "./clauses.js";
import { type Direction, wordsOf } from "./tokens.js";

const SIGNIFICANCE_LEVEL = 0.05;
const RATIO = /^(?:hr|rr|or|ratio)$/;

const isNull = ({ negated, same }: Clause): boolean => negated || same;
const assertsEffect = ({ tokens, directions, same }: Clause): boolean =>
  // "Not similar" asserts a difference.
  directions.length > 0 || tokens.some(({ kind }) => kind === "effect" || (kind === "same" && !same));

function numbersAfter({ tokens }: Clause, label: RegExp) {
  return tokens.flatMap(({ quantity }, at) => {
    const before = tokens.slice(Math.max(0, at - 4), at).findLast(({ word }) => !/^(?:[,:\]]|was|of)$/.test(word));
    return quantity && before && label.test(before.word) && (before.word !== "or" || before.acronym) ? [quantity] : [];
  });
}

/** Its figures show no effect: every P value is large, or the interval of its only ratio spans 1. */
function figuresShowNothing(clause: Clause): boolean {
  const pValues = numbersAfter(clause, /^p$/);
  if (pValues.length > 0) {
    return pValues.every(({ value, bound }) => bound === ">" || (!bound && value > SIGNIFICANCE_LEVEL));
  }
  const [low, ...others] = numbersAfter(clause, /^(?:ci|interval)$/);
  if (!low || others.length > 0 || numbersAfter(clause, RATIO).length !== 1) return false;
  const numbers = clause.tokens.flatMap(({ quantity }) => quantity ?? []);
  return low.value < 1 && (numbers[numbers.indexOf(low) + 1]?.value ?? 0) > 1;
}

/** The direction that a clause gives only in figures: a ratio, or two rates set against each other. */
function directionOfFigures(clause: Clause): Direction[] {
  const ratios = numbersAfter(clause, RATIO);
  if (ratios.length === 1 && ratios[0]) return [ratios[0].value < 1 ? "down" : "up"];
  const [first, second, ...more] = clause.tokens.flatMap(({ quantity }) =>
    quantity?.unit === "%" && quantity.value !== 95 ? [quantity.value] : [],
  );
  if (first === undefined || second === undefined || more.length > 0 || !compares(clause)) return [];
  return [first < second ? "down" : "up"];
}

function negationsAgree(claimed: Clause, quoted: Clause): boolean {
  // "Both lowered it similarly" affirms the lowering and denies only a difference.
  const bothDid = (clause: Clause) => clause.same && !clause.negated && clause.directions.length > 0;
  const plainlyDirected = (clause: Clause) => !clause.same && clause.directions.length > 0 && !compares(clause);
  if (bothDid(quoted) && plainlyDirected(claimed)) return !claimed.negated;
  if (isNull(claimed) === isNull(quoted)) {
    return isNull(claimed) || assertsEffect(quoted) || !assertsEffect(claimed) || !figuresShowNothing(quoted);
  }
  if (isNull(claimed)) return !assertsEffect(quoted) && figuresShowNothing(quoted);
  // A bare restatement of figures neither affirms nor denies.
  const numbers = claimed.tokens.filter(({ kind }) => kind === "number");
  return !assertsEffect(claimed) && numbers.length > 1 && (assertsEffect(quoted) || quoted.same);
}

function reverses(claimed: Direction[], quoted: Direction[]): boolean {
  const count = (all: Direction[], direction: Direction) => all.filter((each) => each === direction).length;
  const surplus = (direction: Direction) => count(claimed, direction) - count(quoted, direction);
  return claimed.some((direction) => surplus(direction) > 0 && surplus(OPPOSITE[direction]) < 0);
}

function directionsOf(clause: Clause, directions: Direction[]): Direction[] {
  const worth = impliedWorth({ ...clause, directions });
  return worth ? [...directions, worth] : directions;
}

/** Why a clause of the claim does not say what its quoted clause says, if it does not. */
export function checkPolarity(claimed: Clause, quoted: Clause): string | undefined {
  const both = `The claim says "${wordsOf(claimed.tokens)}", but the source says "${wordsOf(quoted.tokens)}".`;
  if (!negationsAgree(claimed, quoted)) {
    return `${both} One finds an effect and the other does not: keep the source's negation.`;
  }
  const stated = quoted.directions.length > 0 || isNull(quoted) ? quoted.directions : directionOfFigures(quoted);
  const [said, found] = [directionsOf(claimed, claimed.directions), directionsOf(quoted, stated)];
  if (!armsSwapped(claimed, quoted)) {
    return reverses(said, found) ? `${both} The direction is reversed: keep the source's.` : undefined;
  }
  // "B was worse than A" is a faithful way to say "A was better than B".
  const unchanged = said.length > 0 && found.length > 0 && !quoted.same && !reverses(said, found);
  return unchanged ? `${both} The groups are swapped: keep each on its own side of the comparison.` : undefined;
}
