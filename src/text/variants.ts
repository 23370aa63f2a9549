import { words } from "./words.js";

// Papers word one end of a scale in many ways.
const SCALES = `early earlier rapid immediate prompt same-day
late later delayed deferred
high higher increased intensive
low lower reduced restricted restrictive
short shorter brief
long longer extended prolonged
standard usual conventional routine`
  .split("\n")
  .map((line) => line.split(" "));

const SCALE_WORDS = new Set([...SCALES.flat().flatMap(words), "moderate", "medium"]);

/** Whether a word only grades a treatment, and so needs the treatment's name beside it. */
export const isGrade = (word: string): boolean => SCALE_WORDS.has(word) || /^\d/.test(word);

const lettersOf = (word: string): string => [...word].sort().join("");

/** A letter added, dropped or out of place. Never one changed: dysphagia is not dysphasia. */
function isSlipOf(typed: string, word: string): boolean {
  if (typed.length < 7 || typed[0] !== word[0] || typed.at(-1) !== word.at(-1)) return false;
  if (typed.length === word.length) return lettersOf(typed) === lettersOf(word);
  const [short = "", long = ""] = [typed, word].sort((a, b) => a.length - b.length);
  return [...long].some((_, at) => long.slice(0, at) + long.slice(at + 1) === short);
}

/** A term as a text with this vocabulary spells it. */
export function respell(term: string, vocabulary: ReadonlySet<string>): string {
  return term.replace(/\p{L}{7,}/gu, (typed) => {
    const lower = typed.toLowerCase();
    return vocabulary.has(lower) ? typed : ([...vocabulary].find((word) => isSlipOf(lower, word)) ?? typed);
  });
}

/** "Rapid initiation" gives "immediate initiation" and the like, for those words that the vocabulary has. */
export function regrade(term: string, vocabulary: ReadonlySet<string>): string[] {
  return SCALES.flatMap((scale) => {
    const grade = new RegExp(`\\b(?:${scale.join("|")})\\b`, "i");
    const used = grade.test(term) ? scale.filter((other) => words(other).every((word) => vocabulary.has(word))) : [];
    return used.map((other) => term.replace(grade, other));
  });
}
