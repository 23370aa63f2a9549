import leven from "leven";
import { type Concepts, requiredTerms } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import { STOP_WORDS, stem } from "../text/words.js";
import { BRAND_WORDS } from "./brand-names.js";
import { CLASS_MEMBERS } from "./drug-classes.js";
import { KNOWN_NAMES } from "./synonyms.js";

export type Respelling = { typed: string; meant: string };

const COMMON_DISEASES = `alzheimer anaemia angina anxiety arrhythmia arthritis asthma bronchiolitis bronchitis cirrhosis
  constipation crohn delirium dementia diabetes eczema endometriosis epilepsy fibromyalgia glaucoma headache hepatitis
  hypoglycaemia hypotension hypothyroidism hyperthyroidism incontinence insomnia lymphoma malaria melanoma meningitis
  menopause migraine nausea neuropathy obesity oesophagitis osteoarthritis osteoporosis pancreatitis parkinson pneumonia
  psoriasis psychosis rhinitis schizophrenia sepsis sinusitis spasticity tinnitus ulcer urticaria vertigo`;

/** A shorter word is one letter from too many others. */
const WORD = /\p{L}{5,}/gu;
/** From this length, a word may be two letters out. */
const LONG_WORD = 8;
// One letter here makes the opposite: hypotension is no slip for hypertension.
const OPPOSED = /^(?:hyper|hypo|inter|intra|micro|macro|ante|anti|endo|exo)/;

const wordsIn = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
const VOCABULARY = new Set(wordsIn([COMMON_DISEASES, ...KNOWN_NAMES, ...CLASS_MEMBERS, ...BRAND_WORDS].join(" ")));
const KNOWN_STEMS = new Set([...VOCABULARY].map(stem));

/** The words of the records, the commonest first. */
export function vocabularyOf(records: readonly Evidence[]): string[] {
  const counts = new Map<string, number>();
  for (const { citation, content, mesh = [] } of records) {
    for (const word of new Set(wordsIn([citation.title, content, ...mesh].join(" "))))
      counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
}

/** The words that the user typed for the question's concepts. */
export function typedWords(question: string, concepts: Concepts): string[] {
  const asked = new Set(wordsIn(requiredTerms(concepts).flat().join(" ")));
  return [...new Set(wordsIn(question))].filter((word) => asked.has(word) && !STOP_WORDS.has(word));
}

/** Those of the words that are neither known names nor, in any inflection, among the words `seen`. */
export function unknownAmong(words: readonly string[], seen: readonly string[]): string[] {
  const unlisted = words.filter((word) => !KNOWN_STEMS.has(stem(word)));
  const stems = new Set(unlisted.length > 0 ? seen.map(stem) : []);
  return unlisted.filter((word) => !stems.has(stem(word)));
}

const lettersOf = (word: string): string => [...word].sort().join("");

function slipsBetween(typed: string, word: string): number {
  if (Math.abs(typed.length - word.length) > 2) return Number.POSITIVE_INFINITY;
  const [one, other] = [typed, word].map((each) => OPPOSED.exec(each)?.[0]);
  if (one && other && one !== other) return Number.POSITIVE_INFINITY;
  const edits = leven(typed, word, { maxDistance: 3 });
  // Two letters that changed places are one slip.
  return edits === 2 && lettersOf(typed) === lettersOf(word) ? 1 : edits;
}

/** The nearest known name or word `seen`, if any is near enough to be what was meant. */
export function nearestTo(typed: string, seen: readonly string[] = []): string | undefined {
  const mostSlips = typed.length >= LONG_WORD ? 2 : 1;
  return [...VOCABULARY, ...seen]
    .filter((word) => word[0] === typed[0] || typed.length >= LONG_WORD)
    .map((word) => ({ word, slips: slipsBetween(typed, word) + (word[0] === typed[0] ? 0 : 1) }))
    .filter(({ slips }) => slips <= mostSlips)
    .sort((a, b) => a.slips - b.slips)[0]?.word;
}

/** The question as it may have been meant. */
export function respelt(question: string, respellings: readonly Respelling[]): string {
  return question.replace(WORD, (word) => {
    const meant = respellings.find(({ typed }) => typed === word.toLowerCase())?.meant ?? word;
    return /^\p{Lu}/u.test(word) ? meant.charAt(0).toUpperCase() + meant.slice(1) : meant;
  });
}
