import { isSignificant, readEstimates, sideOf } from "../../appraisal/estimates.js";
import {
  BAD_THING,
  BETTER,
  DECREASE,
  GOOD_THING,
  INCREASE,
  NEGATION,
  NO_EFFECT,
  WORSE,
} from "../../text/vocabulary.js";
import { words } from "../../text/words.js";
import type { Clause } from "./clauses.js";

/** What a clause says happened to its first-named group. "differs" has no direction; "unclear" is the authors' doubt. */
export type Change = "up" | "down" | "better" | "worse" | "none" | "differs" | "unclear";

const OPPOSITES: Partial<Record<Change, Change>> = { up: "down", down: "up", better: "worse", worse: "better" };
export const opposite = (change: Change): Change => OPPOSITES[change] ?? change;

const DOUBT =
  /\b(?:inconclusive|uncertain|unclear|underpowered|conflicting|equivocal|(?:insufficient|not enough|too little) (?:evidence|data)|(?:evidence|data)\b.{0,40} (?:is|are|was|were|remains?) insufficient|too (?:small|few|imprecise)|(?:cannot|could not|can not) (?:be )?(?:exclude|rule|determine|conclude|draw))/i;
const LITTLE =
  /\b(?:little|minimal|marginal)(?: or no| to no| if any|, if any,)? (?:\w+ )?(?:effect|benefit|difference|impact|influence|value|evidence|role)|\bas \w+ as\b(?<!well as)/i;
const LINK =
  /^(?:differ\w*|significan\w+|effects?|affect\w*|associat\w+|correlat\w+|relat(?:ed|ion\w*)|chang\w+|alter\w*|impact\w*|influenc\w+|predict\w*|modif\w+)$/;
const CLAIMED = /^(?:evidence|support\w*|efficacy|recommend\w*|justif\w+|work|value|role|confirm\w*)$/;
const NEGATION_REACH = 7;

function changeOf(word: string): Change | undefined {
  if (BETTER.test(word)) return "better";
  if (WORSE.test(word)) return "worse";
  if (INCREASE.test(word)) return "up";
  return DECREASE.test(word) ? "down" : undefined;
}

/** Whether a negation governs a word of effect: "did not reduce", but not "patients with no pain improved". */
function deniesEffect(list: readonly string[]): boolean {
  return list.some((word, at) => {
    if (!NEGATION.test(word) || list[at + 1] === "only") return false;
    if (word === "non") return /^(?:significant|inferior)/.test(list[at + 1] ?? "");
    const describesGroup = /^(?:with|to|than|versus|or|and|had|who|heart|renal|treatment)$/.test(list[at - 1] ?? "");
    if (word === "without" || (describesGroup && word === "no"))
      return isEffect(list[at + 1]) || isEffect(list[at + 2]);
    return list.slice(at + 1, at + 1 + (word === "neither" ? 2 : 1) * NEGATION_REACH).some(isEffect);
  });
}

function isEffect(word = ""): boolean {
  return changeOf(word) !== undefined || LINK.test(word) || CLAIMED.test(word);
}

/** The first word of direction, read with its modifier: "less effective" is worse, and a "greater reduction" is down. */
function directionIn(list: readonly string[]): { change: Change; at: number } | undefined {
  for (const [at, word] of list.entries()) {
    const change = changeOf(word);
    const isBound = list[at + 1] === "than" && /^\d/.test(list[at + 2] ?? "");
    if (
      !change ||
      isBound ||
      list[at - 1] === "or" ||
      /^(?:dose|limbs?|extremit|urinary|respiratory)/.test(list[at + 1] ?? "")
    )
      continue;
    const grades = /^(?:more|greater|larger|less|smaller|higher|lower)$/.test(word);
    const graded = grades
      ? list
          .slice(at + 1, at + 4)
          .map(changeOf)
          .find(Boolean)
      : undefined;
    if (!graded) return { change, at };
    return { change: change === "down" ? opposite(graded) : graded, at };
  }
  return undefined;
}

/** 1 for a thing that a patient wants more of, -1 for less, 0 if unknown. The last noun rules: "pain relief" is good. */
export function valenceOf(list: readonly string[]): number {
  const valences = list.map((word) => Number(GOOD_THING.test(word)) - Number(BAD_THING.test(word)));
  let at = valences.findIndex(Boolean);
  while (at >= 0 && valences[at + 1]) at++;
  const timed = /\btime (?:to|until)\b/.test(list.slice(0, Math.max(0, at)).join(" "));
  return (valences[at] ?? 0) * (timed ? -1 : 1);
}

/** "62% versus 31%". */
function comparePercentages(text: string): Change | undefined {
  const shares = [...text.replace(/\b9[059] ?% ?(?:CI|conf)/gi, "").matchAll(/(\d+(?:[.·]\d+)?) ?%/g)].map(
    ([, share = ""]) => Number(share.replace("·", ".")),
  );
  const [first, last] = [shares[0], shares.at(-1)];
  if (first === undefined || last === undefined || first === last || shares.length > 4) return undefined;
  return first > last ? "up" : "down";
}

export type ClauseChange = { change: Change /** Of the thing that changed. */; valence: number };

/** `names` are words that belong to the question's own terms, and so state no result: the "decline" of "cognitive decline". */
export function readChange({ text, prose }: Clause, names: ReadonlySet<string>): ClauseChange | undefined {
  const all = words(prose);
  const list = all.map((word, at) =>
    names.has(`${all[at - 1]} ${word}`) || names.has(`${word} ${all[at + 1]}`) ? "" : word,
  );
  const direction = directionIn(list);
  const at = direction?.at ?? 0;
  const valence = valenceOf(all.slice(at + 1, at + 7)) || valenceOf(all.slice(0, at)) || valenceOf(all);
  const read = (change: Change): ClauseChange => ({ change, valence });

  if (DOUBT.test(prose)) return read("unclear");
  if (deniesEffect(list) || LITTLE.test(prose) || /^\W*(?:but|and) not\b/.test(prose)) return read("none");
  const sameness = list.findIndex((word) => NO_EFFECT.test(word));
  const [estimate] = readEstimates(text);
  const significant = estimate ? sideOf(estimate) !== 0 : isSignificant(text);
  if (significant === false || (sameness >= 0 && !significant && (!direction || !list.includes("significantly"))))
    return read("none");
  if (direction) return read(direction.change);
  if (estimate) return read(sideOf(estimate) > 0 ? "up" : "down");
  if (significant) return read(comparePercentages(text) ?? "differs");
  return list.some((word) => LINK.test(word)) ? read("differs") : undefined;
}
