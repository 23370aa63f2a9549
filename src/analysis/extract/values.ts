import type { FigureQuote } from "../../domain/figures.js";
import type { Span } from "../../text/mentions.js";
import { readNumbers } from "../../text/numbers.js";

/** One arm's result as it is written. The percentage stays text, since its decimals say how far it was rounded. */
export type Value = { events?: number; size?: number; percent?: string };
export type Size = { size: number; quote?: FigureQuote };
export type Resolved = Size & { events: number; derived: boolean };

export const PEOPLE = `(?:patients?|participants?|subjects?|wom[ae]n|m[ae]n|child(?:ren)?|infants?|neonates?|adults?|people|persons?|individuals?|cases?|mothers?|babies|volunteers?|students?|residents?|smokers?)`;
const NOUN = `(?: (?:[a-z-]+ )?(?:${PEOPLE}|deaths?))?`;
const EVENTS = String.raw`(?<events>\d+)(?![.,]?\d|%)`;
const SIZE = String.raw`(?<size>\d+)(?![.,]?\d|%)`;
const PERCENT = String.raw`(?<percent>\d{1,3}(?:\.\d+)?)`;
const OF = `(?: ?/ ?| (?:out )?of (?:the )?)`;
const OPEN = ` ?[([]`;
const CLOSE = String.raw`(?:[)\]]|(?=[,;] ))`;
// The fullest form comes first.
const FORMS = [
  `${EVENTS}${NOUN}${OPEN}${PERCENT}%?[)\\]]${NOUN}${OF}${SIZE}`,
  `${EVENTS}${NOUN}${OF}${SIZE}${NOUN}(?:${OPEN}|[,;] | ?= ?| )${PERCENT}(?:%(?! ?CI)|(?=[)\\]]))`,
  `${PERCENT}%?(?: of ${PEOPLE})?(?:${OPEN}|[,;] )(?:n ?= ?)?${EVENTS}${OF}${SIZE}`,
  `${EVENTS}${NOUN}${OF}${SIZE}`,
  `${EVENTS}${NOUN}${OPEN}${PERCENT}(?:%${CLOSE}|[)\\]])`,
  `${PERCENT}%(?: of ${PEOPLE})?${OPEN}(?:n ?= ?)?${EVENTS}${NOUN}${CLOSE}`,
  `${EVENTS}[,;] ${PERCENT}%(?=[)\\],;])`,
  `${PERCENT}%`,
  `${EVENTS}(?= (?:${PEOPLE}|deaths?|in the|died)\\b)`,
].map((form) => new RegExp(String.raw`(?<![\p{L}\d.<>≤≥±/–−-]|[<>≤≥±] )${form}`, "giu"));
const STATISTIC =
  /\b9\d(?:\.\d)?% ?(?:CI|CrI|confidence interval|credible interval)\b(?: [([]CI[)\]])?[\s,:=]*(?:[-−–]?[\d.]+%? ?(?:to|[-–,]) ?[-−–]?[\d.]+%?)?|\bp ?[=<>≤] ?[\d.]+|\b(?:difference|reduction|increase)(?: of|,|:)? [-−–]?[\d.]+%|\bby [\d.]+%|\b(?:grades?|day|week|month|stage|group|arm) \d+(?:\/\d)?(?![\d.%/])(?! of)/gi;
const LATER_PERCENT = /^[^\d()[\]]{0,70}[([](\d{1,3}(?:\.\d+)?)%[)\],;]/;

export const blank = (text: string, { start, end }: Span): string =>
  text.slice(0, start) + "_".repeat(end - start) + text.slice(end);

/** "Two of twenty" as "2 of 20". */
export function withDigits(text: string): string {
  return readNumbers(text)
    .filter((number) => /^\p{L}/u.test(number.text))
    .filter(
      ({ start, text: word }) =>
        !/\b(?:least|than|the|all) $/i.test(text.slice(0, start)) &&
        !/^(?: or more|-)/.test(text.slice(start + word.length)),
    )
    .reduceRight(
      (all, { start, text: word, value }) => all.slice(0, start) + value + all.slice(start + word.length),
      text,
    )
    .replace(/\b(?:none|no)(?= of (?:the )?\d| (?:patients?|participants?|deaths?) | in the | \(0)/gi, "0");
}

/** Every count and percentage in a plain text, in order. */
export function readValues(text: string): (Value & Span)[] {
  let rest = text.replace(STATISTIC, (found) => "_".repeat(found.length));
  const found: (Value & Span)[] = [];
  for (const form of FORMS) {
    for (const { 0: whole, index: start, groups = {} } of rest.matchAll(form)) {
      const [events, size] = [groups.events, groups.size].map((digits) => (digits ? Number(digits) : undefined));
      const span = { start, end: start + whole.length };
      rest = blank(rest, span);
      found.push({ ...span, events, size, percent: groups.percent });
    }
  }
  found.sort((a, b) => a.start - b.start);
  // "12 of 50 patients given aspirin (24%)" is one value.
  return found.filter((value, at) => {
    const last = found[at - 1];
    const belongs = last && !last.percent && value.events === undefined && LATER_PERCENT.test(text.slice(last.end));
    if (belongs) last.percent = value.percent;
    return !belongs;
  });
}

/** Whether a share rounds to the percentage. Beside a stated count it may also have been cut short. */
function fits(events: number, size: number, percent: string, mayBeCut = false): boolean {
  const step = 10 ** -(percent.split(".")[1]?.length ?? 0);
  const excess = ((100 * events) / size - Number(percent)) / step;
  return excess >= -0.5001 && excess <= (mayBeCut ? 0.9999 : 0.5001);
}

/** The count that a percentage stands for, if only one fits. */
function countFrom(percent: string, size: number): number | undefined {
  const nearest = Math.round((Number(percent) * size) / 100);
  const [only, ...others] = [nearest - 1, nearest, nearest + 1].filter(
    (count) => count >= 0 && count <= size && fits(count, size, percent),
  );
  return others.length === 0 ? only : undefined;
}

/** Few sizes fit a percentage that is this exact, so it can tell them apart. */
const isTelling = (percent: string, size: number): boolean => percent.includes(".") && size <= 400;

/** A value as events and people, if just one of the arm's stated sizes agrees with it. */
export function resolve({ events, size: own, percent }: Value, stated: readonly Size[]): Resolved | undefined {
  const sizes =
    own === undefined
      ? stated.filter(({ size }, at) => stated.findIndex((other) => other.size === size) === at)
      : [{ size: own }];
  const readings = (mayBeCut: boolean): Resolved[] =>
    sizes.flatMap((each) => {
      const count =
        events ??
        (percent && (sizes.length === 1 || isTelling(percent, each.size)) ? countFrom(percent, each.size) : undefined);
      if (count === undefined || count > each.size || each.size === 0) return [];
      return !percent || fits(count, each.size, percent, mayBeCut)
        ? { ...each, events: count, derived: events === undefined }
        : [];
    });
  const [only, ...others] = readings(sizes.length === 1);
  return others.length === 0 ? only : undefined;
}
