export type Span = { text: string; start: number };

// A full stop after one of these does not end a sentence.
const ABBREVIATION =
  /(?:^|[\s([])(?:vs|v|e\.g|i\.e|cf|approx|ca|al|figs?|refs?|dr|st|resp|incl|spp?|subsp|s\.[cde]|i\.[vmp]|p\.o|[btq]\.i\.d|u\.[sk])\.$/i;
const BOUNDARY = /[.?!]["”’)\]]*\s+(?=["“([]?(?:[\p{Lu}\d]|\p{Ll}{1,5}[-\p{Lu}]\p{Lu}))|\n+/gu;
const LONGEST_BRACKET = 400;

/** Splits scientific prose into sentences. Each is an exact slice of `text`, and a line break always ends one. */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  const endAt = (end: number): void => {
    const slice = text.slice(start, end);
    if (slice.trim()) sentences.push({ text: slice.trim(), start: start + slice.length - slice.trimStart().length });
    start = end;
  };
  for (const match of text.matchAll(BOUNDARY)) {
    const end = match.index + match[0].length;
    if (
      match[0].includes("\n") ||
      !continues(text.slice(Math.max(start, end - LONGEST_BRACKET), end).trimEnd(), text, end)
    ) {
      endAt(end);
    }
  }
  endAt(text.length);
  return sentences;
}

function continues(before: string, text: string, next: number): boolean {
  const tail = before.slice(-12);
  if (ABBREVIATION.test(tail)) return true;
  const after = text.slice(next, next + LONGEST_BRACKET);
  // "no. 12", and decimals that were typeset with a gap: "P < 0. 05".
  if (/^\d/.test(after) && /(?:\bnos?|[\s=<>(]0)\.$/i.test(tail)) return true;
  const insideBracket = /[([][^()[\]]*$/.test(before);
  return insideBracket && /^[^()[\]\n]*[)\]]/.test(after);
}
