import { outside, type Span, spansOf } from "../../text/mentions.js";

type Figure = Span & { value: number; isShare: boolean };

// Numbers that are no group's result: tests, intervals, spreads, sizes, doses and time points.
const NO_RESULT =
  /\b9[059] ?% ?(?:CI|conf)[^)\];]*|\bp(?:[- ]?values?)? ?[<=>≤≥]+ ?[\d.·]+|(?:±|\+\/-|\bS[DE]M?\b|\bIQR\b)[ ,:=]*[\d.·]+|\bn ?= ?\d+|[\d.·]+ ?(?:mg|mcg|µg)\b(?!\/d?l)|\b(?:at|after|by|within|over|day|week|month|group) \d[\d.]*|\d+-(?:day|week|month|year|hour)|(?:\/| of | out of )\d+|\b(?:[HOR]R|ratio|difference)\b[^\d]{0,12}[\d.·]+/gi;
const FIGURE = /(?<![\w.·-])\d+(?:[.·]\d+)?(?![\d.·]*\d|-?\p{Lu})(?: ?(?:%|percent))?/gu;

function figuresIn(text: string, names: readonly Span[]): Figure[] {
  const figures = outside(spansOf(FIGURE, text), [...spansOf(NO_RESULT, text), ...names]).map((span) => {
    const written = text.slice(span.start, span.end);
    return { ...span, value: Number.parseFloat(written.replace("·", ".")), isShare: /\D$/.test(written) };
  });
  const shares = figures.filter(({ isShare }) => isShare);
  return shares.length >= 2 ? shares : figures;
}

/**
 * Whether the first group's figure is above (1) or below (-1) the second's, from `from` on; 0 if that cannot be told.
 * More than two figures may belong to more groups or times, and a minus sign turns "more" round.
 */
export function compareFigures(text: string, names: readonly Span[], from: number): number {
  if (/[ (][−–-]\d/.test(text)) return 0;
  const all = figuresIn(text, names);
  const after = all.filter(({ start }) => start >= from);
  const opensList = /^[^,;]{0,14}? (?:vs\.?|versus) $/.test(text.slice(after[0]?.end, after[1]?.start));
  const [first, second] = after.length === 2 || opensList ? after : all.length === 2 ? all : [];
  return first && second && first.isShare === second.isShare ? Math.sign(first.value - second.value) : 0;
}
