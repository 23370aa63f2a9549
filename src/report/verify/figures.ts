import { type Quantity, readNumbers } from "../../text/numbers.js";
import { DECREASE } from "../../text/vocabulary.js";
import { words } from "../../text/words.js";
import { withoutNames } from "./identifiers.js";

// Figures in disguise, each with the ways in which a quote may state it.
const PROPORTIONS: [RegExp, RegExp][] = [
  [/\bhalv(?:es|ed)\b|\bhalf\b(?![- ]li[fv])/i, /\bhal[fv]|\b50 ?%|\b0?[.·]50?\b/i],
  [/\bdoubl(?:es|ed)\b|\btwice\b(?![- ](?:daily|a|weekly))/i, /\bdoubl|\btwice|\b(?:2|2\.0+|two)[- ]?(?:fold|times)/i],
  [/\btripl(?:es|ed)\b/i, /\btripl|\b(?:3|3\.0+|three)[- ]?(?:fold|times)/i],
  [/\bby a third\b/i, /\bthird|\b33 ?%/i],
  [/\bby a quarter\b/i, /\bquarter|\b25 ?%/i],
];

const show = ({ bound, text, unit }: Quantity): string =>
  `${bound ?? ""}${text}${unit ? ` ${unit}` : ""}`.replace(" %", "%");

function unitsAgree(claimed: Quantity, quoted: Quantity): boolean {
  const [said, found] = [claimed.unit ?? claimed.sharedUnit, quoted.unit ?? quoted.sharedUnit];
  if (claimed.unit === quoted.unit || said === found) return true;
  return !(said && found) && said !== "%" && found !== "%";
}

/** "One trial" and "the two groups" count nothing that a study measured. */
function isFigureOfSpeech({ text, start, unit }: Quantity, claim: string): boolean {
  const after = claim.slice(start + text.length);
  if (/^one$/i.test(text)) return !unit && !/^ (?:patient|participant|death|in|of \d)/.test(after);
  return /^two$/i.test(text) && /^ (?:groups|arms|treatments|drugs|regimens)\b/.test(after);
}

/** "Fell by 3.2" restates a change of -3.2. */
function isSizeOfFall({ start, text }: Quantity, claim: string): boolean {
  const [before, after] = [words(claim.slice(0, start)), words(claim.slice(start + text.length)).slice(0, 3)];
  const falls = (word: string) => DECREASE.test(word);
  return (/^(?:by|of)$/.test(before.at(-1) ?? "") && before.some(falls)) || after.some(falls);
}

/** Why a number of the claim does not stand in its quotes with the same sign, bound and unit, if one does not. */
export function checkFigures(text: string, quotes: string[]): string | undefined {
  const claim = withoutNames(text);
  const quoted = quotes.flatMap((quote) => readNumbers(withoutNames(quote)));
  for (const number of readNumbers(claim)) {
    if (isFigureOfSpeech(number, claim)) continue;
    const equal = quoted.filter(
      ({ value }) => value === number.value || (value < 0 && value === -number.value && isSizeOfFall(number, claim)),
    );
    if (!equal[0]) {
      return `The number ${show(number)} is not in the claim's quotes. Copy figures exactly, compute none, and quote the sentence that holds each.`;
    }
    if (!equal.some((other) => other.bound === number.bound && unitsAgree(number, other))) {
      return `The claim has the number ${show(number)} where its quote has ${show(equal[0])}. Keep the unit and any < or >.`;
    }
  }
  for (const [said, stated] of PROPORTIONS) {
    const phrase = said.exec(claim)?.[0];
    if (phrase && !quotes.some((quote) => stated.test(quote))) {
      return `"${phrase}" is a number that is not in the claim's quotes. Copy the quote's figures instead.`;
    }
  }
  return undefined;
}
