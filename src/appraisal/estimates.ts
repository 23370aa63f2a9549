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
  return [...sentence.matchAll(INTERVAL)].flatMap(({ groups, index: start }) => {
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

/** Whether the text's first p value is below 0.05, or undefined if it gives none. */
export function isSignificant(text: string): boolean | undefined {
  const [, sign, digits] =
    /\bp(?:[- ]?values?)?(?: (?:was|of))? ?(<=|<|≤|=|>|≥|less than) ?(0?[.·]\d+|1\.0+|NS\b)/i.exec(text) ?? [];
  if (!sign) return /[(,;] ?n\.?s\.?\)/i.test(text) ? false : undefined;
  const p = toNumber(digits);
  if (sign === ">" || sign === "≥") return false;
  return sign === "=" ? p < 0.05 : p <= 0.05;
}
