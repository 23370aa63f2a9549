import { isSignificant } from "../../appraisal/estimates.js";
import type { Span } from "../../text/mentions.js";
import type { ArmMention } from "./cast.js";
import type { Change } from "./change.js";
import { type Figure, figuresIn } from "./figures.js";
import { type Ratio, riskRatioOf, sideOfRatio } from "./precision.js";
import type { Focus } from "./question.js";

/** What the groups' own figures show, for the intervention against the comparator. */
export type ArmResult = { change: Change; ratio?: Ratio };

/** In characters, from an outcome to a figure that is plainly its own. */
const FIGURE_REACH = 45;
/** A percentage without its count is taken to be of this share of the group. */
const FOLLOWED_UP = 0.8;
const COUNTS_PEOPLE =
  /\b(?:occurr\w+|reported|incidence|rates?|died|mortality|developed|achieved|had|experienced|proportions?)\b/i;
// A larger fall is less of the thing, and figures before and after are not the groups'.
const NOT_LEVELS = /\b(?:reduc|decreas|declin|fell|drop|baseline|from \d|before\b)|[ (][−–-]\d/i;

const OPENS_WITH_YARDSTICK = /^(?:(?:as |when )?compared|in comparison|relative) (?:with|to) /i;
const STATISTIC = /\b(?:[Pp] ?[<=>≤]|[Rr]atio\b|[Rr]elative risk|difference\b|a?[HOR]R\b)|$/;

const gap = (a: Span, b: Span): number => Math.max(a.start - b.end, b.start - a.end);

function riskRatio({ count: treated }: Figure, { count: control }: Figure): Ratio | undefined {
  if (!treated || !control) return undefined;
  return riskRatioOf({ eventsT: treated.events, nT: treated.total, eventsC: control.events, nC: control.total });
}

/** One figure for each group, in the order in which the groups are named. */
function align(
  text: string,
  groups: readonly ArmMention[],
  all: readonly Figure[],
  outcomes: readonly Span[],
): Figure[] {
  const [first, second] = outcomes;
  if (!first) return [];
  if (second && groups.length === 2) {
    const beside = [first, second].map(
      (outcome) =>
        all
          .filter((figure) => gap(figure, outcome) < FIGURE_REACH)
          .sort((a, b) => gap(a, outcome) - gap(b, outcome))[0],
    );
    const [one, other] = beside;
    const takeTurns = groups.every((group, at) => (at === 0 ? group.start < second.start : group.start > first.end));
    if (one && other && one !== other && takeTurns) return [one, other];
  }
  const from = all.find(({ start }) => start >= first.end)?.end ?? text.length;
  const ownEnd = from + text.slice(from).search(STATISTIC);
  const own = all.filter(({ start }) => start >= first.end && start < ownEnd);
  const shares = (figures: readonly Figure[]): Figure[] => figures.filter(({ isShare }) => isShare);
  // Figures that stand before the outcome are its own only in "12 of the treated and 30 of the controls died".
  const leading = own.length < groups.length ? [[...all], shares(all)] : [];
  return [own, shares(own), ...leading].find((figures) => figures.length === groups.length) ?? [];
}

/**
 * Compares the figures that a text gives for each group. A reported p value says whether they differ; without one,
 * only counts can. `outcomes` are the places that name the outcome.
 */
export function readByArm(
  text: string,
  arms: readonly ArmMention[],
  outcomes: readonly Span[],
  { armSize, clustered }: Pick<Focus, "armSize" | "clustered">,
): ArmResult | undefined {
  const turns = arms.filter(({ arm }, at) => arm === "other" || arm !== arms[at - 1]?.arm);
  const [treated = -1, control = -1] = ["intervention", "comparator"].map((each) =>
    turns.findIndex(({ arm }) => arm === each),
  );
  if (treated < 0 || control < 0) return undefined;
  const repeat = turns.findIndex(({ arm }, at) => arm !== "other" && at !== treated && at !== control);
  const groups = repeat < 0 ? turns : turns.slice(0, repeat);
  const figures = align(text, groups, figuresIn(text, [...arms, ...outcomes]), outcomes);
  // In "Compared with placebo, more of the treated had it (20% vs 2%)", the subject's figure comes first.
  const isInverted =
    OPENS_WITH_YARDSTICK.test(text) &&
    groups.length === 2 &&
    figures.every(({ start }) => arms.every(({ end }) => end <= start));
  const [one, other] = isInverted ? [figures[control], figures[treated]] : [figures[treated], figures[control]];
  if (!one || !other || (one.isShare !== other.isShare && one.value * other.value !== 0)) return undefined;

  const counted = (figure: Figure): Figure => {
    if (figure.count || !armSize || !figure.isShare || figure.value > 100 || !COUNTS_PEOPLE.test(text)) return figure;
    const total = Math.round(FOLLOWED_UP * armSize);
    return { ...figure, count: { events: Math.round((figure.value * total) / 100), total } };
  };
  const ratio = clustered ? undefined : riskRatio(counted(one), counted(other));
  const lead = text.slice(0, Math.max(one.end, other.end));
  const said = /\bnot? (?:\w+ )?significant|\b(?:non-?|in)significant/i.test(text)
    ? false
    : /\bsignificant/i.test(text) || undefined;
  // One p value for three groups says nothing on two of them.
  const reported =
    groups.length > 2 && ratio ? undefined : (isSignificant(text.slice(Math.max(one.start, other.start))) ?? said);
  const differs = reported ?? (ratio && sideOfRatio(ratio) !== 0);
  if (differs === undefined || (differs && (NOT_LEVELS.test(lead) || one.value === other.value))) return undefined;
  const agrees = ratio && (sideOfRatio(ratio) !== 0) === differs;
  return { change: differs ? (one.value > other.value ? "up" : "down") : "none", ratio: agrees ? ratio : undefined };
}
