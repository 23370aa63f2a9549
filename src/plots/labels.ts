/** How wide a text is, in the unit of whatever draws it. */
export type Measurer = (text: string) => number;

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/u;
const MARK = /\p{M}/u;
const MAX_LABEL_LENGTH = 1000;
/** Widths in ems, close to Arial's and rounded up. */
const EMS: [RegExp, number][] = [
  [MARK, 0],
  [/[ijlftI .,:;'|!/[\]]/, 0.28],
  [/[r()-]/, 0.34],
  [/[mwM%]/, 0.86],
  [/[\da-z]/, 0.56],
  [/[W@…]/, 1],
  [WIDE, 1],
];

const widthBy =
  (widthOf: (character: string) => number): Measurer =>
  (text) =>
    [...text].reduce((total, character) => total + widthOf(character), 0);

export const ems = widthBy((character) => EMS.find(([kind]) => kind.test(character))?.[1] ?? 0.72);
export const terminalCells = widthBy((character) => (MARK.test(character) ? 0 : WIDE.test(character) ? 2 : 1));

/** One line, without what XML forbids or what could steer a terminal or reorder its neighbours. */
export const plainLabel = (text: string): string =>
  text
    .slice(0, MAX_LABEL_LENGTH)
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\ufffe\uffff]/gu, "")
    .trim();

function startThatFits(text: string, width: number, measure: Measurer): string {
  let [start, used] = ["", 0];
  for (const character of text) {
    used += measure(character);
    if (used > width + 1e-6 && start) break;
    start += character;
  }
  return start;
}

function shorten(text: string, width: number, measure: Measurer): string {
  return measure(text) <= width + 1e-6 ? text : `${startThatFits(text, width - measure("…"), measure).trimEnd()}…`;
}

/** Breaks at spaces where it can. What does not fit in `maxLines` is cut with an ellipsis. */
export function wrap(text: string, width: number, measure: Measurer, maxLines = Number.POSITIVE_INFINITY): string[] {
  const lines: string[] = [];
  let rest = text;
  while (lines.length < maxLines - 1) {
    const start = startThatFits(rest, width, measure);
    if (start === rest) break;
    const space = rest.lastIndexOf(" ", start.length);
    const cut = space > 0 ? space : start.length;
    lines.push(rest.slice(0, cut));
    rest = rest.slice(cut).trimStart();
  }
  return [...lines, shorten(rest, width, measure)];
}
