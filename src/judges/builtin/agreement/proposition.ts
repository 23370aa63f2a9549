import { mainClause } from "../../../planning/main-clause.js";
import { aliasesIn, termUnits } from "../../../text/terms.js";
import { words } from "../../../text/words.js";
import type { Question } from "../question.js";
import { ASKS, BETTER, DOWN, SCEPTICAL, UP, WORSE } from "./cues.js";

/** What kind of thing "yes" would claim: "link" is any effect, association or fact. */
export type Sense = keyof typeof ASKS | "link";

/** What a question proposes. */
export type Proposition = {
  sense: Sense;
  /** The keys of the words that name what it is about. */
  topic: string[];
  /** The keys of the clause that asks, with its verb. */
  claim: string[];
  /** The wording that the question uses for a direction, and its opposite. */
  direction?: [own: RegExp, opposite: RegExp];
  isSceptical: boolean;
  /** Any difference would be a "yes", for better or worse. */
  asksIfItMatters: boolean;
  /** The question's words, in lower case. */
  wording: string[];
};

const KEY_LENGTH = 6;

const KEPT_WHOLE = / |^(?:hyper|hypo)/;

/** Stemming leaves "prognosis" apart from "prognostic"; their first letters do not. */
const keyOf = (unit: string): string => (KEPT_WHOLE.test(unit) ? unit : unit.slice(0, KEY_LENGTH));
export const keysOf = (text: string): string[] => [...new Set(termUnits(text).map(keyOf))];

/** "Ureter" and "ureteral" get stems of different lengths. */
export const areKin = (a: string, b: string): boolean =>
  Math.min(a.length, b.length) >= 4 && !`${a}${b}`.includes(" ") && (a.startsWith(b) || b.startsWith(a));

/** Words that frame a question, and that a paper on its subject need not repeat. */
const FRAMING = new Set(
  keysOf(`really always still truly actually ever even just only not no yes you time new another more less most best better
  good useful helpful help work effective efficacious beneficial benefit safe feasible possible necessary need needed
  required mandatory justified worth adequate adequately sufficient enough reliable accurate valid acceptable important
  relevant role place matter make difference different same similar affect influence impact effect alter change cause
  lead result contribute associated association related relationship link correlate predict predictor depend increase
  reduce decrease lower higher improve prevent exist occur provide offer give use used using play factor risk option
  alternative approach method tool way patient people study evidence outcome treatment therapy management compared
  following undergoing without type very large small long short term early assess assessment analysis evaluation
  measure receive seen dangerous harmful equivalent contraindication implications significance further consider
  goal effort real see get getting start continue prior extent definitive routine common potential current appropriate
  reasonable reconsider compromised modified problem issue pitfalls determine among case level rate value status true
  agree affected want know tell help show suggest indicate indication superior preferable advantage promising`),
);

const DIRECTIONS: [RegExp, RegExp][] = [
  [UP, DOWN],
  [DOWN, UP],
  [BETTER, WORSE],
  [WORSE, BETTER],
];

function senseOf(clause: string, { asks }: Question): Sense {
  const worded = (Object.keys(ASKS) as (keyof typeof ASKS)[]).find((sense) => ASKS[sense].test(clause));
  if (asks === "equivalence") return worded === "spare" ? worded : "same";
  if (asks === "safety") return "safe";
  if (asks === "harm") return "harm";
  // "Routine" and "adverse" only describe the subject or the object of these.
  if (["increase", "decrease", "difference"].includes(asks)) return "link";
  return worded ?? "link";
}

export function propositionOf(question: Question): Proposition {
  const clause = mainClause(question.text).clause.toLowerCase();
  const directions = DIRECTIONS.filter(([own]) => own.test(clause));
  return {
    sense: senseOf(clause, question),
    topic: keysOf(question.text).filter((key) => !FRAMING.has(key)),
    claim: keysOf(clause),
    direction: directions.length === 1 ? directions[0] : undefined,
    isSceptical: SCEPTICAL.test(clause),
    asksIfItMatters:
      question.asks === "difference" || /\b(?:important|matters?|differen\w+|better|superior)\b/.test(clause),
    wording: words(question.text),
  };
}

/** For each key of a record, the question's keys that it stands for: an abbreviation's words, a synonym's name. */
export function standIns(text: string, question: Question): Map<string, string[]> {
  const found = new Map<string, string[]>();
  const list = question.text.split(/[\s,:?()]+/).filter(Boolean);
  const phrases = list.flatMap((_, at) => [1, 2, 3, 4, 5].map((length) => list.slice(at, at + length).join(" ")));
  const short = (name: string): string | undefined => (keysOf(name).length === 1 ? keysOf(name)[0] : undefined);
  for (const [, long = "", letters = ""] of text.matchAll(/((?:[^\s().]+ ){1,7})\(([\p{L}\d-]{2,8})\)/gu)) {
    const key = short(letters);
    if (key && /\p{Lu}/u.test(letters)) found.set(key, keysOf(aliasesIn(`${long}(${letters})`, [letters])[0] ?? ""));
  }
  for (const phrase of phrases) {
    const initials = phrase.replace(/(\p{L})[\p{L}']*[ -]?/gu, "$1").toUpperCase();
    const key = /^[A-Z]{2,5}$/.test(initials) && new RegExp(`\\b${initials}s?\\b`).test(text) && short(initials);
    if (key && !found.get(key)?.length) found.set(key, keysOf(phrase));
  }
  const { intervention, condition, outcome, comparator } = question;
  for (const [name = "", ...synonyms] of [intervention, condition, outcome, comparator]) {
    for (const key of synonyms.map(short)) if (key && !keysOf(name).includes(key)) found.set(key, keysOf(name));
  }
  return found;
}
