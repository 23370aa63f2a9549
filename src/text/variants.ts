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
  return swapWithin(SCALES, term, vocabulary);
}

function swapWithin(sets: readonly string[][], term: string, vocabulary: ReadonlySet<string>): string[] {
  const lower = term.toLowerCase();
  return sets
    .filter((set) => set.some((member) => lower.includes(member)))
    .flatMap((set) => {
      const member = new RegExp(`\\b(?:${set.join("|")})s?\\b`, "i");
      const used = member.test(term) ? set.filter((other) => words(other).every((word) => vocabulary.has(word))) : [];
      return used.map((other) => term.replace(member, other));
    });
}

// Words for one measure that stemming does not bring together.
const SAME_MEASURE = `mortality death deaths died fatalities
bleeding haemorrhage hemorrhage bleeds
recurrence relapse recurred recurrent
hospitalisation hospitalization admission admitted
adherence compliance
cessation abstinence quit quitting
withdrawal withdrew discontinuation dropout dropouts
intake consumption
virological virologic viral
renal kidney
hepatic liver
cardiac heart
pulmonary lung
tolerance tolerability tolerated
response responders responded
resolution resolved
failure failed
vomiting emesis
pruritus itch itching
operative operating operation surgical surgery
preterm premature
caesarean cesarean`
  .split("\n")
  .map((line) => line.split(" "));
const SAME_PHRASE = [
  ["adverse events", "adverse effects", "side effects", "adverse reactions"],
  ["length of hospital stay", "length of stay", "hospital stay", "duration of hospitalization"],
  ["food intake", "energy intake", "caloric intake", "calorie intake"],
  ["birthweight", "birth weight"],
];

/** "Stroke mortality" gives "stroke deaths" and the like, for those words that the vocabulary has. */
export function reword(term: string, vocabulary: ReadonlySet<string>): string[] {
  return swapWithin([...SAME_MEASURE, ...SAME_PHRASE], term, vocabulary);
}
