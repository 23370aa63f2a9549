import { isSignificant, readEstimates, sideOf } from "../../appraisal/estimates.js";
import type { Risk } from "../../domain/outcomes.js";
import { outside, type Span, spansOf } from "../../text/mentions.js";
import type { Group } from "./harm-groups.js";

/** One harm's part of a sentence. Offsets are into `text`. */
export type Stretch = {
  text: string;
  mention: Span;
  /** Where its figures may stand. */
  figures: Span;
  /** The clause that it stands in, and the groups that the clause names. */
  clause: Span;
  groups: Group[];
  /** It is named as one of many, so what the clause says of all need not hold of it. */
  isExample: boolean;
};

const PERCENT =
  /(?<![\d.·])\d+(?:[.·]\d+)? ?(?:%|percent\b)|(?<![\d.·])\d+(?:[.·]\d+)?(?= (?:vs?\.?|versus) [\d.·]+ ?%)/g;
// Intervals, thresholds, ranges and relative changes are no group's rate.
const NO_RATE =
  /9[059] ?% ?(?:CI|conf)[^)\];]*|(?:[<>≤≥=]|\b(?:than|least|by|up to|over|I2)) ?[\d.·]+ ?%|[\d.·]+ ?%? ?(?:-|–|to) ?[\d.·]+ ?%|[\d.·]+ ?% (?:lower|higher|more|less|fewer|greater|reduction|increase|decrease|of (?:the |these |all )?(?:events|cases))/gi;
const YARDSTICK =
  /\b(?:than|compared (?:with|to)|comparison (?:with|to)|relative to|versus|vs?\.?|(?:similar|comparable) (?:to|with))(?: [\w-]+){0,6} \(?$/i;
const MORE = /\b(?:more|higher|greater|increased?s?|excess)\b(?! (?:than \d|doses?|appetite))/i;
const FEWER =
  /\b(?:less|fewer|lower(?:ed)?|reduc(?:ed|es|tion)|decreased?s?)\b(?! (?:than \d|doses?|appetite|weight|libido))/i;
const SAME =
  /\b(?:similar|comparable|(?:no|not|nor)\b(?: [\w-]+){0,4} (?:differ\w*|increas\w+|higher|greater|more|excess|significant\w*)|non-?significant\w*)\b/i;
const HEDGED = /\b(?:trend|tend\w+|numerical\w*|slightly|may|might|no|not|neither|without)\b/i;
// A lone percentage is a rate only in a frame that says so: "rash (4%)", "rash occurred in 4%", "4% had a rash".
const THEN_RATE =
  /^(?:\W|\d|\b(?:n|was|were|is|occurr\w+|reported|observed|seen|noted|developed|experienced|incidence|rate|in|by|of|only|patients|subjects)\b)*$/;
const THEN_HARM = /^\)? ?(?:of )?(?:[\w-]+ ){0,3}?(?:had|experienced|reported|developed) (?:an? )?$/;
const RAISED_RISK =
  /\b(?:increase[sd]|higher|greater) (?:the )?(?:risk|incidence|rates?|odds) (?:of|for) (?:[\w-]+ )?$/i;
const RATIO = /^[\d.·]+[^)\];]*?(?:[;([][^)\];]*?)?[\d.·]+ ?(?:to|[-–—,]) ?[\d.·]+\d/;

const within = <Item extends Span>(items: readonly Item[], { start, end }: Span): Item[] =>
  items.filter((item) => item.start >= start && item.end <= end);
const toNumber = (rate: string): number => Number.parseFloat(rate.replace("·", "."));
const distinct = (groups: readonly Group[]): Group[] =>
  groups.filter((group, at) => groups.findIndex(({ name }) => name === group.name) === at);

export const isYardstick = (text: string, { start }: Span): boolean => YARDSTICK.test(text.slice(0, start));

/** Each group's rate, where the sentence leaves no doubt which is whose. */
function ratesOf({ text, mention, figures, groups }: Stretch): Map<string, string> {
  const rates = within(outside(spansOf(PERCENT, text), spansOf(NO_RATE, text)), figures);
  const pair = (list: readonly Group[]): Map<string, string> =>
    new Map(
      rates.map(({ start, end }, at) => [
        list[at]?.name ?? "",
        `${text.slice(start, end).replace(/ ?(?:%|percent)/, "")}%`,
      ]),
    );
  const beside = within(groups, figures);
  const order = [...beside.map((span) => ({ ...span, is: "g" })), ...rates.map((span) => ({ ...span, is: "r" }))]
    .sort((a, b) => a.start - b.start)
    .map(({ is }) => is)
    .join("");
  if (/^(?:(?:gr){2,}|(?:rg){2,})$/.test(order) && distinct(beside).length === beside.length) return pair(beside);

  const named = distinct(groups);
  const [first, second] = rates;
  if (!first || !named[0] || named.length !== rates.length || isYardstick(text, named[0])) return new Map();
  if (!second) {
    const isFramed =
      first.start > mention.start
        ? THEN_RATE.test(text.slice(mention.end, first.start))
        : THEN_HARM.test(text.slice(first.end, mention.start));
    return isFramed ? pair(named) : new Map();
  }
  const areJoined = rates.slice(1).every(({ start }, at) => {
    const between = text.slice(rates[at]?.end, start).replace(/ ?[([][^)\]]*[)\]]/, "");
    return (
      /^[)\]]?,? (?:vs?\.?|versus|compared (?:with|to)) (?:\d+ [([])?$/.test(between) ||
      (/^,? (?:and )?$/.test(between) && /respectively/.test(text))
    );
  });
  // A group named twice is two doses or two forms of it.
  return areJoined && named.length === groups.length ? pair(named) : new Map();
}

/** What the words say of the drug, where it is set against the other group in so many words. */
function saidOf({ text, clause, figures, isExample }: Stretch, drug: Group, other: Group): Risk["direction"] {
  const said = text.slice(clause.start, Math.max(figures.end, drug.end, other.end));
  if (isExample) return undefined;
  const [more, fewer] = [MORE, FEWER].map((cue) => cue.test(said.replace(SAME, "")));
  if (SAME.test(said)) return more || fewer ? undefined : "no-clear-difference";
  if (more === fewer || HEDGED.test(said) || isYardstick(text, drug) === isYardstick(text, other)) return undefined;
  return more === isYardstick(text, other) ? "more" : "fewer";
}

/** "The drug increased the risk of …" names no second group. */
function blameOf({ text, clause, mention, groups }: Stretch): Risk["direction"] {
  const isBlamed = groups.some(({ end }) => end > 0) && RAISED_RISK.test(text.slice(clause.start, mention.start));
  return isBlamed && !HEDGED.test(text.slice(0, clause.end)) ? "more" : undefined;
}

function ratioIn({ text, figures }: Stretch): { estimate: string; side: number } | undefined {
  const [only, further] = readEstimates(text).filter(({ start }) => start >= figures.start && start < figures.end);
  const written = only && RATIO.exec(text.slice(only.start))?.[0];
  if (!written || further || only.measure === "difference") return undefined;
  const [value, ...rest] = written.match(/\d*[.·]?\d+/g) ?? [];
  return { estimate: `${only.measure} ${value} (${rest.slice(-2).join(" to ")})`, side: sideOf(only) };
}

/** In "commoner with the drug (8% vs 1%)" the second figure is the control's, if the study has no other group. */
function withImpliedControl(stretch: Stretch, implied?: string): Stretch {
  const { text, figures, groups, clause } = stretch;
  const versus = /%[)\]]? (?:vs?\.?|versus) /.exec(text.slice(figures.start, figures.end));
  if (!implied || !versus || groups.length !== 1 || !MORE.test(text.slice(clause.start, clause.end))) return stretch;
  const start = figures.start + versus.index + versus[0].length;
  return { ...stretch, groups: [...groups, { start, end: start, kind: "control", name: implied }] };
}

/**
 * A drug's risk of the harm. `implied` is the study's only other group, for a ratio that names none. Figures that
 * contradict the words are dropped, since one of the two was misread.
 */
export function readRisk(given: Stretch, drug: Group, implied?: string): Risk {
  const stretch = withImpliedControl(given, implied);
  const { text, figures, groups } = stretch;
  const rates = ratesOf(stretch);
  const treated = rates.get(drug.name);
  const others = distinct(groups).filter(({ name }) => name !== drug.name);
  const rated = others.filter(({ name }) => rates.has(name));
  const candidates = treated ? rated : others;
  const other =
    candidates.find(({ kind }) => kind === "control") ?? (candidates.length === 1 ? candidates[0] : undefined);
  const control = treated && other && rates.get(other.name);
  const isPair = others.length === 1 && other !== undefined;
  const said = isPair ? saidOf(stretch, drug, other) : others.length === 0 ? blameOf(stretch) : undefined;
  const ratio = (isPair || (others.length === 0 && implied)) && !isYardstick(text, drug) ? ratioIn(stretch) : undefined;
  const gap = treated && control ? Math.sign(toNumber(treated) - toNumber(control)) : 0;
  const signs = [gap, ratio?.side ?? 0, said === "more" ? 1 : said === "fewer" ? -1 : 0];
  if (signs.includes(1) && signs.includes(-1)) return {};
  const sign = signs.find(Boolean);
  const significant = ratio
    ? ratio.side !== 0
    : isPair
      ? isSignificant(text.slice(figures.start, figures.end))
      : undefined;
  const tested = significant ? sign && (sign > 0 ? "more" : "fewer") : undefined;
  const direction = significant === false ? "no-clear-difference" : tested || said;
  const comparator = control || ratio || direction ? (other?.name ?? implied) : undefined;
  return { treated, control: control || undefined, estimate: ratio?.estimate, comparator, direction };
}
