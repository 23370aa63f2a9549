import { type Span, spansOf } from "../../text/mentions.js";

/** One group's result. A count with its total is valued as a percentage. */
export type Figure = Span & { value: number; isShare: boolean; count?: { events: number; total: number } };

// Numbers that are no group's result: tests, intervals, spreads, sizes, doses and time points.
const NO_RESULT =
  /\b9[059] ?% ?(?:CI|conf)[^)\];]*|\bp(?:[- ]?values?(?: of| was)?)? *[<=>≤≥:]* *[\d.·]+|(?:±|\+\/-|\bS[DE]M?\b|\bIQR\b)[ ,:=]*[\d.·]+|\b(?:n|t|z|f|df|χ2) ?= ?[\d.]+|[\d.·]+ ?(?:mg|mcg|µg)\b(?!\/d?l)|\b(?:day|week|month|groups?|table|figure|fig\.|grade) \d[\d.]*|\b(?:at|after|by|within|over|first) (?:\d[\d.]*|one|two|three|six)(?= ?(?:h|min|d|w|mo|y))|(?:\d+|one|two|three|five)-(?:day|week|month|year|hour)|\b(?:[HOR]R|ratio|difference|relative risk)\b[^\d]{0,12}[\d.·]+|[<>≤≥] ?[\d.,]*\d%?|\b(?:\d|two|three) (?:\w+ )?(?:groups|arms)/gi;
const SMALL = "none one two three four five six seven eight nine ten eleven twelve".split(" ");
const NUMBER = String.raw`\d{1,3}(?:,\d{3})+|\d+(?:[.·]\d+)?`;
const OUT_OF = "(?: (?:out )?of (?:the )?| ?/ ?)";
const SHARE = "(?: ?%| percent)";
const FIGURE = new RegExp(
  String.raw`(?<![\w.·–-])(?<lead>${NUMBER}|(?:${SMALL.join("|")})\b|no(?= (?:patients?|deaths?|cases?)\b)|(?<=(?:were|had) )no(?! (?:\w+ )?(?:signif|statis|diff|effect))\b)(?![.·]?\d|-[a-z]|[a-z]{3})(?<share>${SHARE})?` +
    `(?:(?: [a-z]+)?${OUT_OF}(?<total>${NUMBER}))?` +
    String.raw`(?:(?: [a-z]+){0,2} ?[([](?<aside>\d(?:(?!vs|versus|\band\b|compared)[^()[\]]){0,24})[)\]](?:${OUT_OF}(?<late>${NUMBER}))?)?`,
  "gi",
);
const ASIDE = new RegExp(`^(?<lead>${NUMBER})(?<share>${SHARE})?(?:${OUT_OF}(?<total>${NUMBER}))?`);

function toNumber(written?: string): number | undefined {
  if (written === undefined) return undefined;
  return /^\d/.test(written)
    ? Number(written.replaceAll(",", "").replace("·", "."))
    : Math.max(0, SMALL.indexOf(written.toLowerCase()));
}

/** Reads "20 (6%)", "7 of 13", "45% (40/88)" and "9.5 ± 4.8" each as one figure. */
function toFigure({ 0: written, index: start, groups = {} }: RegExpExecArray): Figure {
  const aside = ASIDE.exec(groups.aside ?? "")?.groups ?? {};
  const [lead = 0, other] = [toNumber(groups.lead), toNumber(aside.lead)];
  const isRange = /\d%? ?(?:[–-]|to) ?\d/.test(groups.aside ?? "");
  const percent = groups.share ? lead : aside.share && !isRange ? other : undefined;
  const events = groups.share ? (aside.total && !aside.share ? other : undefined) : lead;
  const total =
    toNumber(groups.total ?? groups.late ?? aside.total) ??
    (percent && events ? Math.round((100 * events) / percent) : 0);
  const count =
    events !== undefined && Number.isInteger(events) && total > 0 && events <= total ? { events, total } : undefined;
  const share = percent ?? (count && (100 * count.events) / total);
  return { start, end: start + written.length, value: share ?? lead, isShare: share !== undefined, count };
}

/** The figures that may be a group's result. `names` are places whose numbers are part of a name. */
export function figuresIn(text: string, names: readonly Span[]): Figure[] {
  let rest = text;
  for (const { start, end } of [...spansOf(NO_RESULT, text), ...names]) {
    rest =
      rest.slice(0, start) +
      rest.slice(start, end).replace(/\d|\b(?:one|two|three|five|six)\b/gi, (found) => "x".repeat(found.length)) +
      rest.slice(end);
  }
  return [...rest.matchAll(FIGURE)]
    .filter(({ 0: written, index }) => /^\d/.test(written) || rest[index - 1] !== "(")
    .map(toFigure);
}

/**
 * Whether the first group's figure is above (1) or below (-1) the second's, from `from` on; 0 if that cannot be told.
 * More than two figures may belong to more groups or times, and a minus sign turns "more" round.
 */
export function compareFigures(text: string, names: readonly Span[], from: number): number {
  if (/[ (][−–-]\d/.test(text)) return 0;
  const figures = figuresIn(text, names);
  const shares = figures.filter(({ isShare }) => isShare);
  const all = shares.length >= 2 ? shares : figures;
  const after = all.filter(({ start }) => start >= from);
  const isAgainst = (at: number): boolean =>
    /^[^,;]{0,14}? (?:vs\.?|versus) $/.test(text.slice(after[at]?.end ?? 0, after[at + 1]?.start ?? 0));
  const opensList = isAgainst(0) && !isAgainst(1);
  const [first, second] = after.length === 2 || opensList ? after : all.length === 2 ? all : [];
  return first && second && first.isShare === second.isShare ? Math.sign(first.value - second.value) : 0;
}
