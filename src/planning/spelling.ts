import leven from "leven";
import { type Concepts, requiredTerms } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import { capitalise } from "../text/phrases.js";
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
const FEW_RECORDS = 3;
const FAR_COMMONER = 5;
// One letter here makes the opposite: hypotension is no slip for hypertension.
const OPPOSED = /^(?:hyper|hypo|inter|intra|micro|macro|ante|anti|endo|exo)/;

const wordsIn = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
const VOCABULARY = new Set(wordsIn([COMMON_DISEASES, ...KNOWN_NAMES, ...CLASS_MEMBERS, ...BRAND_WORDS].join(" ")));
const KNOWN_STEMS = new Set([...VOCABULARY].map(stem));

/** How many records use each word. */
export type Usage = Map<string, number>;

export function usageIn(records: readonly Evidence[]): Usage {
  const usage: Usage = new Map();
  for (const { citation, content, mesh = [] } of new Map(records.map((record) => [record.id, record])).values()) {
    for (const word of new Set(wordsIn([citation.title, content, ...mesh].join(" "))))
      usage.set(word, (usage.get(word) ?? 0) + 1);
  }
  return usage;
}

/** In any inflection. */
function usesOf(word: string, usage: Usage): number {
  const forms = [...usage].filter(([other]) => other[0] === word[0] && stem(other) === stem(word));
  return Math.max(0, ...forms.map(([, count]) => count));
}

/** The words that the user typed for the question's concepts. */
export function typedWords(question: string, concepts: Concepts): string[] {
  const asked = new Set(wordsIn(requiredTerms(concepts).flat().join(" ")));
  return [...new Set(wordsIn(question))].filter((word) => asked.has(word) && !STOP_WORDS.has(word));
}

/** The words worth looking up. Where the question got an answer, only a rare word close to a known name is. */
export function doubtfulAmong(words: readonly string[], usage: Usage, isAnswered: boolean): string[] {
  return words
    .filter((word) => !KNOWN_STEMS.has(stem(word)))
    .filter((word) => {
      const [isRare, isClose] = [usesOf(word, usage) < FEW_RECORDS, nearestTo(word) !== undefined];
      return isAnswered ? isRare && isClose : isRare || isClose;
    });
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
    .filter(({ word, slips }) => slips <= mostSlips && stem(word) !== stem(typed))
    .sort((a, b) => a.slips - b.slips)[0]?.word;
}

/** Papers have slips of their own, so a word that some use is still doubted if its neighbour is far commoner. */
export function respellingsOf(words: readonly string[], usage: Usage): Respelling[] {
  const commonestFirst = [...usage].sort((a, b) => b[1] - a[1]).map(([word]) => word);
  return words.flatMap((typed) => {
    const meant = nearestTo(typed, commonestFirst);
    return meant && usesOf(meant, usage) >= FAR_COMMONER * usesOf(typed, usage) ? [{ typed, meant }] : [];
  });
}

/** The question as it may have been meant. */
export function respelt(question: string, respellings: readonly Respelling[]): string {
  return question.replace(WORD, (word) => {
    const meant = respellings.find(({ typed }) => typed === word.toLowerCase())?.meant ?? word;
    return /^\p{Lu}/u.test(word) ? capitalise(meant) : meant;
  });
}
