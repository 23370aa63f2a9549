import { isDrugName } from "./drug-names.js";
import { coreOf, termUnits, toUnits } from "./terms.js";
import { contentOf, stem, words } from "./words.js";

export type Token = {
  word: string;
  /** As `termUnits` gives it; empty for a function word. */
  unit: string;
  start: number;
  end: number;
};

/** A stretch of a text, by offsets. */
export type Span = { start: number; end: number };

/** Where a term stands, and the share of it that stands there. */
export type Mention = Span & { share: number };

/** A term's units, each with its share of the whole. */
export type Name = ReadonlyMap<string, number>;

export function tokenise(text: string): Token[] {
  const placed = [...text.matchAll(/[\p{L}\p{M}\d]+(?:['’]\p{L}+|(?<=\d)[.,]\d+)*/gu)].flatMap(({ 0: chunk, index }) =>
    words(chunk).map((word) => ({ word, start: index, end: index + chunk.length })),
  );
  const content = contentOf(placed.map(({ word }) => word));
  const units = toUnits(content);
  let next = 0;
  return placed.map(({ word, start, end }) => ({
    word,
    start,
    end,
    unit: word === content[next] ? (units[next++] ?? "") : "",
  }));
}

// Words that many names share, and that studies add or leave out freely.
const GENERIC = new Set(
  termUnits(`number proportion percentage people participants patients rate risk incidence occurrence frequency mean
  median average change difference score level value measured assessed scale follow up hours days weeks months years least
  one events outcomes time long short term total overall any therapy treatment intervention programme program care use based
  group disease disorder agents drugs likelihood severity mg mcg kg ml iu dose daily once twice per oral intravenous tablet
  received given combined plus alone only serum plasma duration length complete prevention composite endpoint gain postoperative perioperative clinical index`),
);
const NAMES_ANOTHER = /^(?:vitamin|type|hepat|influenza|factor|il|interleukin) /;
// What follows one of these describes the thing, and is no part of its name.
const DETAILS =
  / (?:requiring|measured|assessed|defined|containing|consisting|composed|followed|using|via|as|at|for|after|during|within|from(?= baseline| \d)|over|by|that|which) .*/i;

export const isGeneric = (unit: string): boolean => GENERIC.has(unit) || /^(?:\d|vitamin$)/.test(unit);

/** `shared` units tell nothing apart, and are left out unless they are all that the term has. */
export function toName(term: string, shared: ReadonlySet<string> = new Set()): Name {
  const core = termUnits(coreOf(term));
  const own = [core, termUnits(term)].map((list) => list.filter((unit) => !shared.has(unit)));
  const units =
    own.find((list) => !list.every(isGeneric)) ?? own.find((list) => shared.size > 0 && list.length > 0) ?? core;
  const head = termUnits(term.replace(DETAILS, ""));
  const drugs = words(term).filter(isDrugName).map(stem);
  const weightOf = (unit: string, at: number): number => {
    if (drugs.includes(unit)) return 3;
    if (
      isGeneric(unit) ||
      (/\d/.test(unit.replace(NAMES_ANOTHER, "")) && !NAMES_ANOTHER.test(unit) && units.length > 2)
    )
      return 0.2;
    // A name's last word is the one that other names share: "blockers", "cancer", "diet".
    return (at === units.length - 1 ? 0.9 : 1) * (head.includes(unit) || head.every(isGeneric) ? 1 : 0.25);
  };
  const weights = new Map(units.map((unit, at) => [unit, weightOf(unit, at)]));
  const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  return new Map([...weights].map(([unit, weight]) => [unit, weight / total]));
}

/** The word that says what kind of thing a term is: "mortality" in "breast cancer mortality" and in "mortality from falls". */
export function headOf(term: string): string | undefined {
  const parts = coreOf(term.replace(DETAILS, "")).split(/ (?:of|to|in|on|due) /i);
  return parts.map((part) => termUnits(part).findLast((unit) => !isGeneric(unit))).find(Boolean);
}

/** The places where at least `least` of a name stands close together. "Vitamin D" is not in "vitamin A". */
export function findMentions(names: readonly Name[], tokens: readonly Token[], least: number): Mention[] {
  const present = names.filter((name) => tokens.some(({ unit }) => name.has(unit)));
  if (present.length === 0) return [];
  const content = tokens.filter(({ unit }) => unit);
  const found = present.flatMap((name) => {
    const needed = [...name.keys()].filter((unit) => NAMES_ANOTHER.test(unit));
    return content.flatMap((first, at): Mention[] => {
      if (!name.has(first.unit)) return [];
      const near = content.slice(at, at + name.size + Math.min(name.size, 4)).filter(({ unit }) => name.has(unit));
      const once = near.filter(({ unit }, index) => near.findIndex((other) => other.unit === unit) === index);
      const share = once.reduce((sum, { unit }) => sum + (name.get(unit) ?? 0), 0);
      const complete = needed.every((unit) => once.some((token) => token.unit === unit));
      // Papers shorten a long name freely, so two of its own words together say more than their share.
      const isShortened =
        name.size > 2 && once.filter(({ unit }) => (name.get(unit) ?? 0) > 0.15 && !isGeneric(unit)).length > 1;
      return complete && share >= least * (isShortened ? 0.75 : 1) - 1e-9
        ? [{ start: first.start, end: once.at(-1)?.end ?? first.end, share }]
        : [];
    });
  });
  const best: Mention[] = [];
  for (const mention of found.sort((a, b) => b.share - a.share || a.end - a.start - (b.end - b.start))) {
    if (!best.some((other) => overlap(other, mention))) best.push(mention);
  }
  return best.sort((a, b) => a.start - b.start);
}

export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const spansOf = (pattern: RegExp, text: string): Span[] =>
  [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ start: index, end: index + found.length }));

export const outside = <Item extends Span>(items: readonly Item[], spans: readonly Span[]): Item[] =>
  items.filter((item) => !spans.some((span) => overlap(span, item)));
