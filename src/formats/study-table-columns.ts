import type { Measure } from "../domain/analysis.js";
import { InputError } from "../domain/errors.js";
import { MEASURES } from "../domain/meta-methods.js";

/** The usual name of each field's column, for each kind of table. */
const SHAPES: Record<string, string>[] = [
  { eventsT: "events_t", nT: "n_t", eventsC: "events_c", nC: "n_c" },
  { meanT: "mean_t", sdT: "sd_t", nT: "n_t", meanC: "mean_c", sdC: "sd_c", nC: "n_c" },
  { estimate: "estimate", ciLow: "ci_low", ciHigh: "ci_high" },
];
export const EXPECTED_COLUMNS = SHAPES.map((shape) => `study,${Object.values(shape)}`).join(" or ");

/** Names from metafor and Stata, and short forms that do not split into words. */
const CODES: Record<string, RegExp> = {
  eventsT: /^(ai|x1i|r1|[er]t|ee)$/,
  eventsC: /^(ci|x2i|r2|[er]c)$/,
  nT: /^(n1i|n[te])$/,
  nC: /^(n2i|nc)$/,
  meanT: /^(m1i|m[te])$/,
  meanC: /^(m2i|mc)$/,
  sdT: /^(sd1i|sd[te])$/,
  sdC: /^(sd2i|sdc)$/,
  estimate: /^((point|effect)?est(imate)?|effect(size)?|es|ratio)$/,
  ciLow: /^(hr|rr|or)?(ci|cl|conf)?(low(er)?|lo|lb|ll|lci|lcl|start)(ci|cl)?(limit|bound)?$/,
  ciHigh: /^(hr|rr|or)?(ci|cl|conf)?(high(er)?|upp?er|hi|ub|ul|uci|ucl|end)(ci|cl)?(limit|bound)?$/,
};
const MEASURE_HEADINGS: Record<Measure, RegExp> = {
  HR: /^(hr|hazardratio)$/,
  RR: /^(rr|riskratio|relativerisk)$/,
  OR: /^(or|oddsratio)$/,
  RD: /^(rd|riskdifference)$/,
  MD: /^(w?md|meandifference)$/,
  SMD: /^(smd|hedgesg|standardi[sz]edmeandifference)$/,
};
/** In order, so that "n events" is a count of events and "SD of the mean" an SD. */
const QUANTITIES: [string, RegExp][] = [
  ["sd", /\b(sd|stdev|std( dev)?|standard deviation)\b/],
  ["mean", /\b(mean|average|avg|m)\b/],
  ["events", /\b(events?|ev|evt|deaths?|cases|responders)\b/],
  ["n", /\b(n|total|tot|size|patients|participants|subjects|randomi[sz]ed)\b/],
];
const OTHER_FIGURE = /%|\b(percent|pct|rate|non|not|without|se|sem|error|diff|difference|years|no events?)\b/;
const FILLER = /^(arm|group|grp|of|in|the|number|num|no|sample|n|total|patients|participants|mean)$/;
const TREATMENT = /^(t|e|i|1|tx|trt|treat|treated|treatment|int|intervention|exp|experimental|active|exposed)$/;
const CONTROL = /^(c|0|2|ctl|ctr|ctrl|con|cont|controls?|comparator|comparison|placebo|pbo|unexposed)$/;
const LABELS = [
  /^(study|trial)(name|label|id)?$|^(studies|studyorsubgroup|studlab|slab|label)$/,
  /^(first)?authors?(year)?$|^(name|acronym|citation|reference)$/,
  /^id$/,
];

/** A lower `doubt` wins: 0 names only its arm, 1 says more besides, 2 names a drug or such in place of an arm. */
type Reading = { field: string; at: number; doubt: number; armName?: string };

export type StudyColumns = {
  /** Where each figure stands. */
  figures: Map<string, number>;
  label?: number;
  /** The measure that the estimates' heading names. */
  measure?: Measure;
  /** Which column was taken for which, where a heading left room for doubt. */
  assumed: string[];
};

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/\d+/g, " $& ")
    .replace(/[^\p{L}\d%]+/gu, " ")
    .trim();
const squeezed = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");
const measureNamed = (name: string): Measure | undefined =>
  MEASURES.find((measure) => MEASURE_HEADINGS[measure].test(squeezed(name)));

function readHeading(name: string, at: number): Reading[] {
  const code = squeezed(name).replace("95", "");
  const coded = measureNamed(name) ? "estimate" : Object.keys(CODES).find((field) => CODES[field]?.test(code));
  // A lone "CI" is metafor's control events only if nothing better is there.
  if (coded) return [{ field: coded, at, doubt: code === "ci" ? 0.5 : 0 }];
  const words = wordsOf(name);
  const quantity = QUANTITIES.find(([, pattern]) => pattern.test(words));
  if (!quantity || OTHER_FIGURE.test(words)) return [];
  const rest = words
    .replace(quantity[1], "")
    .split(" ")
    .filter((word) => word && !FILLER.test(word));
  const [isT, isC] = [TREATMENT, CONTROL].map((arm) => rest.some((word) => arm.test(word)));
  if (rest.length === 0 || (isT && isC)) return [];
  const field = quantity[0] + (isC ? "C" : "T");
  return [
    isT || isC ? { field, at, doubt: rest.length > 1 ? 1 : 0 } : { field, at, doubt: 2, armName: rest.join(" ") },
  ];
}

export const isStudyHeader = (cells: string[]): boolean =>
  new Set(cells.flatMap(readHeading).map(({ field }) => field)).size >= 3;

/** Throws an `InputError` that names what is missing, or the columns that could each be the one meant. */
export function findColumns(header: string[], measure?: Measure): StudyColumns {
  const readings = header.flatMap(readHeading);
  const missingFrom = (shape: object) =>
    Object.keys(shape).filter((key) => !readings.some(({ field }) => field === key));
  const [counts = {}, means = {}, estimates = {}] = SHAPES;
  const preferred = measure === "HR" ? [estimates] : measure === "MD" || measure === "SMD" ? [means, estimates] : [];
  const shareMissing = (shape: object): number => missingFrom(shape).length / Object.keys(shape).length;
  const [shape = counts] = [...preferred, ...SHAPES].sort((a, b) => shareMissing(a) - shareMissing(b));
  const missing = missingFrom(shape).map((field) => shape[field]);
  if (missing.length > 0) {
    throw new InputError(`No column was found for ${missing.join(", ")}. Name the columns ${EXPECTED_COLUMNS}.`);
  }
  const chosen = Object.entries(shape).map(([field, usual]) => ({ ...choose(readings, field, usual, header), usual }));
  if (new Set(chosen.filter(({ field }) => field.endsWith("T")).map(({ armName }) => armName)).size > 1) {
    throw new InputError(`It is unclear which columns hold the treatment arm. Name them ${Object.values(shape)}.`);
  }
  const figures = new Map(chosen.map(({ field, at }) => [field, at]));
  const named = LABELS.map((pattern) => header.findIndex((name) => pattern.test(squeezed(name)))).find((at) => at >= 0);
  return {
    figures,
    label: named ?? (readings.some(({ at }) => at === 0) ? undefined : 0),
    measure: measureNamed(header[figures.get("estimate") ?? -1] ?? ""),
    assumed: chosen
      .filter(({ doubt, at }) => doubt >= 1 || /\d/.test(header[at]?.replace("95", "") ?? ""))
      .map(({ at, usual }) => `"${header[at]}" as ${usual}`),
  };
}

function choose(readings: Reading[], field: string, usual: string, header: string[]): Reading {
  const doubtOf = ({ at, doubt }: Reading): number => (squeezed(header[at] ?? "") === squeezed(usual) ? -1 : doubt);
  const candidates = readings.filter((reading) => reading.field === field);
  const least = Math.min(...candidates.map(doubtOf));
  const [best, ...rivals] = candidates.filter((reading) => doubtOf(reading) === least);
  if (best && rivals.length === 0) return best;
  const names = [best, ...rivals].map((reading) => `"${header[reading?.at ?? -1]}"`).join(" and ");
  throw new InputError(
    `The columns ${names} could each be ${usual}. Give that name to the one you mean, and no other.`,
  );
}

export function findGroupColumn(header: string[], name: string): number {
  const at = header.includes(name) ? header.indexOf(name) : header.map(squeezed).indexOf(squeezed(name));
  if (at < 0) throw new InputError(`There is no column "${name}" to group by. The columns are: ${header.join(", ")}.`);
  return at;
}
