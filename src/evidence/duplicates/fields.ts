import { STOP_WORDS, words } from "../../text/words.js";
import { isSlip } from "./titles.js";

/** Whether two records agree on a field: undefined if either lacks it. */
export type Agreement = boolean | undefined;

export function agree<Value>(one: Value | undefined, other: Value | undefined): Agreement {
  return one && other ? one === other : undefined;
}

const NOT_A_SURNAME = new Set("and anonymous anon unknown et al de del der den van von la le di da el jr".split(" "));
const AUTHORS_COMPARED = 6;

/** The words of each of the first authors' names, without initials. Exports run names together as "Li X.Wu Y.". */
export function readAuthors(authors: readonly string[]): string[][] {
  return authors
    .slice(0, AUTHORS_COMPARED)
    .flatMap((author) => author.split(/ and |(?<=\b\p{Lu}\.)(?=\p{Lu}[\p{Ll}'])/u, AUTHORS_COMPARED))
    .slice(0, AUTHORS_COMPARED)
    .map((author) => {
      const [surname = ""] = author.replace(/^(?:de|le|van|von),/i, "").split(",");
      const names = words(surname.replace(/(?<=\S)\s+\p{Lu}{1,3}$/u, "").replace(/['’]/g, ""));
      const long = names.filter((name) => name.length > 1);
      const telling = long.filter((name) => !NOT_A_SURNAME.has(name));
      // "Le" alone is a surname.
      return telling.length > 0 ? telling : long.filter((name) => /^(?:l[ae]|d[aei]|van)$/.test(name));
    })
    .filter((names) => names.length > 0);
}

function isSamePerson(one: string[] = [], other: string[] = []): boolean {
  const [ours, theirs] = [one.join(""), other.join("")];
  if (Math.min(ours.length, theirs.length) > 3 && (ours.endsWith(theirs) || theirs.endsWith(ours))) return true;
  return one.some((name) => other.some((candidate) => name === candidate || isSlip(name, candidate)));
}

/** The same first author or, as databases misspell names and put groups first, most of the same authors. */
export function compareAuthors(one: string[][], other: string[][]): Agreement {
  if (one.length === 0 || other.length === 0) return undefined;
  if (isSamePerson(one[0], other[0])) return true;
  const shared = one.filter((author) => other.some((candidate) => isSamePerson(author, candidate))).length;
  return shared >= 2 && shared > 0.6 * Math.min(one.length, other.length);
}

/** A journal's name in full, then its parts: databases add a subtitle, a translation, a city or a conference. */
export function readJournal(journal = ""): string[][] {
  const name = journal.slice(0, 300).replace(/\W*\bconference:.*/i, "");
  const [main = ""] = name.split(/\s*[:;=([/]|\s-\s|-the\b/i);
  const translations = name.match(/(?<==)[^=]+|(?<=\[)(?!electronic|internet|online)[^\]]+/gi) ?? [];
  return [...new Set([name, main, ...translations])]
    .map((text) => words(text).filter((word) => !STOP_WORDS.has(word) && !/^(?:de|la|fur|und|et|\d+)$/.test(word)))
    .filter((parts) => parts.length > 0);
}

export function compareJournals(one: string[][], other: string[][]): Agreement {
  if (one.length === 0 || other.length === 0) return undefined;
  return one.some((ours) => other.some((theirs) => isSameName(ours, theirs)));
}

function isSameName(one: string[], other: string[]): boolean {
  const initials = (name: string[]): string => name.map((word) => word[0]).join("");
  if (one.join("") === other.join("")) return true;
  if (one.length !== other.length) return one.join("") === initials(other) || other.join("") === initials(one);
  return one.every((word, index) => abbreviates(word, other[index] ?? "") || abbreviates(other[index] ?? "", word));
}

/** "Engl" for "England", and "Natl" for "National". */
function abbreviates(short: string, full: string): boolean {
  return (
    full.startsWith(short) ||
    (short.length > 2 && full.startsWith(short.slice(0, -1)) && full.endsWith(short.slice(-1)))
  );
}

export type Pages = { first: number; last: number };

// Spreadsheets turn "10-17" into "Oct-17", which no longer tells which number came first.
const MANGLED = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|^\d+ ?p+\.?$/i;

export function readPages(pages = ""): Pages | undefined {
  const [, first, last = ""] = (!MANGLED.test(pages) && /(\d+)(?:\s*[-–—]+\s*[a-z]*(\d+))?/i.exec(pages)) || [];
  if (!first) return undefined;
  const whole = first.slice(0, Math.max(0, first.length - last.length)) + last;
  return { first: Number(first), last: Number(whole) };
}

export function comparePages(one?: Pages, other?: Pages): Agreement {
  if (!one || !other) return undefined;
  if (one.first === other.first) return true;
  if (one.last === other.last && one.first !== one.last && other.first !== other.last) return true;
  // Some databases number the pages of an online article from 1, where others give its article number.
  const isArticleNumber = (own: Pages, others: Pages): boolean =>
    own.first === own.last && others.first === 1 && others.last > 2;
  return isArticleNumber(one, other) || isArticleNumber(other, one) ? undefined : false;
}

/** The first number of a volume or an issue. "Suppl 1", or the "1)" that is left of it, is neither. */
export function readNumber(text = ""): number | undefined {
  return /^\d+\)|^s(?:uppl?\w*)?\W*\d/i.test(text) || MANGLED.test(text)
    ? undefined
    : Number(/\d+/.exec(text)?.[0]) || undefined;
}

const MIN_ABSTRACT_WORDS = 20;

/** True if nearly word for word, false if clearly reworded, and undefined between the two. */
export function compareAbstracts(one: string, other: string): Agreement {
  if (!one || !other) return undefined;
  const [ours, theirs] = [new Set(words(one.slice(0, 3000))), new Set(words(other.slice(0, 3000)))];
  const fewest = Math.min(ours.size, theirs.size);
  if (fewest < MIN_ABSTRACT_WORDS) return undefined;
  const shared = [...ours].filter((word) => theirs.has(word)).length / fewest;
  if (shared >= 0.9) return true;
  return shared < 0.7 ? false : undefined;
}
