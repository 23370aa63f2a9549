import { contentWords, STOP_WORDS, stem, stems, words } from "./words.js";

// Words that narrow a term without changing what it names.
const QUALIFIER =
  /^(?:acute|mild|moderate|severe|early|advanced|oral|daily|regular|routine|(?:high|low)-dose|(?:long|short)-term|adult|older|elderly|hospitali[sz]ed|overall|all-cause|total|major|supplement(?:s|ation)?|therapy|treatments?|use|levels?|rates?|risks?|scores?|attacks?|episodes?|symptoms?|infections?|patients?|disease|drugs?|administration|intake|consumption|events?)$/i;
// Without these the rest would be an organ or an adjective: "liver disease", "heart attack", "physical therapy".
const COMPLETES_A_NAME = /^(?:disease|attacks?|therapy|infections?|events?|drugs?|rates?|treatments?)$/i;
const STANDS_ALONE = /(?:['’]s|ins?|ines?|ols?|mab|ib|ides?|ates?|one|ia|\d|\b\p{Lu}+)$/u;

/** A term without its qualifiers: "acute migraine attacks" gives "migraine". */
export function coreOf(term: string): string {
  const all = term.split(/\s+/);
  const core = all.filter((word, index) => {
    const before = all[index - 1];
    const needed = before && COMPLETES_A_NAME.test(word) && !STANDS_ALONE.test(before) && !QUALIFIER.test(before);
    return needed || !QUALIFIER.test(word);
  });
  return core.length > 0 ? core.join(" ") : term;
}

/** A text's stems, with each lone letter or number also joined to the word before it: "vitamin d", "type 2". */
export const termUnits = (text: string): string[] => toUnits(contentWords(text));

export function toUnits(content: readonly string[]): string[] {
  const list = content.map((word) => ROMAN[word] ?? stem(word));
  return list.map((word, index) => (index > 0 && isMark(word) ? `${list[index - 1]} ${word}` : word));
}

const ROMAN: Record<string, string> = { i: "1", ii: "2", iii: "3" };
const isMark = (word: string): boolean => /^(?:[a-z]|\d{1,2})$/.test(word);

/** The share of a term's words that stand in the text, for the best of the terms. "Vitamin D" is not in "vitamin A". */
export function coverage(terms: readonly string[], units: ReadonlySet<string>): number {
  let best = 0;
  for (const term of terms) {
    const wanted = termUnits(coreOf(term));
    const missing = wanted.filter((unit) => !units.has(unit));
    const namesAnother = missing.some((unit) => /^(?:vitamin|type|hepat|influenza|factor|il|interleukin) /.test(unit));
    if (wanted.length > 0 && !namesAnother) best = Math.max(best, 1 - missing.length / wanted.length);
  }
  return best;
}

/** The short forms that a text defines for any of the terms, as in "hydroxychloroquine (HCQ)", and the reverse. */
export function aliasesIn(text: string, terms: readonly string[]): string[] {
  const aliases: string[] = [];
  for (const match of text.matchAll(/[([]([\p{L}\d][\p{L}\d-]{1,9})(?:[)\]]|[,;] )/gu)) {
    const short = match[1] ?? "";
    const long = /\p{Lu}/u.test(short)
      ? longFormOf(short, text.slice(Math.max(0, match.index - 120), match.index))
      : "";
    if (!long) continue;
    const longStems = stems(coreOf(long));
    const names = (term: string): boolean => {
      const wanted = stems(coreOf(term));
      // "Estrogen receptor" holds the word, but names another thing.
      return wanted.includes(longStems.at(-1) ?? "") && wanted.every((word) => longStems.includes(word));
    };
    if (terms.some(names)) aliases.push(short);
    if (terms.some((term) => words(term).join() === words(short).join())) aliases.push(long);
  }
  return [...aliases, ...terms.flatMap((term) => undefinedInitials(term, text))];
}

/** A term with one part of it shortened or spelt out as the text does: "trough FEV1", "late IRIS". */
export function abbreviate(term: string, text: string): string[] {
  const parts = term.split(" ");
  const written = text.match(/[\p{L}\d]+/gu) ?? [];
  const initialsOf = (list: readonly string[]): string => list.map((word) => word.charAt(0).toUpperCase()).join("");
  const spelt = (term.match(/\b[A-Z]{3,6}\b/g) ?? []).flatMap((short) => {
    const at = initialsOf(written).indexOf(short);
    const long = at < 0 ? [] : written.slice(at, at + short.length);
    return long.length > 0 && long.every((word) => /^\p{L}\p{Ll}{2}/u.test(word) && !STOP_WORDS.has(word))
      ? [term.replace(short, long.join(" "))]
      : [];
  });
  const short = parts.flatMap((_, from) =>
    [2, 3, 4, 5].flatMap((size) => {
      const long = parts.slice(from, from + size).join(" ");
      const initials = from + size <= parts.length ? initialsOf(contentWords(long)) : "";
      const used = initials.length >= size ? written.find((word) => word.replace(/[1s]$/, "") === initials) : undefined;
      if (!used) return [];
      // Two letters, or letters that the text defines, may well stand for something else.
      const isDefined = text.includes(`(${used})`);
      const holds = isDefined ? aliasesIn(text, [long]).includes(used) : initials.length > 2;
      return holds ? [term.replace(long, used)] : [];
    }),
  );
  return [...spelt, ...short];
}

/** A paper may use "AD" for Alzheimer's disease without saying so. */
function undefinedInitials(term: string, text: string): string[] {
  const parts = contentWords(term).filter((word, at) => at > 0 || !QUALIFIER.test(word));
  const initials = parts.map((word) => word.charAt(0).toUpperCase()).join("");
  const used = /^[A-Z]{2,5}$/.test(initials) && new RegExp(`\\b${initials}\\b`).test(text);
  return used && !text.includes(`(${initials})`) ? [initials] : [];
}

/** Schwartz and Hearst's method: find the short form's letters from right to left, the first at a word's start. */
function longFormOf(short: string, before: string): string {
  const letters = short.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  const window = (before.split(/[.;:()]\s/).at(-1) ?? "")
    .trim()
    .split(/\s+/)
    .slice(-letters.length - 2)
    .join(" ");
  const lower = window.toLowerCase();
  let at = lower.length;
  for (let index = letters.length - 1; index >= 0; index--) {
    do at = at > 0 ? lower.lastIndexOf(letters.charAt(index), at - 1) : -1;
    while (index === 0 && at > 0 && /[\p{L}\d]/u.test(lower.charAt(at - 1)));
    if (at < 0) return "";
  }
  return window.slice(at);
}
