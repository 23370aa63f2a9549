// A skipped word ends only at a space, or a run of hyphenated words could be divided in countless ways.
const alternatives = (list: string): string =>
  list.trim().split(/\s+/).join("|").replaceAll("\\S+_", "\\S{1,40}\\s").replaceAll("_", "[\\s\\-‐‑–]");

/** Matches one whole word out of a list of patterns set apart by white space. */
export const anyOf = (list: string): RegExp => new RegExp(`^(?:${alternatives(list)})$`, "i");

/** Finds any of a list of phrases in running text. Inside a phrase, "_" stands for a space or a hyphen. */
export const phrases = (list: string): RegExp => new RegExp(`(?<![a-z])(?:${alternatives(list)})(?![a-z])`, "i");

export const countMatches = (pattern: RegExp, text: string): number =>
  text.match(new RegExp(pattern, "gi"))?.length ?? 0;

const DENIAL = /\b(?:no|non|not|nor|neither|without|quasi|pseudo|lack of)[\s\-‐‑–](?:(?:an?|be|been|truly) )?$/i;
const OTHER_STUDY =
  /\b(?:(?:an?|in|the|our) (?:previous|prior|earlier|recent)|future|unlike|warrants?|need for) (?:\S+ ){0,3}$/i;
const CONTEXT = 60;

/** The first match that the text asserts of its own study: not "non-randomised", nor "a previous randomised trial". */
export function asserted(pattern: RegExp, text: string): string | undefined {
  for (const match of text.matchAll(new RegExp(pattern, "gi"))) {
    const before = text.slice(Math.max(0, match.index - CONTEXT), match.index);
    if (!DENIAL.test(before) && !OTHER_STUDY.test(before)) return match[0];
  }
  return undefined;
}
