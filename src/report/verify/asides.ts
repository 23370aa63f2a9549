import { diffArrays } from "diff";
import { isDirection, tokenize } from "./tokens.js";

const ASIDE = / ?\([^()]*\)/g;
const PIECE = /[\p{L}\p{N}]+(?:[.,·]\d+)*%?|\S/gu;
/** Two texts that differ in more pieces are no copies of each other, and slow to compare. */
const MOST_EDITS = 300;

export type Change = { removed: string[]; added: string[]; kept: number };

/** Words, figures and signs as they are written, in lower case. */
export const piecesOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/(?<=\d) ?(?:%|per ?cent\b)/g, "%")
    .match(PIECE) ?? [];

/** What the claim changes in the sentence, word by word. `kept` counts the words that the two share before it. */
export function changesBetween(sentence: string, claim: string): Change[] {
  const [before, after] = [piecesOf(sentence), piecesOf(claim)];
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ removed: before, added: after, kept: 0 }];
  const changes: Change[] = [{ removed: [], added: [], kept: 0 }];
  for (const { added, removed, value } of parts) {
    if (added || removed) changes.at(-1)?.[added ? "added" : "removed"].push(...value);
    else changes.push({ removed: [], added: [], kept: value.length });
  }
  return changes;
}

const sizeOf = (changes: Change[]): number =>
  changes.reduce((sum, { removed, added }) => sum + removed.length + added.length, 0);

/** "(but not significantly)" is part of the result; "(95% CI 2 to not reached)" and "(no drug)" are not. */
function isCaveat(aside: string): boolean {
  const kinds = tokenize(aside).map(({ kind }) => kind);
  const statesResult = kinds.some((kind) => isDirection(kind) || kind === "effect");
  return (
    /\b(?:NS|only)\b|(?:non-?|in)signific/.test(aside) ||
    kinds.includes("hedge") ||
    (kinds.includes("negation") && statesResult)
  );
}

/** The text without its innermost brackets, apart from those that hold a caveat. */
export function withoutAsides(text: string): string {
  return text.replace(ASIDE, (aside) => (isCaveat(aside) ? aside : ""));
}

/** The sentence with or without its brackets, whichever the claim follows more closely. */
export function asFollowedBy(claim: string, sentence: string): string {
  const bare = withoutAsides(sentence);
  if (bare === sentence) return sentence;
  const [best] = [sentence, bare, withoutAsides(bare)]
    .map((text) => ({ text, distance: sizeOf(changesBetween(text, claim)) }))
    .sort((one, other) => one.distance - other.distance);
  return best?.text ?? sentence;
}
