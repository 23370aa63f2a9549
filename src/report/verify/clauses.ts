import { ASSOCIATION, UNWANTED, WANTED } from "./lexicon.js";
import { type Direction, isDirection, keysOf, type Token } from "./tokens.js";

/** One statement of a result. */
export type Clause = {
  tokens: Token[];
  /** Keys of the words and numbers that say what it is about. */
  about: Set<string>;
  negated: boolean;
  /** It says "similar", "unchanged" or the like. */
  same: boolean;
  directions: Direction[];
  hedge?: string;
  association?: string;
};

export const OPPOSITE = { up: "down", down: "up", better: "worse", worse: "better" } as const;

const CONTRAST = /^(?:[;.\n]|but|whereas|while|whilst|although|though|however|yet|despite|except)$/;
// Where two results share a sentence they part at the last of the strongest kind of joint between them.
const JOINTS = [/^(?:and|without)$/, /^[,:]$/, /^(?:who|which|because|when|if)$/, /^[()[\]]$/];
const MAGNITUDE = /^(?:more|greater|greatest|larger|less|smaller)$/;

const statesResult = ({ kind }: Token): boolean => isDirection(kind) || kind === "same" || kind === "effect";

/** "without diabetes" and "non-smokers" describe people; they deny no result. */
export function isQualifier(tokens: readonly Token[], index: number): boolean {
  const word = tokens[index]?.word;
  return word === "non" || (word === "without" && !tokens.slice(index + 1, index + 4).some(statesResult));
}

/** In "usual care (no drug)" the brackets explain a term. */
function isGloss(tokens: readonly Token[], index: number): boolean {
  const close = tokens.findIndex(({ word }, at) => at > index && word === ")");
  return tokens[index - 1]?.word === "(" && close > 0 && !tokens.slice(index, close).some(statesResult);
}

const negates = (token: Token, index: number, tokens: readonly Token[]): boolean =>
  token.kind === "negation" && !isQualifier(tokens, index) && !isGloss(tokens, index);

function findJoint(tokens: Token[], after: number, upTo: number): number | undefined {
  const between = tokens.slice(after + 1, upTo + 1);
  // A negation reaches over a list: "did not reduce pain, shorten stay or improve sleep".
  if (/^(?:or|nor)$/.test(between.at(-2)?.word ?? "")) return undefined;
  let depth = 0;
  const outside = between.map(({ word }) => {
    if (/^[)\]]$/.test(word)) depth = Math.max(0, depth - 1);
    if (/^[([]$/.test(word)) depth++;
    return depth === 0 || word === "(" ? word : "";
  });
  const commaAnd = outside.findLastIndex((word, at) => word === "and" && outside[at - 1] === ",");
  const joints = [commaAnd, ...JOINTS.map((joint) => outside.findLastIndex((word) => joint.test(word)))];
  const at = joints.find((index) => index >= 0);
  return at === undefined ? undefined : after + 1 + at;
}

function splitAtJoints(tokens: Token[]): Token[][] {
  const marks = tokens.flatMap((token, index) => (statesResult(token) || negates(token, index, tokens) ? [index] : []));
  const cuts = marks.slice(1).flatMap((mark, index) => {
    const previous = marks[index] ?? 0;
    // "Neither A nor B" and "no patient in A and B improved" still wait for their verb.
    const word = tokens[previous]?.word ?? "";
    const waiting = /^n(?:either|or)$/.test(word) || (/^no(?:ne)?$/.test(word) && mark - previous < 5);
    return (waiting ? undefined : findJoint(tokens, previous, mark)) ?? [];
  });
  return [0, ...cuts].map((start, index) => tokens.slice(start, cuts[index]));
}

function splitAtContrasts(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    if (/^[([]$/.test(token.word)) depth++;
    if (/^[)\]]$/.test(token.word)) depth = Math.max(0, depth - 1);
    if (token.word === "\n") depth = 0;
    const aside =
      token.word === "," && /^(?:but|although|though|despite|while|whereas)$/.test(parts.at(-1)?.[0]?.word ?? "");
    const closesAside = aside && (parts.at(-2)?.length === 0 || tokens[index - 4]?.word === "but");
    if (depth === 0 && (CONTRAST.test(token.word) || closesAside)) parts.push([]);
    parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.some(({ kind }) => kind !== "punctuation" && kind !== "filler"));
}

/** "A greater reduction" is one direction, down; "less effective" is worse. */
function readDirections(tokens: Token[]): Direction[] {
  const found = tokens.flatMap(({ kind, word }, at) => (isDirection(kind) ? [{ direction: kind, word, at }] : []));
  const changes = found.filter(({ word }) => !MAGNITUDE.test(word));
  const plain = found.filter((size) => {
    if (!MAGNITUDE.test(size.word)) return true;
    const change =
      changes.find(({ at }) => at > size.at && at - size.at <= 2) ?? changes.findLast(({ at }) => at < size.at);
    if (change && size.direction === "down") change.direction = OPPOSITE[change.direction];
    return !change;
  });
  return plain.map(({ direction }) => direction);
}

function readClause(tokens: Token[]): Clause {
  const negated = tokens.some(negates);
  const same = tokens.some(({ kind }) => kind === "same");
  const notSame = tokens.some(({ kind }, at) => kind === "same" && tokens[at - 1]?.word === "not");
  const denied = tokens.some(({ word }) => /^(?:ineffect|nonsignif|insignif)/.test(word));
  return {
    tokens,
    about: keysOf(tokens.filter(({ kind }) => kind === "topic" || kind === "number")),
    negated: (negated || denied) && !notSame,
    same: same && !notSame,
    directions: tokens.some(({ word }) => word === "ineffective") ? ["better"] : readDirections(tokens),
    hedge: tokens.find(({ kind }) => kind === "hedge")?.word,
    association: tokens.find(({ word }) => ASSOCIATION.test(word))?.word,
  };
}

/** "…, but the difference was not significant" names no subject of its own: it takes back what came before. */
function takesBack({ tokens, negated }: Clause): boolean {
  return negated && !tokens.some(({ kind }) => kind === "topic") && tokens.some(({ word }) => /signific/.test(word));
}

/** Splits text into clauses that each state one result. A hedge, or "no evidence that", reaches over "and". */
export function readClauses(tokens: Token[]): Clause[] {
  const clauses: Clause[] = [];
  for (const part of splitAtContrasts(tokens)) {
    let governing: Clause | undefined;
    let doubted = false;
    for (const clause of splitAtJoints(part).map(readClause)) {
      const previous = clauses.at(-1);
      if (previous && takesBack(clause)) {
        clauses[clauses.length - 1] = readClause([...previous.tokens, ...clause.tokens]);
        continue;
      }
      clause.hedge ??= governing?.hedge;
      clause.association ??= governing?.association;
      clause.negated ||= doubted;
      const that = clause.tokens.findLastIndex(({ word }) => word === "that");
      doubted ||= that > 0 && clause.tokens.slice(Math.max(0, that - 4), that).some(negates);
      governing = clause;
      clauses.push(clause);
    }
  }
  return clauses;
}

/** Whether a rise or a fall is good news, where the outcome makes that plain: less pain is "better". */
export function impliedWorth({ directions: [direction, ...others], about }: Clause): Direction | undefined {
  if (others.length > 0 || (direction !== "up" && direction !== "down")) return undefined;
  const [wanted, unwanted] = [WANTED, UNWANTED].map((outcomes) => [...about].some((key) => outcomes.has(key)));
  if (wanted === unwanted) return undefined;
  return wanted === (direction === "up") ? "better" : "worse";
}
