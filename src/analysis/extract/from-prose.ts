import { readEstimates } from "../../appraisal/estimates.js";
import type { ReportedRatio } from "../../domain/figures.js";
import type { ArmMention } from "../../judges/builtin/cast.js";
import { overlap, type Span } from "../../text/mentions.js";
import { SIDES, type Side } from "./arms.js";
import type { Statement } from "./document.js";
import type { OutcomeMatch } from "./outcome.js";
import { agrees, countsOf, type Readers, type Reading } from "./reading.js";
import { blank, PEOPLE, type Resolved, readValues, resolve, type Value, withDigits } from "./values.js";

type Placed = Value & Span;
type Parsed = { text: string; values: Placed[]; mentions: ArmMention[]; prose: string };

// Arms are blanked by now, so "patients with ___ and" names a group and no subgroup.
const SOME_PEOPLE = new RegExp(
  String.raw`\b(?:(?:among|in|for|of) (?:the )?(?:_+ |\d+ )?(?:those|(?:${PEOPLE}) (?:without|with(?! _+(?:[,.;]| (?:and|vs|versus|compared)\b| \())|who(?! (?:received|were (?:assigned|randomi|given|treated)|underwent|had been assigned))|aged|older|younger|under|over))|(?:among|in) (?:the )?(?:older|younger|elderly|men|women|males?|females?|boys|girls|\w+-(?:positive|negative)|high-risk|diabetic)\b(?! (?:in|who received|assigned|receiving|given|treated) )|among (?!_|the _|${PEOPLE}|all|the (?:\w+ )?groups))`,
  "i",
);
const ESTIMATED =
  /kaplan|\bestimat|\badjusted\b|\bsurvival\b|\bcumulative\b|\bactuarial\b|\bprobabilit|\b(?:mean|median)\b|\d-year\b|\bfrom _+ to _/i;
const NOT_PEOPLE =
  /^ ?(?:\w+ )?(?:episodes|events|eyes|teeth|lesions|cycles|visits|attacks|sessions|procedures|samples|doses|sites)\b/i;
const NONE =
  /^(?:There (?:was|were) no|No) (?:cases? of )?(\D{3,100}?)(?: (?:(?:was|were) (?:reported|observed|recorded|seen|noted)|occurred)(?: during the (?:study|trial)(?: period)?)?|(?: (?:was|were) \w+| occurred)? in (?:either|both|any)(?: of the)?(?: two| study| treatment)? (?:groups?|arms?))(?:\.$|,? and (?:all|no|there) )/;
const TESTED_AGAINST = /\bp ?[=<>≤] ?[\d.]+,? (?:vs\.?|versus) $/i;
const LOWER = /\b(?:lower|less|fewer|reduc\w+|decreas\w+)\b/i;
const HIGHER = /\b(?:higher|more|greater|increas\w+)\b/i;

function parse({ text: written }: Statement, { arms }: Readers): Parsed {
  const text = withDigits(written);
  const values = readValues(text);
  const mentions = arms
    .mentions(text)
    .filter(
      (mention) =>
        !values.some((value) => overlap(value, mention)) && !TESTED_AGAINST.test(text.slice(0, mention.start)),
    );
  // A value may hold the outcome's name: "11 deaths (5%)".
  const prose = [...mentions, ...values].reduce(blank, text);
  const withNouns = values.reduce((all, { start, end }) => {
    const noun = / deaths?\b/.exec(text.slice(start, end));
    return noun ? all.slice(0, start + noun.index) + noun[0] + all.slice(start + noun.index + noun[0].length) : all;
  }, prose);
  return { text, values, mentions, prose: withNouns };
}

/** A group that is named twice in a row counts once, unless a value or "and" stands between. */
function groupsIn({ text, values, mentions }: Parsed, span: Span): ArmMention[] {
  return mentions
    .filter((mention) => overlap(mention, span))
    .filter((mention, at, all) => {
      const last = all[at - 1];
      if (!last || last.arm !== mention.arm) return true;
      const between = { start: last.end, end: mention.start };
      return (
        values.some((value) => overlap(value, between)) ||
        /\b(?:and|vs|versus|than)\b/.test(text.slice(between.start, between.end))
      );
    });
}

/** The groups in the order of the values, where there is one for each. */
function groupsFor(
  parsed: Parsed,
  values: readonly Placed[],
  clause: Span,
  manyArms: boolean,
): ArmMention[] | undefined {
  const own = groupsIn(parsed, clause);
  const groups = own.length > 0 ? own : groupsIn(parsed, { start: 0, end: clause.start });
  const [first, second] = values;
  const [only] = groups;
  // Of two arms, the one that is not named comes second: "more in the diet group improved (30/50 vs 20/50)".
  if (
    only &&
    first &&
    second &&
    groups.length === 1 &&
    values.length === 2 &&
    !manyArms &&
    only.arm !== "other" &&
    only.end <= first.start
  ) {
    const isVersus = /^[)\]]? ?(?:vs?\.?|versus) $/.test(parsed.text.slice(first.end, second.start));
    const isSubject = !/\b(?:than|compared (?:with|to)|versus|vs)\b/.test(parsed.text.slice(clause.start, only.start));
    const arm = only.arm === "intervention" ? "comparator" : "intervention";
    return isVersus && isSubject ? [only, { arm, start: only.end, end: only.end }] : undefined;
  }
  // "Aspirin reduced deaths (3 with aspirin, 9 with placebo)" names a group before it comes to the values.
  const nearest = groups.length > values.length ? groups.slice(-values.length) : groups;
  const isBeside = nearest.every(
    (group, at) => group.start > (values[at]?.start ?? 0) && group.start < (values[at + 1]?.start ?? clause.end),
  );
  const isKnown =
    groups.length === values.length ||
    (isBeside && groups.slice(0, -values.length).every(({ end }) => end <= (first?.start ?? 0)));
  const isOnce = SIDES.every((side) => nearest.filter(({ arm }) => arm === side).length === 1);
  return isKnown && isOnce && nearest.length === values.length ? nearest : undefined;
}

/** Each outcome's values with the words that lead to them: one run, or pairs as in "pain (3 vs 5) and fever (1 vs 2)". */
function clausesOf({ text, values }: Parsed): { clause: Span; values: Placed[] }[] {
  if (values.length < 4 || values.length % 2 === 1) return [{ clause: { start: 0, end: text.length }, values }];
  const pairs = Array.from({ length: values.length / 2 }, (_, at) => values.slice(2 * at, 2 * at + 2));
  const isPair = ([a, b]: Placed[]): boolean => /\b(?:vs?|versus|compared|than)\b/.test(text.slice(a?.end, b?.start));
  if (!pairs.every(isPair)) return [];
  let start = 0;
  return pairs.map((pair, at) => {
    const from = pair[1]?.end ?? 0;
    const gap = text.slice(from, pairs[at + 1]?.[0]?.start);
    const cut = /(?:[,;]|\)(?= and)| and) (?!(?:respectively|p ?[=<>]|95%|[ROH]R\b|\d))(?![^(]*\))/i.exec(gap);
    const clause = { start, end: from + (cut?.index ?? (pairs[at + 1] ? 0 : gap.length)) };
    start = clause.end;
    return { clause, values: pair };
  });
}

function outcomeOf({ prose, values }: Parsed, clause: Span, { outcome }: Readers): OutcomeMatch | undefined {
  const opening = prose.slice(0, values[0]?.start);
  const words = prose.slice(clause.start, clause.end);
  if ([opening, words].some((part) => outcome.isAside(part) || SOME_PEOPLE.test(part))) return undefined;
  // Past a semicolon or a contrast, the words are about something else.
  const inside = values.filter((value) => overlap(value, clause));
  const turns = [...words.matchAll(/;(?![^(]*\))|\b(?:but|whereas|although|while)\b/g)].map(
    ({ index }) => index + clause.start,
  );
  const start = turns.findLast((at) => at < (inside[0]?.start ?? 0)) ?? clause.start;
  const end = turns.find((at) => at > (inside.at(-1)?.start ?? clause.end)) ?? clause.end;
  return outcome.inClause(prose.slice(start, end), opening);
}

function resolveIn(
  { text, prose }: Parsed,
  value: Placed | undefined,
  side: Side,
  { sizes }: Readers,
): Resolved | undefined {
  if (!value || NOT_PEOPLE.test(text.slice(value.end))) return undefined;
  return value.events === undefined && ESTIMATED.test(prose) ? undefined : resolve(value, sizes[side]);
}

/** The clause's one ratio with a 95% interval. */
function ratioIn({ text }: Parsed, clause: Span): ReportedRatio | undefined {
  const ratios = readEstimates(text).filter(
    ({ start, measure }) => measure !== "difference" && start >= clause.start && start < clause.end,
  );
  const [only] = ratios;
  const isOtherLevel = /\b(?!95%)\d\d(?:\.\d+)?% ?(?:CI|confidence)|credible|\bCrI\b/i.test(text);
  if (!only || ratios.length > 1 || only.measure === "difference" || isOtherLevel || !text.includes("95%"))
    return undefined;
  if (/\brate ratio|\bIRR\b/i.test(text)) return undefined;
  return { measure: only.measure, value: only.value, low: only.low, high: only.high };
}

/** 1 or -1 if a clause says that the first group named had more or less, else 0. */
const directionIn = (words: string): number => Number(HIGHER.test(words)) - Number(LOWER.test(words));

function readClause(parsed: Parsed, clause: Span, values: Placed[], statement: Statement, readers: Readers): Reading[] {
  const match = outcomeOf(parsed, clause, readers);
  if (!match) return [];
  const { text, prose } = parsed;
  const groups = values.length > 1 ? groupsFor(parsed, values, clause, readers.arms.manyArms) : undefined;
  const named = groups ?? groupsIn(parsed, clause);
  const valueFor = (side: Side): Placed | undefined => values[groups?.findIndex(({ arm }) => arm === side) ?? -1];
  const [treated, control] = SIDES.map((side) => resolveIn(parsed, valueFor(side), side, readers));
  const read = countsOf(treated, control, [statement.quote]);
  const direction = directionIn(prose.slice(clause.start, values[0]?.start ?? clause.end));
  const order = named[0]?.arm === "comparator" ? -1 : 1;
  // "Lower with aspirin than placebo (20% vs 10%)" lists its values the other way round.
  const namesComeFirst = named.every(({ end }) => end <= (values[0]?.start ?? 0));
  if (
    treated &&
    control &&
    namesComeFirst &&
    direction * order * (treated.events / treated.size - control.events / control.size) < 0
  )
    return [];

  const found = ratioIn(parsed, clause);
  const isForward =
    named[0]?.arm === "intervention" &&
    named.every(({ arm }) => arm !== "other") &&
    (named.some(({ arm }) => arm === "comparator") || !readers.arms.manyArms);
  const [first, second] = SIDES.map((side) => Number(valueFor(side)?.percent));
  const expected = Math.sign(Number(first) - Number(second)) || direction * order;
  const isOriented =
    found && (read.counts ? agrees(found, read.counts) : isForward && expected * (found.value - 1) >= 0);
  const ratio = isOriented && values.length <= 2 ? found : undefined;
  if (!groups && !ratio) return [];
  const other = named.find(({ arm }) => arm === "comparator");
  const comparator = other ? text.slice(other.start, other.end) : "";
  return [
    {
      ...match,
      ...read,
      ratio,
      comparator,
      excerpt: statement.quote.text,
      origin: "text",
      inAbstract: statement.inAbstract,
    },
  ];
}

/** "No deaths occurred in either group". */
function readNone({ text, quote, inAbstract }: Statement, readers: Readers): Reading[] {
  const words = NONE.exec(text)?.[1];
  const isOfAll =
    words && readers.arms.mentions(text).length === 0 && !readers.outcome.isAside(text) && !SOME_PEOPLE.test(text);
  const match =
    isOfAll && !/\b(?:differen|significan|other|further|between|except|associat|increase)/i.test(text)
      ? readers.outcome.inClause(words.replace(/,? (?:or|nor|and\/or) |, /g, " ; "), "")
      : undefined;
  if (!match) return [];
  const [treated, control] = SIDES.map((side) => resolve({ events: 0 }, readers.sizes[side]));
  return [
    {
      ...match,
      fit: match.fit - 0.2,
      ...countsOf(treated, control, [quote]),
      comparator: "",
      excerpt: quote.text,
      origin: "text",
      inAbstract,
    },
  ];
}

export function readStatement(statement: Statement, readers: Readers): Reading[] {
  if (statement.reports && NONE.test(statement.text)) return readNone(statement, readers);
  if (!statement.reports || !/\d|\bpatients?\b/.test(statement.text)) return [];
  const parsed = parse(statement, readers);
  return clausesOf(parsed).flatMap(({ clause, values }) => readClause(parsed, clause, values, statement, readers));
}

/** A ratio in a sentence that names the outcome and no group. Only counts can say which way round it is. */
export function readBareRatio(
  statement: Statement,
  readers: Readers,
): (OutcomeMatch & { ratio: ReportedRatio }) | undefined {
  if (!statement.reports || !statement.text.includes("95")) return undefined;
  const parsed = parse(statement, readers);
  const clause = { start: 0, end: parsed.text.length };
  const [match, ratio] = [outcomeOf(parsed, clause, readers), ratioIn(parsed, clause)];
  return match && ratio && parsed.mentions.length === 0 && !readers.arms.manyArms ? { ...match, ratio } : undefined;
}

/** A sentence that gives the outcome for one arm alone. */
export function readOneArm(
  statement: Statement,
  side: Side,
  readers: Readers,
): (OutcomeMatch & Resolved & { name: string }) | undefined {
  const parsed = parse(statement, readers);
  const { text, values, mentions } = parsed;
  const [mention] = mentions;
  if (!statement.reports || values.length !== 1 || !mention || mentions.some(({ arm }) => arm !== side))
    return undefined;
  const [match, resolved] = [
    outcomeOf(parsed, { start: 0, end: text.length }, readers),
    resolveIn(parsed, values[0], side, readers),
  ];
  return match && resolved && { ...match, ...resolved, name: text.slice(mention.start, mention.end) };
}
