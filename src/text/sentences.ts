export type Span = { text: string; start: number };

// A full stop after one of these does not end a sentence.
const ABBREVIATION =
  /(?:^|[\s([])(?:vs|v|e\.g|i\.e|cf|approx|ca|al|figs?|refs?|dr|st|resp|incl|spp?|subsp|s\.[cde]|i\.[vmp]|p\.o|[btq]\.i\.d|u\.[sk]|mr|mrs|prof)\.$/i;
// A sentence may open with a term that keeps its small letter: "mRNA", "p53", "β-blockers", "n-3".
const STOP = /[.?!]["”’)\]]*\s+(?=["“([]?(?:[\p{Lu}\dα-ω©]|\p{Ll}{1,5}-?\p{Lu}|\p{Ll}-?\d))/u;
const STOP_WITHOUT_SPACE = /(?<=\p{Ll}{3}|[)%])\.(?=\p{Lu}\p{Ll}+ |A \p{Ll})/u;
// A line that stops in mid-sentence and goes on in small letters was only wrapped.
const LINE_BREAK = /(?<![\p{L}\d,] ?\r?)\n+|\n(?!\p{Ll}+[ ,.])\n*/u;
const BOUNDARY = new RegExp([STOP, STOP_WITHOUT_SPACE, LINE_BREAK].map(({ source }) => source).join("|"), "gu");
const LONGEST_BRACKET = 400;

/** Splits scientific prose into sentences. Each is an exact slice of `text`, and a line break ends one unless the line was wrapped. */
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
