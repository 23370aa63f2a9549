/** A number as it is written in prose, with what changes its meaning. */
export type Quantity = {
  text: string;
  start: number;
  value: number;
  /** One spelling for each unit: "%", "mg", "mg/kg", "week". */
  unit?: string;
  /** The unit of the number that it is listed with, as for the 10 of "10 to 20 mg". */
  sharedUnit?: string;
  bound?: "<" | ">";
};

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SCALES: Record<string, number> = { hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 };
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const BELOW_100 = `(?:(?:${TENS.join("|")})(?:[- ](?:${SMALL.slice(1, 10).join("|")}))?|${SMALL.join("|")})(?=fold|\\b)`;
const SCALE = `(?:${Object.keys(SCALES).join("|")})\\b`;
const SPELLED = `${BELOW_100}(?:[- ]${SCALE}(?:(?: and)?[- ]${BELOW_100})?){0,3}`;
const DIGITS = String.raw`[1-9]\d{0,2}(?:[, \u00a0\u2009\u202f]\d{3}(?!\d)){1,4}(?:[.·]\d+)?|\d+(?:[.·]\d+)?|(?<![)%])[.·]\d+`;
const EXPONENT = String.raw`(?:⁻?[${SUPERSCRIPTS}]+|\^[-−]?\d+)`;
const POWER = String.raw`(?:\s?[x×]\s?)?10${EXPONENT}`;
// Digits that follow a letter belong to a name: IL-6, HbA1c, COVID-19.
const OUTSIDE_NAME = String.raw`(?<![\p{L}\d]|\d[.·])(?:(?<!\p{L}[-‐‑])|(?=\d+[.·]\d))`;
const NUMBER = new RegExp(
  `${OUTSIDE_NAME}(?:(?=10${EXPONENT})|(?<digits>${DIGITS})|(?<spelled>${SPELLED}))(?<power>${POWER})?(?: (?<scale>${SCALE}))?`,
  "giu",
);
const MINUS = /(?:^\s*|[^\d%\s)]\s|\d[-–]|[([=,;:<>≤≥\p{L}])[-−–]$|−$/u;

const UNITS = Object.entries({
  "percentage points": "(?:percentage|%)[- ]points?",
  "%": "%|per ?cent",
  mmHg: "mm ?hg",
  mg: "mg|milligrams?",
  µg: "[µμu]g|mcg|micrograms?|microg",
  ng: "ng",
  kg: "kg|kilograms?",
  g: "g|grams?",
  ml: "ml|millilit(?:er|re)s?",
  l: "l|lit(?:er|re)s?",
  mmol: "mmol",
  µmol: "[µμu]mol",
  nmol: "nmol",
  IU: "iu|units?",
  mm: "mm",
  cm: "cm",
  second: "s|secs?|seconds?",
  minute: "mins?|minutes?",
  hour: "h|hrs?|hours?",
  day: "d|days?",
  week: "wks?|weeks?",
  month: "mos?|months?",
  year: "y|yrs?|years?",
  fold: "fold|times",
  point: "points?",
}).map(([unit, spellings]) => ({
  unit,
  pattern: new RegExp(String.raw`^[-\s]?(?:${spellings})(?:(?<=%)|(?!\p{L}))(?:(?:/| per )(kg|[dm]?l)\b)?`, "iu"),
}));
const LISTED = /^\s?(?:[-–—,±]|\+\/-|to|and|or|vs\.?|versus|, and)\s?$/;
const BELOW = /(?:[<≤⩽]\s?(?:or\s?)?=?|\b(?:(?:less|fewer|lower) than|below|at most|up to))\s?$/i;
const ABOVE = /(?:[>≥⩾]\s?(?:or\s?)?=?|\b(?:(?:more|greater|higher|older) than|above|at least))\s?$/i;

function spelledValue(spelled: string): number {
  let total = 0;
  let group = 0;
  for (const word of spelled.toLowerCase().split(/[- ]/)) {
    const scale = SCALES[word];
    if (scale === 100) group *= scale;
    else if (scale) [total, group] = [total + group * scale, 0];
    else group += TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : Math.max(0, SMALL.indexOf(word));
  }
  return total + group;
}

function powerValue(power: string): number {
  const exponent = [...power.slice(power.indexOf("10") + 2).replace("^", "")]
    .map((sign) => (SUPERSCRIPTS.includes(sign) ? SUPERSCRIPTS.indexOf(sign) : sign.replace(/[⁻−]/, "-")))
    .join("");
  return 10 ** Number(exponent);
}

function magnitude({ digits, spelled, power, scale }: Record<string, string | undefined>): number {
  const written = digits ? Number(digits.replace("·", ".").replace(/[,\s]/g, "")) : spelledValue(spelled ?? "one");
  const value = written * (power ? powerValue(power) : 1) * (SCALES[scale?.toLowerCase() ?? ""] ?? 1);
  return Number(value.toPrecision(15));
}

function unitOf(before: string, after: string): string | undefined {
  for (const { unit, pattern } of UNITS) {
    const match = pattern.exec(after);
    if (match) return match[1] ? `${unit}/${match[1].toLowerCase()}` : unit;
  }
  return /\b(day|week|month|year) $/i.exec(before)?.[1]?.toLowerCase();
}

function boundOf(before: string, after: string): Quantity["bound"] {
  if (BELOW.test(before) || /^\S*(?: \w+)? or (?:less|fewer|younger)\b/.test(after)) return "<";
  return ABOVE.test(before) || /^\S*(?: \w+)? (?:or|and) (?:more|older|over)\b/.test(after) ? ">" : undefined;
}

/** Every number in the text, in digits or in words. Digits inside a name, such as IL-6, are not numbers. */
export function readNumbers(text: string): Quantity[] {
  const found = [...text.matchAll(NUMBER)].map((match): Quantity => {
    const end = match.index + match[0].length;
    const negative = !match.groups?.spelled && MINUS.test(text.slice(Math.max(0, match.index - 3), match.index));
    const start = negative ? match.index - 1 : match.index;
    const [before, after] = [text.slice(Math.max(0, start - 20), start), text.slice(end, end + 30)];
    const value = magnitude(match.groups ?? {}) * (negative ? -1 : 1);
    return { text: text.slice(start, end), start, value, unit: unitOf(before, after), bound: boundOf(before, after) };
  });
  for (let index = found.length - 2; index >= 0; index--) {
    const [number, next] = [found[index], found[index + 1]];
    if (number && next && !number.unit && LISTED.test(text.slice(number.start + number.text.length, next.start))) {
      number.sharedUnit = next.unit ?? next.sharedUnit;
    }
  }
  return found;
}
