import { type Estimate, isSignificant, readEstimates, sideOf } from "../../appraisal/estimates.js";
import { outside, type Span, type Token } from "../../text/mentions.js";
import { BETTER, DECREASE, INCREASE, NEGATION, NO_EFFECT, WORSE } from "../../text/vocabulary.js";
import { type Clause, inProse, NOT_SIGNIFICANT } from "./clauses.js";
import { compareFigures } from "./figures.js";

/** What a clause says happened to its first-named group. "differs" has no direction; "unclear" is the authors' doubt. */
export type Change = "up" | "down" | "better" | "worse" | "none" | "differs" | "unclear";

const OPPOSITES: Partial<Record<Change, Change>> = { up: "down", down: "up", better: "worse", worse: "better" };
export const opposite = (change: Change): Change => OPPOSITES[change] ?? change;

export type ClauseChange = {
  change: Change;
  /** What says so: a denied effect, a word of sameness or of direction, or only the figures. */
  basis: "denial" | "sameness" | "direction" | "ratio" | "figures";
  /** The word that says so. */
  cue?: Token;
  estimate?: Estimate;
  /** A p value or an interval goes with it. */
  tested?: boolean;
};

const DOUBT =
  /\b(?:inconclusive|uncertain|unclear|underpowered|conflicting|equivocal|remains? to be|(?:insufficient|not enough|too little) (?:evidence|data)|no (?:\w+ ){0,2}data (?:is|are) available|(?:evidence|data)\b.{0,40} (?:is|are|was|were|remains?) insufficient|too (?:small|few|imprecise)|(?:cannot|could not|can not) (?:be )?(?:exclude|rule|determine|conclude|draw))/i;
const LITTLE =
  /\b(?:little|minimal|marginal)(?: or no| to no| if any|, if any,)? (?:\w+ )?(?:effect|benefit|difference|impact|influence|value|evidence|role)|\b(?:trend(?:ed)?|tendency|tended|numerical(?:ly)?)\b|^\W*(?:but|and) not\b|^\W*nor\b/i;
// The denial comes last: "evidence that it works was lacking".
const DENIED_AFTER =
  /\b(?:evidence|proof|benefits?|effects?|efficacy|effectiveness|improvements?|reductions?|differences?|superiority)\b.* (?:(?:is|are|was|were|remains?) (?:still )?(?:lacking|absent)|(?:is|are|was|were|has|have|could) not (?:been |be )?(?:found|seen|shown|observed|detected|demonstrated|confirmed|established|evident|supported))\b/i;
const AS_GOOD_AS = /\bas (?:effective|efficacious|good|safe|well tolerated)\w* as\b/i;
const LINK =
  /^(?:differ\w*|significan\w+|effects?|affect\w*|associat\w+|correlat\w+|relat(?:ed|ion\w*)|chang\w+|alter\w*|impact\w*|influenc\w+|predict\w*|modif\w+)$/;
const CLAIMED = /^(?:evidence|support\w*|efficacy|recommend\w*|justif\w+|work|value|role|confirm\w*)$/;
const GRADES = /^(?:more|greater|greatest|larger|less|smaller|higher|lower)$/;
const NAMES_A_THING = /^(?:doses?|dosages?|limbs?|extremit|urinary|respiratory|back|gastro|lobe)/;
/** A hazard ratio below 1 means more of these. */
const COUNTS_TIME = /surviv|time to/i;
const NEGATION_REACH = 7;

function changeOf(word = ""): Change | undefined {
  if (BETTER.test(word)) return "better";
  if (WORSE.test(word)) return "worse";
  if (INCREASE.test(word)) return "up";
  return DECREASE.test(word) ? "down" : undefined;
}

const isEffect = (word = ""): boolean => changeOf(word) !== undefined || LINK.test(word) || CLAIMED.test(word);

/** Whether a word says what happened to a thing, and so is no part of its name. */
export const statesResult = (word: string): boolean => isEffect(word) || NEGATION.test(word) || NO_EFFECT.test(word);

/** Whether a negation governs a word of effect: "did not reduce", but not "patients with no pain improved". */
function deniesEffect(list: readonly string[]): boolean {
  return list.some((word, at) => {
    if (!NEGATION.test(word) || list[at + 1] === "only") return false;
    if (word === "non") return /^(?:significant|inferior)/.test(list[at + 1] ?? "");
    const [previous = "", next = ""] = [list[at - 1], list[at + 1]];
    // "Withdrawals for lack of efficacy" names an outcome.
    if (word === "lack" && /^(?:to|for|of)$/.test(previous)) return false;
    const describesGroup =
      (word === "no" && /^(?:with|to|than|versus|or|and|had|who)$/.test(previous)) ||
      /^(?:receiv|tak|treated|given|undergo)/.test(next);
    const reach = word === "without" || describesGroup ? 2 : NEGATION_REACH * (word === "neither" ? 2 : 1);
    return list.slice(at + 1, at + 1 + reach).some(isEffect);
  });
}

type Cue = { change: Change; token: Token };

/** Words of direction, each read with its modifier: "less effective" is worse, and a "greater reduction" is down. */
function directionsIn(tokens: readonly Token[]): Cue[] {
  const word = (at: number): string => tokens[at]?.word ?? "";
  const isFollowed = (at: number): boolean => /^(?:in|of)$/.test(word(at + 1));
  const cues: Cue[] = [];
  for (const [at, token] of tokens.entries()) {
    const change = changeOf(token.word);
    const isBound = (word(at + 1) === "than" && /^\d/.test(word(at + 2))) || word(at - 1) === "or";
    if (!change || isBound || NAMES_A_THING.test(word(at + 1))) continue;
    if (word(at + 1) === "than" && word(at + 2) === "normal") continue;
    const last = cues.at(-1);
    // A "greater effect on pain" is not more pain.
    const effectAt = [1, 2].find((gap) => word(at + gap) === "effect" && /^(?:on|than)$/.test(word(at + gap + 1)));
    if (effectAt && GRADES.test(token.word)) {
      cues.push({ change: change === "up" ? "better" : "worse", token });
      continue;
    }
    const distance = last ? at - tokens.indexOf(last.token) : 0;
    const isJoined = tokens.slice(at - distance, at).some((each) => /^(?:and|or|with|than)$/.test(each.word));
    if (last && GRADES.test(last.token.word) && distance <= 3 && !isJoined && !GRADES.test(token.word)) {
      last.change = last.change === "down" ? opposite(change) : change;
    } else if (
      last &&
      GRADES.test(token.word) &&
      /(?:tions?|ments?|ease)$/.test(last.token.word) &&
      /^(?:was|were|is|significantly)$/.test(word(at - 1))
    ) {
      // "The reduction in pain was smaller."
      if (change === "down") last.change = opposite(last.change);
    } else if (
      last &&
      GRADES.test(last.token.word) &&
      /^(?:reduction|decrease|decline)s?$/.test(token.word) &&
      !isFollowed(at)
    ) {
      // "Greater weight and blood pressure reductions."
      last.change = last.change === "down" ? "up" : "down";
    } else if (last && /^effective/.test(last.token.word) && distance <= 3 && /ing$/.test(token.word)) {
      // "Less effective in reducing pain."
      last.change = last.change === "worse" ? opposite(change) : change;
    } else cues.push({ change, token });
  }
  return cues;
}

/** A verb mostly comes before its object, and governs the whole list that follows it. */
function nearest(cues: readonly Cue[], prose: string, outcome?: Span): Cue | undefined {
  if (!outcome) return cues[0];
  const distance = ({ token }: Cue): number => {
    if (token.end <= outcome.start) return outcome.start - token.end;
    const between = prose.slice(outcome.end, token.start).replace(/ +/g, " ");
    // In "less pain, and more sleep" the second word has an object of its own.
    const opensNextItem = /(?:,|\band)(?: an?| \w+ly)* $/.test(between);
    return opensNextItem ? Number.MAX_SAFE_INTEGER : 2 * between.length;
  };
  return cues.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** One word cannot tell of effects that go both ways: in "reduced pain (RR 0.5) and rash (RR 3)" it stops at the first. */
function isSpent({ token }: Cue, own: Estimate, all: readonly Estimate[]): boolean {
  const first = all.find(({ start }) => start > token.start);
  return first !== undefined && first.start < own.start && sideOf(first) === -sideOf(own);
}

/**
 * What happened to the outcome, or to whatever the clause is about. `names` are the places that name a group or a
 * thing, and so state no result: the "decline" of "cognitive decline".
 */
export function readChange(clause: Clause, names: readonly Span[], outcome?: Span): ClauseChange | undefined {
  const { text, prose } = clause;
  const tokens = outside(clause.tokens, names).filter((token) => inProse(clause, token));
  const list = tokens.map(({ word }) => word);
  const direction = nearest(directionsIn(tokens), prose, outcome);
  // In a list of outcomes, each one's figures follow it.
  const tail = text.slice(outcome?.start ?? 0);
  const estimates = readEstimates(text);
  const estimate =
    estimates.find(({ start }) => start >= (outcome?.start ?? 0)) ??
    (estimates.length === 1 ? estimates[0] : undefined);
  const significant = estimate ? sideOf(estimate) !== 0 : (isSignificant(tail) ?? isSignificant(text));
  const read = (change: Change, basis: ClauseChange["basis"]): ClauseChange => ({
    change,
    basis,
    cue: direction?.token,
    estimate,
    tested: significant !== undefined,
  });

  if (DOUBT.test(prose)) return read("unclear", "denial");
  // In a list of outcomes, the ratio right after one is its own, whatever the words say of the others.
  const isOwn =
    outcome &&
    estimate &&
    estimates.length > 1 &&
    estimate.start > outcome.end &&
    !/[a-z],|\band\b/.test(prose.slice(outcome.end, estimate.start));
  if (
    isOwn &&
    significant &&
    estimate.measure !== "difference" &&
    !COUNTS_TIME.test(prose) &&
    (!direction || isSpent(direction, estimate, estimates))
  )
    return read(sideOf(estimate) > 0 ? "up" : "down", "ratio");
  if (
    deniesEffect(list) ||
    DENIED_AFTER.test(prose) ||
    NOT_SIGNIFICANT.test(prose) ||
    (LITTLE.test(prose) && !significant)
  )
    return read("none", "denial");
  const same =
    list.some(
      (word, at) =>
        NO_EFFECT.test(word) && (word !== "same" || /^(?:in|for|as|between|with|)$/.test(list[at + 1] ?? "")),
    ) || AS_GOOD_AS.test(prose);
  if (same && !significant && (!direction || !list.includes("significantly"))) {
    return read(
      "none",
      list.some((word) => /^(?:in|un|non|futil)/.test(word) && NO_EFFECT.test(word)) ? "denial" : "sameness",
    );
  }
  if (significant === false) return read("none", "figures");
  // A significant ratio is surer than a word that may belong to something else.
  const isBare = estimate && estimate.measure !== "difference" && /^(?:better|worse)$/.test(direction?.change ?? "");
  if (isBare && outcome && !COUNTS_TIME.test(prose)) return read(sideOf(estimate) > 0 ? "up" : "down", "ratio");
  if (direction) return read(direction.change, "direction");
  if (estimate) {
    const isTime =
      estimate.measure === "HR" &&
      outcome &&
      COUNTS_TIME.test(prose.slice(Math.max(0, outcome.start - 8), outcome.end)) &&
      !/death|mortality/i.test(text);
    return read(sideOf(estimate) > 0 !== Boolean(isTime) ? "up" : "down", "ratio");
  }
  const order = significant || list.includes("significantly") ? compareFigures(text, names, outcome?.start ?? 0) : 0;
  if (order !== 0) return read(order > 0 ? "up" : "down", "figures");
  return significant || list.some((word) => LINK.test(word)) ? read("differs", "direction") : undefined;
}
