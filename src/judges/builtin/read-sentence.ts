import type { Estimate } from "../../appraisal/estimates.js";
import type { Stance } from "../../domain/report.js";
import { findMentions, type Mention, outside, overlap, type Span } from "../../text/mentions.js";
import { HEDGE, NEGATION } from "../../text/vocabulary.js";
import { words } from "../../text/words.js";
import { type Arms, readArms, speaksOfBoth } from "./arms.js";
import { readByArm } from "./by-arm.js";
import { type ArmMention, armsIn } from "./cast.js";
import { type Change, type ClauseChange, opposite, readChange } from "./change.js";
import { asClause, type Clause, inProse, onlyGivesVerdict, populationsIn, splitClauses } from "./clauses.js";
import { asksIfItCauses } from "./comparison.js";
import { inComposite, isOfSomethingElse, type OutcomeMention, outcomeIn } from "./outcome.js";
import { invert, type Ratio, sideOfRatio } from "./precision.js";
import type { Focus, Question } from "./question.js";
import { asksIfSafer, type Effect, movement, outcomeValence, toStance, valenceOf } from "./stance.js";
import { isSurrogate } from "./surrogates.js";

/** What one clause says on the question. */
export type Statement = {
  stance: Stance;
  change: Change;
  /** How directly it answers, from 0 to 1. */
  fit: number;
  /** It compares what the question does not ask about. */
  otherRival: boolean;
  /** It sets the groups against each other, by name or as "the groups". */
  compares: boolean;
  /** It is about a marker, where the question asks what happens to patients. */
  surrogate: boolean;
  /** It gives a p value or an interval. */
  tested: boolean;
  /** As reported, and as a ratio of the outcome asked about where it can be read as one. */
  estimate?: Estimate;
  ratio?: Ratio;
  /** It rests on the next sentence too. */
  runsOn?: boolean;
};

const ABOUT_HARMS =
  /\b(?:adverse|side[- ]effects?|toxic\w*|(?<!(?:exercise|glucose) )tolera\w+|safe(?:ty|ly|r)?|unsafe|harm\w*|complications?)\b/i;
const SIDE_EFFECT =
  /\b(?:dry mouth|somnolence|drowsiness|dizziness|rash|dyskinesia|akathisia|extrapyramidal|application[- ]site|injection[- ]site)\b/i;
const ABOUT_EFFICACY = /\b(?:effica\w+|(?:in)?effective\w*|benefi\w+|superior|primary (?:outcome|end ?point))\b/i;
const OTHER_BENEFIT =
  /\b(?:general|other|wider|unrelated|known|established)(?: \w+)? benefits?\b|\bfor (?:its |their )?(?:\w+ ){1,3}benefits\b|\b(?:for|in) other (?:indications|conditions|diseases|reasons|purposes)\b/i;
const SAID_SAFE = /\b(?:safe(?:ly)?|well[- ]tolerated)\b/i;
const NO_RESULT =
  /\b(?:further|future|more|larger|additional) (?:\S+ ){0,4}(?:studies|research|trials|investigations?|work|data)\b|\b(?:(?:is|are) (?:needed|warranted|discussed)|needs? to be (?:\w+ )?(?:understood|examined|studied|confirmed|determined|evaluated|investigated)|generat\w+ (?:an?|the) hypothesis|should be (?:\w+ly )?(?:weighed|monitored|evaluated|assessed|investigated)|(?:benefit\W+(?:to\W)?risk|risk\W+(?:to\W)?benefit)(?: \w+){0,6} (?:should|must|needs?)|as an? (?:\w+ )?(?:indicator|marker|predictor|surrogate) (?:of|for)|whether|concerns? that|(?:increasing|growing) evidence|heterogeneity|interaction|at baseline|^before treatment|baseline characteristics)\b/i;
// What is measured beside a treatment's effect, and answers only a question that names it.
const SIDE_TOPIC =
  /\b(?:pharmacokinetic\w*|bioavailab\w+|absorption|(?:plasma|serum) concentration|half-life|costs?|polymorphisms?|genotypes?)\b/i;
// With no outcome asked about, these are not what "does it work" means.
const NO_BENEFIT = /\b(?:compliance|adherence|mechanisms?|in vitro|metabolites?|NN[TH])\b/i;
// That something leaves an effect as it was does not deny the effect.
const EFFECT_STANDS =
  /\bnot (?:\w+ly )?(?:alter|change|affect|modify|diminish|influence) the (?:\w+ )?(?:superiority|benefits?|efficacy|effects?) of\b/i;
const TARGET = /^(?: (?:levels?|values?|of))* ?(?:below|under|less than|<|≤|target|goal)/i;
/** In characters. A word of direction further from the outcome than this may well be about something else. */
const CUE_REACH = 90;
const SECONDARY = /\bsecondary\b/i;
const OVER_TIME = /\bfrom (?:baseline|\d[^ ]*(?: \S+){0,3} to \d)|\b(?:after|both) \S+ and \S+ treatments/i;
const SUBGROUP = /\b(?:sub-?groups?|subset|post[- ]hoc|exploratory|per[- ]protocol)/i;
// A p value here tests whether the effect differs between patients, and not whether there is one.
const EFFECT_BY_SUBGROUP =
  /\b(?:risk reductions?|ratios?|effects?|benefits?)\b.* (?:was|were) [\d.]+ ?%? +(?:in|among|for) .* (?:and|vs\.?|versus) [\d.]+ ?%? +(?:in|among|for) /i;
// What holds inside the control group says nothing of the treatment.
const AMONG_CONTROLS = /^(?:among|within|in) (?:\S+ ){0,4}(?:placebo|controls?|untreated)(?:[- ]\w+){0,2},/i;
// No difference between these means that the effect is alike in all of them, whatever it is.
const STRATA =
  /\b(?:(?:above|below)(?: the)? median|(?:ter|quar|quin)tiles|strata|(?:across|between|among) (?:\w+ ){0,2}subgroups)\b/i;
const NO_COMPARISON = /^(?:effective|efficacious|useful|helpful|successful)/;
const RANKS = /(?:er|est|more|less|worse|[se]rior)$/;
const GROUPS = /\b(?:groups?|arms?|treatments|regimens|between|vs|versus)\b/i;
const CORRELATES = /^(?!.*\b(?:treatment|therapy|use)\b).*\b(?:associated with|correlated|predict\w+)/i;
const BETWEEN_GROUPS = /\b(?:groups?|arms?|placebo)\b/i;
const WITHIN_GROUPS = /\b(?:both|all|each|within)\b(?: \S+){0,2} (?:groups?|arms?|treatments|interventions|drugs)\b/i;

const asksOfSafety = ({ asks }: Question): boolean => asks === "safety" || asks === "harm";

type Topic = { fit: number; mention?: OutcomeMention };

/** How far a clause is about what the question wants measured. Efficacy and harms never answer for each other. */
function topicOf(clause: Clause, focus: Focus, arms: readonly Span[]): Topic {
  const { question, names } = focus;
  if (
    NO_RESULT.test(clause.prose) ||
    EFFECT_STANDS.test(clause.prose) ||
    (SIDE_TOPIC.test(clause.prose) && !SIDE_TOPIC.test(question.text))
  )
    return { fit: 0 };
  if (names.outcome.length > 0) {
    const mention = outcomeIn(clause, focus, arms);
    // More patients below a target is less of the thing, which no word of the clause says.
    const isTarget = mention && TARGET.test(clause.prose.slice(mention.end));
    const isPart = inComposite(clause.prose, question.text, mention) === "surely";
    const isRest = mention && isOfSomethingElse(clause.prose, question, mention);
    return { fit: isTarget || isPart || isRest ? 0 : (mention?.share ?? 0) ** 1.5, mention };
  }
  const aboutHarms =
    ABOUT_HARMS.test(clause.prose) || (SIDE_EFFECT.test(clause.prose) && !SIDE_EFFECT.test(question.text));
  if (asksOfSafety(question)) return { fit: Number(aboutHarms) };
  if (isForSomethingElse(clause, focus)) return { fit: 0 };
  if (NO_BENEFIT.test(clause.prose) && !NO_BENEFIT.test(question.text)) return { fit: 0 };
  if (ABOUT_EFFICACY.test(clause.prose)) return { fit: 1 };
  return { fit: aboutHarms ? 0 : 0.7 };
}

/** "Still advised for general health benefits" does not say that it helps in the condition. */
function isForSomethingElse({ prose, tokens }: Clause, { names }: Focus): boolean {
  return OTHER_BENEFIT.test(prose) && findMentions(names.condition, tokens, 0.5).length === 0;
}

function changeIn(clause: Clause, focus: Focus, arms: readonly Span[], outcome?: Mention): ClauseChange | undefined {
  if (asksOfSafety(focus.question) && SAID_SAFE.test(clause.prose)) {
    // "Well tolerated" compares no two treatments.
    if (asksIfSafer(focus.question) && !/\bas (?:safe|well)|\b(?:equally|similarly)\b/.test(clause.prose))
      return undefined;
    return { change: clause.tokens.some(({ word }) => NEGATION.test(word)) ? "worse" : "none", basis: "denial" };
  }
  const { question, names } = focus;
  const asked = new Set([...question.outcome, ...question.condition].flatMap(words));
  const terms = [...findMentions(names.condition, clause.tokens, 0.99), ...(outcome ? [outcome] : [])];
  const inTerms = clause.tokens.filter(
    (token) =>
      asked.has(token.word) && terms.some((term) => overlap(term, token) && term.end - term.start > token.word.length),
  );
  return readChange(clause, [...arms, ...inTerms], outcome);
}

/** Whether more of the thing that changed is good. */
function valenceIn(clause: Clause, cue: Span | undefined, arms: readonly Span[], outcome?: OutcomeMention): number {
  if (outcome?.valence !== undefined) return outcome.valence;
  const tokens = outside(clause.tokens, [...populationsIn(clause.prose), ...arms]).filter((token) =>
    inProse(clause, token),
  );
  const between = (from: number, to: number): string[] =>
    tokens.filter(({ start }) => start >= from && start < to).map(({ word }) => word);
  if (outcome) {
    const timed = /\btimes? (?:to|until) (?:\w+ )?$/i.test(clause.prose.slice(0, outcome.start));
    const suffix = /^[- ](?:free|relief)\b/i.exec(clause.prose.slice(outcome.end))?.[0].length ?? 0;
    return valenceOf(between(outcome.start, outcome.end + suffix)) * (timed ? -1 : 1);
  }
  const at = cue?.end ?? 0;
  // What follows a comma has a verb of its own.
  const itemEnd = at + clause.prose.slice(at).search(/,|$/);
  const hasObject = /^ (?:in|of) /.test(clause.prose.slice(at));
  return (
    valenceOf(between(at, at + 50)) || (hasObject ? 0 : valenceOf(between(0, at))) || valenceOf(between(at, itemEnd))
  );
}

/** False where the words would fit a comparison of anything else: two subgroups, or one group before and after. */
function comparesGroups(clause: Clause, { basis, change, cue }: ClauseChange, { named }: Arms, focus: Focus): boolean {
  if (named < 2 && (EFFECT_BY_SUBGROUP.test(clause.prose) || AMONG_CONTROLS.test(clause.prose))) return false;
  if (named < 2 && change === "none" && STRATA.test(clause.prose)) return false;
  if (basis === "sameness") {
    const endsThere = /\b(?:similar|comparable)\W*$/.test(clause.prose);
    return named === 2 || ((GROUPS.test(clause.text) || endsThere) && !ABOUT_EFFICACY.test(clause.prose));
  }
  if (basis !== "direction" || change === "differs") return true;
  if (OVER_TIME.test(clause.prose) && !/\b(?:than|compared|versus|vs|between)\b/i.test(clause.prose)) return false;
  const { wantsInactive, contested } = focus.cast;
  const word = cue?.word ?? "";
  // What one of two drugs does by itself makes neither the safer.
  if (asksIfSafer(focus.question) && named < 2 && !RANKS.test(word)) return false;
  if (!wantsInactive) return !WITHIN_GROUPS.test(clause.prose) && (!NO_COMPARISON.test(word) || named === 2);
  // Among several treatments, "better" and "lowest" rank them against each other.
  return named === 2 || !(WITHIN_GROUPS.test(clause.prose) || (contested && RANKS.test(word)));
}

/** Asked whether a treatment causes a thing, neither "effective in" it nor a bare "varies" says so. */
function isBesideTheBlame({ prose }: Clause, { change, cue, tested }: ClauseChange, focus: Focus): boolean {
  if (!asksIfItCauses(focus)) return false;
  return change === "differs"
    ? !tested && !/associat/.test(prose)
    : change === "better" && NO_COMPARISON.test(cue?.word ?? "");
}

/** A ratio is the intervention's over the comparator's, and figures come in the order that the groups are named. */
function isSwapped({ basis }: ClauseChange, arms: Arms, mentions: readonly ArmMention[]): boolean {
  if (basis === "figures" && arms.named === 2) return mentions[0]?.arm === "comparator";
  return arms.order === "swapped" && (basis !== "ratio" || arms.named < 2);
}

/** Asked about "the reduction in pain", less pain is more of it. */
function asksForTheFall(
  { tokens }: Clause,
  { change, cue }: ClauseChange,
  question: Question,
  outcome?: Mention,
): boolean {
  const fall = /\b(?:reduction|decrease)s?\b/i.test(question.outcome[0] ?? "");
  const isGraded = tokens.some(({ word, start }) => /^(?:reduction|decrease)s?$/.test(word) && start !== cue?.start);
  return Boolean(outcome) && fall && !isGraded && (change === "up" || change === "down");
}

const isFar = (cue?: Span, outcome?: Span): boolean =>
  Boolean(cue && outcome && Math.max(cue.start - outcome.end, outcome.start - cue.end) > CUE_REACH);

/** A hazard ratio for survival counts deaths, and one for deaths answers a question on survival. */
function toRatio({ estimate }: ClauseChange, effect: Effect, clause: Clause, question: Question): Ratio | undefined {
  if (!estimate || estimate.measure === "difference" || question.outcome.length === 0) return undefined;
  const countsDeaths = estimate.measure === "HR" && effect.valence > 0 && /surviv/i.test(clause.prose);
  const isMirrored = effect.valence * outcomeValence(question) < 0;
  const ratio = countsDeaths === isMirrored ? estimate : invert(estimate);
  // A ratio that contradicts the words was taken the other way round, or belongs to something else.
  const expected = { up: 1, down: -1, none: 0, unclear: 0 }[movement(effect, question) as string];
  return expected === sideOfRatio(ratio) ? { value: ratio.value, low: ratio.low, high: ratio.high } : undefined;
}

/** Typeset spaces, as in "P = .79", count as plain ones. */
const plain = (sentence: string): string => sentence.replace(/\s/g, " ");

/**
 * What a result or conclusion says on the question: by the words of each clause or, failing that, by its figures for
 * each group. Those, or their test, may run on into the `next` sentence.
 */
export function readSentence(sentence: string, focus: Focus, next?: string): Statement[] {
  const whole = asClause(plain(sentence));
  if (focus.names.outcome.length === 0) return readClauses(whole.text, focus);
  if (!outcomeIn({ ...whole, prose: whole.text }, focus, []) && !outcomeIn(whole, focus, [])) return [];
  const worded = readClauses(whole.text, focus);
  const counted = readFigures(whole, focus) ?? (next ? readOn(whole, asClause(plain(next)), focus) : undefined);
  if (!counted) return worded;
  const isClear = ({ fit, otherRival }: Statement): boolean => fit >= counted.fit / 2 && !otherRival;
  if (!worded.some(isClear)) return [counted];
  return worded.map((each) =>
    each.stance === counted.stance ? { ...each, ratio: each.ratio ?? counted.ratio } : each,
  );
}

function readOn(first: Clause, second: Clause, focus: Focus): Statement | undefined {
  const [one, other] = [first, second].map((clause) => armsIn(clause, focus.cast));
  const isOneGroup = (arms: readonly ArmMention[] = []): boolean => new Set(arms.map(({ arm }) => arm)).size === 1;
  const isOtherGroup = isOneGroup(one) && isOneGroup(other) && outcomeIn(second, focus, other ?? []);
  if (!isOtherGroup && !onlyGivesVerdict(second, other ?? [])) return undefined;
  const statement = readFigures(asClause(`${first.text} ${second.text}`), focus);
  return statement && { ...statement, runsOn: true };
}

function readFigures(clause: Clause, focus: Focus): Statement | undefined {
  const { question, cast } = focus;
  const arms = armsIn(clause, cast);
  const { fit, mention } = topicOf(clause, focus, arms);
  if (!mention || fit === 0 || inComposite(clause.prose, question.text, mention)) return undefined;
  const again = outcomeIn(clause, focus, [...arms, mention]);
  const outcomes = [mention, ...(again && again.valence === undefined ? [again] : [])].sort(
    (a, b) => a.start - b.start,
  );
  const found = readByArm(clause.text, arms, outcomes, focus);
  if (!found) return undefined;
  const effect = { change: found.change, valence: valenceIn(clause, undefined, arms, mention) };
  const stance = toStance(effect, question);
  const isMirrored = effect.valence * outcomeValence(question) < 0;
  return (
    stance && {
      stance,
      change: found.change,
      fit: fit * (SUBGROUP.test(clause.text) ? 0.4 : 0.8),
      otherRival: false,
      compares: true,
      surrogate: isSurrogate(clause.prose, question, mention),
      tested: true,
      // The ratio of those who survived is not the inverse of the ratio of those who died.
      ratio: isMirrored ? undefined : found.ratio,
    }
  );
}

function readClauses(sentence: string, focus: Focus): Statement[] {
  const { question, cast } = focus;
  let arms: Arms | undefined;
  let last: Topic | undefined;
  return splitClauses(sentence).flatMap((clause): Statement[] => {
    const mentions = armsIn(clause, cast);
    arms = readArms(clause, mentions, cast, arms);
    const goesOn = last?.mention && onlyGivesVerdict(clause, mentions);
    const topic: Topic = goesOn ? { fit: last?.fit ?? 0 } : topicOf(clause, focus, mentions);
    last = topic;
    const found = topic.fit > 0 ? changeIn(clause, focus, mentions, topic.mention) : undefined;
    if (!found || !comparesGroups(clause, found, arms, focus)) return [];
    if (found.basis === "direction" && found.change !== "differs" && speaksOfBoth(clause, mentions)) return [];
    if (isBesideTheBlame(clause, found, focus)) return [];
    const isNull = found.change === "none";
    const mayBePart = inComposite(clause.prose, question.text, topic.mention);
    if ((goesOn || mayBePart) && !isNull) return [];
    // Figures show a direction only beside the names of their groups.
    const isOrdered =
      new Set(mentions.map(({ arm }) => arm)).size > 1 ||
      (mentions.length > 0 && /\b(?:vs|versus)\b/.test(clause.text));
    if (found.basis === "figures" && !isNull && !isOrdered) return [];
    const swapped = isSwapped(found, arms, mentions);
    const effect = {
      change:
        swapped === asksForTheFall(clause, found, question, topic.mention) ? found.change : opposite(found.change),
      valence: asksOfSafety(question) ? -1 : valenceIn(clause, found.cue, mentions, topic.mention),
    };
    const stance = toStance(effect, question);
    if (!stance) return [];
    const isUnattributed = arms.named === 0 && !GROUPS.test(clause.text);
    // A trial's paper may go on to what else predicts the outcome.
    if (cast.isTreatment && isUnattributed && CORRELATES.test(clause.prose)) return [];
    const doubts = [
      isUnattributed,
      isUnattributed && !isNull && !found.tested,
      !goesOn && !topic.mention && topic.fit < 1 && effect.valence === 0 && effect.change !== "better",
      !topic.mention && SECONDARY.test(sentence),
      clause.aside,
      mayBePart,
      found.basis === "direction" && isFar(found.cue, topic.mention),
      SUBGROUP.test(sentence),
      !isNull && clause.tokens.some(({ word }) => HEDGE.test(word)),
    ];
    return [
      {
        stance,
        change: effect.change,
        fit: topic.fit * (arms.named === 2 ? 1 : 0.8) * 0.5 ** doubts.filter(Boolean).length,
        otherRival: arms.order === "other" || (cast.incidental && arms.named < 2),
        compares: arms.named === 2 || (cast.controlled && BETWEEN_GROUPS.test(clause.text)),
        surrogate: !asksOfSafety(question) && isSurrogate(clause.prose, question, topic.mention),
        tested: Boolean(found.tested),
        estimate: found.estimate,
        ratio: toRatio(found, effect, clause, question),
      },
    ];
  });
}
