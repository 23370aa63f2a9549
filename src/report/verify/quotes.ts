import { postedLinesIn } from "../../appraisal/sections-posted.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Claim } from "../../domain/report.js";
import { splitSentences } from "../../text/sentences.js";
import { words } from "../../text/words.js";

/** Where a quote stands. `start` and `end` index the title or the content. */
export type Place = { field: "content" | "title"; start: number; end: number };

/** A quote that was found: `quote` in the source's own characters, `sentence` the whole sentence(s) around it. */
export type Passage = { source: Evidence; quote: string; sentence: string; places: Place[] };

const FEWEST_WORDS = 3;
const SECTION_LABEL = /^[A-Z][A-Z /&,]{3,}: /;

const VARIANTS: [RegExp, string][] = [
  [/[\u00ad\u200b-\u200d\u2060\ufeff]/, ""],
  [/[‐-―−]/, "-"],
  [/["‘’‚“”„′″`´]/, "'"],
  [/[·∙]/, "."],
  [/[≤⩽≦]/, "<="],
  [/[≥⩾≧]/, ">="],
  [/±/, "+/-"],
  [/×/, "x"],
];

function plainForm(character: string): string {
  const variant = VARIANTS.find(([pattern]) => pattern.test(character));
  if (variant) return variant[1];
  // Compatibility forms would turn 10⁶ into 106.
  return /\p{No}/u.test(character) ? character : character.normalize("NFKD");
}

/** Text without typography, and for each of its characters the index that it came from. */
function flatten(text: string): { flat: string; origins: number[] } {
  let flat = "";
  let last = "";
  let afterSpace = false;
  const origins: number[] = [];
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    let plain = /[#-_a-~]/.test(character) ? character : plainForm(character);
    if (!plain.trim()) {
      afterSpace ||= plain !== "";
      continue;
    }
    // Space matters only where it parts two words.
    if (afterSpace && /^[\p{L}\p{N}\p{M}]{2}/u.test(last + plain)) plain = ` ${plain}`;
    afterSpace = false;
    last = plain.slice(-1);
    flat += plain;
    while (origins.length < flat.length) origins.push(index);
  }
  return { flat, origins };
}

/** Whether two texts differ at most in white space and typography. */
export function sameText(one: string, other: string): boolean {
  return flatten(one).flat === flatten(other).flat;
}

function cutsWord(text: string, at: number): boolean {
  const around = `${text.slice(Math.max(0, at - 2), at)}\0${text.slice(at, at + 2)}`;
  return /[\p{L}\p{N}]\0[\p{L}\p{N}]|\d[.,·]\0\d|\d\0[.,·]\d|[\s(=][-−.]\0\d/u.test(around);
}

export function findPlaces(quote: string, field: Place["field"], text: string): Place[] {
  const wanted = flatten(quote).flat;
  const { flat, origins } = flatten(text);
  const places: Place[] = [];
  for (let at = flat.indexOf(wanted); at >= 0; at = flat.indexOf(wanted, at + wanted.length)) {
    const start = origins[at] ?? 0;
    const end = (origins[at + wanted.length - 1] ?? 0) + 1;
    if (!cutsWord(text, start) && !cutsWord(text, end)) places.push({ field, start, end });
  }
  return places;
}

/** The items that share at least one character with the place. */
export function overlapping<Item extends { text: string; start: number }>(items: Item[], place: Place): Item[] {
  return items.filter(({ text, start }) => start < place.end && start + text.length > place.start);
}

function passageAt(source: Evidence, place: Place, places: Place[]): Passage {
  const text = place.field === "title" ? source.citation.title : source.content;
  const posted = place.field === "content" ? overlapping(postedLinesIn(source), place) : [];
  const sentences =
    posted.length > 0
      ? posted.map((line) => line.text)
      : overlapping(splitSentences(text), place).map((sentence) => sentence.text.replace(SECTION_LABEL, ""));
  return { source, quote: text.slice(place.start, place.end), sentence: sentences.join("\n"), places };
}

/** Finds one quote in the source that it cites, or says why it cannot serve as support. */
export function findPassage(
  { evidenceId, quote }: Claim["support"][number],
  evidence: readonly Evidence[],
): Passage | { reason: string } {
  const source = evidence.find((record) => record?.id === evidenceId);
  if (!source) return { reason: `No evidence has the id "${evidenceId}". Cite one of the ids given.` };
  if (typeof source.content !== "string" || typeof source.citation?.title !== "string") {
    return { reason: `The evidence ${evidenceId} lacks its content or its title, so no quote can be checked.` };
  }
  if (source.retracted) {
    return { reason: `${evidenceId} is retracted, so it supports nothing. Cite another source or drop the claim.` };
  }
  if (words(quote).length < FEWEST_WORDS) {
    return { reason: `The quote from ${evidenceId} is too short to support anything. Quote a whole sentence.` };
  }
  const places = [
    ...findPlaces(quote, "content", source.content),
    ...findPlaces(quote, "title", source.citation.title),
  ];
  if (places[0]) return passageAt(source, places[0], places);
  return { reason: `The quote does not stand in ${evidenceId}. Copy a whole sentence from it, word for word.` };
}
