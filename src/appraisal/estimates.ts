/** An effect as a paper reports it, with its interval. */
export type Estimate = {
  /** "difference" stands for anything that is not a ratio, and whose null value is 0. */
  measure: "RR" | "OR" | "HR" | "difference";
  value: number;
  low: number;
  high: number;
  start: number;
};

const NUMBER = String.raw`[-−–+]?\d*[.·]?\d+`;
const INTERVAL = new RegExp(
  String.raw`(?<![\d.·])(?<value>${NUMBER})(?!\d)[^\d()[\];]{0,25}?[\s,;([]+(?:with an? )?(?:9\d(?:\.\d+)? ?(?:%|percent) ?)?` +
    String.raw`(?:(?:CI|CrI|confidence (?:interval|limits)|credible interval)s?\b(?: ?[([]\w+[)\]])?(?: of| was)?[\s,:=([]*|(?<=[([]))` +
    String.raw`(?<low>${NUMBER})%?\s?(?:to|[-–—−,;])\s?(?<high>${NUMBER})`,
  "gi",
);
// In a list, only the first interval may say that it is one: "(HR 0.80, 95% CI 0.70–0.91) and stroke (0.92, 0.75–1.13)".
const LATER_INTERVAL =
  /(?<=[([;] ?(?:a?[HOR]R,? )?)(?<value>\d+[.·]\d+)[,;] (?<low>\d+[.·]\d+)\s?(?:to|[-–—])\s?(?<high>\d+[.·]\d+)/g;
const MEASURES: [Estimate["measure"], RegExp][] = [
  ["HR", /\ba?HRs?\b|\b[Hh]azard ratio/g],
  ["OR", /\ba?ORs?\b|\b[Oo]dds ratio/g],
  ["RR", /\b(?:a|I)?RRs?\b|\b(?:[Rr]isk|[Rr]ate) ratio|\b[Rr]elative (?:risk(?! reduction)|benefit)/g],
  ["difference", /\b(?:[SW]?MD|RD|ARR|NNT)s?\b|\b[Dd]ifference|\brisk reduction|\bneeded to treat/g],
];

const toNumber = (text = ""): number => Number(text.replace(/[−–]/, "-").replace("·", "."));

/** The measure that was named last before a number. */
function measureBefore(text: string): Estimate["measure"] | undefined {
  const named = MEASURES.flatMap(([measure, pattern]) =>
    [...text.matchAll(pattern)].map(({ index }) => ({ measure, index })),
  );
  return named.sort((a, b) => b.index - a.index)[0]?.measure;
}

/** Every named effect with an interval that holds it. */
export function readEstimates(sentence: string): Estimate[] {
  const marked = [...sentence.matchAll(INTERVAL)];
  const later = [...sentence.matchAll(LATER_INTERVAL)].filter(({ index }) => index > (marked[0]?.index ?? index));
  return [...marked, ...later]
    .sort((a, b) => a.index - b.index)
    .flatMap(({ groups, index: start }) => {
      const [value, low, high] = [toNumber(groups?.value), toNumber(groups?.low), toNumber(groups?.high)];
      const measure = measureBefore(sentence.slice(0, start));
      const sound = low <= value && value <= high && low < high && (measure === "difference" || low > 0);
      return measure && sound ? [{ measure, value, low, high, start }] : [];
    });
}

/** 1 or -1 if the whole interval lies above or below no effect, else 0. */
export function sideOf({ measure, low, high }: Estimate): number {
  const none = measure === "difference" ? 0 : 1;
  return Number(low > none) - Number(high < none);
}

const SPANS_ZERO = /\b(?:CI|confidence interval)\b[\s,:=([]*[-−–] ?\d*[.·]?\d+%?\s?(?:to|,)\s?\+?\d/;
const BELOW_ZERO = /\b(?:CI|confidence interval)\b[\s,:=([]*[-−–] ?\d*[.·]?\d+%?\s?(?:to|,)\s?[-−–]\d/;

/** Whether the text's first p value is below 0.05. Without one, an interval may say; else undefined. */
export function isSignificant(text: string): boolean | undefined {
  const [, sign, digits] =
    /\bp(?:[- ]?values?)?(?: (?:was|of))?\s*(<=|<|≤|=|:|>|≥|less than|(?<=value ))\s*(0?[.·]\d+|1(?:\.0+)?\b(?![.·]\d| ?[×x])|N\.?S\b)/i.exec(
      text,
    ) ?? [];
  if (sign === undefined && BELOW_ZERO.test(text)) return true;
  if (sign === undefined) return /[(,;] ?n\.?s\.?\)/i.test(text) || SPANS_ZERO.test(text) ? false : undefined;
  const p = toNumber(digits);
  if (sign === ">" || sign === "≥") return false;
  // Rounded to the threshold, it may have been on either side.
  if (p === 0.05 && sign === "=") return /(?<!not |no |non-?)\bsignificant/i.test(text);
  return /^[=:]?$/.test(sign) ? p < 0.05 : p <= 0.05;
}
