import type { Estimate } from "../../appraisal/estimates.js";
import type { Stance } from "../../domain/report.js";
import { findMentions, headOf, type Mention, outside, overlap, type Span } from "../../text/mentions.js";
import { HEDGE, NEGATION } from "../../text/vocabulary.js";
import { words } from "../../text/words.js";
import { type Arms, readArms } from "./arms.js";
import { type ArmMention, armsIn } from "./cast.js";
import { type Change, type ClauseChange, opposite, readChange } from "./change.js";
import { type Clause, inProse, populationsIn, splitClauses } from "./clauses.js";
import type { Focus, Question } from "./focus.js";
import { invert, type Ratio, sideOfRatio } from "./precision.js";
import { type Effect, movement, outcomeValence, toStance, valenceOf } from "./stance.js";
import { isSurrogate } from "./surrogates.js";

/** What one clause says on the question. */
export type Statement = {
  stance: Stance;
  change: Change;
  /** How directly it answers, from 0 to 1. */
  fit: number;
  /** It compares what the question does not ask about. */
  otherRival: boolean;
  /** It is about a marker, where the question asks what happens to patients. */
  surrogate: boolean;
  /** It gives a p value or an interval. */
  tested: boolean;
  /** As reported, and as a ratio of the outcome asked about where it can be read as one. */
  estimate?: Estimate;
  ratio?: Ratio;
};

const ABOUT_HARMS =
  /\b(?:adverse|side[- ]effects?|toxic\w*|tolera\w+|safe(?:ty|ly|r)?|unsafe|harm\w*|complications?)\b/i;
const ABOUT_EFFICACY = /\b(?:effica\w+|(?:in)?effective\w*|benefi\w+|superior|primary (?:outcome|end ?point))\b/i;
const SAID_SAFE = /\b(?:safe(?:ly)?|well[- ]tolerated)\b/i;
const NO_RESULT =
  /\b(?:further|future|more|larger|additional) (?:\S+ ){0,4}(?:studies|research|trials|investigations?|work|data)\b|\b(?:(?:is|are) (?:needed|warranted|discussed)|whether|heterogeneity|interaction|at baseline|baseline characteristics)\b/i;
// What is measured beside a treatment's effect, and answers only a question that names it.
const SIDE_TOPIC =
  /\b(?:pharmacokinetic\w*|bioavailab\w+|absorption|(?:plasma|serum) concentration|half-life|costs?)\b/i;
const TARGET = /^(?: (?:levels?|values?|of))* ?(?:below|under|less than|<|≤|target|goal)/i;
/** In characters. A word of direction further from the outcome than this may well be about something else. */
const CUE_REACH = 90;
const SECONDARY = /\bsecondary\b/i;
const OVER_TIME = /\bfrom (?:baseline|\d[^ ]*(?: \S+){0,3} to \d)|\b(?:after|both) \S+ and \S+ treatments/i;
const COMPOSITE = /\b(?:composite|combined (?:end ?point|outcome|risk|occurrence))\b|\bdeath or \w+|\w+ or death\b/i;
const SUBGROUP = /\b(?:sub-?groups?|subset|post[- ]hoc|exploratory|per[- ]protocol)/i;
const NO_COMPARISON = /^(?:effective|efficacious|useful|helpful|successful)/;
const RANKS = /(?:er|est|more|less|worse|[se]rior)$/;
const GROUPS = /\b(?:groups?|arms?|treatments|regimens|between|vs|versus)\b/i;
const WITHIN_GROUPS = /\b(?:both|all|each)\b(?: \S+){0,2} (?:groups?|arms?|treatments|interventions|drugs)\b/i;

const asksOfSafety = ({ asks }: Question): boolean => asks === "safety" || asks === "harm";

type Topic = { fit: number; mention?: Mention };

/** How far a clause is about what the question wants measured. Efficacy and harms never answer for each other. */
function topicOf(clause: Clause, { question, names }: Focus, arms: readonly Span[]): Topic {
  if (NO_RESULT.test(clause.prose) || (SIDE_TOPIC.test(clause.prose) && !SIDE_TOPIC.test(question.text)))
    return { fit: 0 };
  if (names.outcome.length > 0) {
    const tokens = outside(clause.tokens, [...populationsIn(clause.prose), ...arms]);
    const [mention] = names.outcome
      .flatMap((name, at) => {
        const head = headOf(question.outcome[at] ?? "");
        const hasHead = (span: Span): boolean =>
          !head || tokens.some((token) => token.unit === head && overlap(token, span));
        return findMentions([name], tokens, 0.55).filter(hasHead);
      })
      .sort((a, b) => b.share - a.share);
    // More patients below a target is less of the thing, which no word of the clause says.
    const isTarget = mention && TARGET.test(clause.prose.slice(mention.end));
    return { fit: isTarget ? 0 : (mention?.share ?? 0) ** 1.5, mention };
  }
  const aboutHarms = ABOUT_HARMS.test(clause.prose);
  if (asksOfSafety(question)) return { fit: Number(aboutHarms) };
  if (ABOUT_EFFICACY.test(clause.prose)) return { fit: 1 };
  return { fit: aboutHarms ? 0 : 0.7 };
}

function changeIn(clause: Clause, focus: Focus, arms: readonly Span[], outcome?: Mention): ClauseChange | undefined {
  if (asksOfSafety(focus.question) && SAID_SAFE.test(clause.prose)) {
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
function valenceIn(clause: Clause, { cue }: ClauseChange, arms: readonly Span[], outcome?: Mention): number {
  const tokens = outside(clause.tokens, [...populationsIn(clause.prose), ...arms]).filter((token) =>
    inProse(clause, token),
  );
  const between = (from: number, to: number): string[] =>
    tokens.filter(({ start }) => start >= from && start < to).map(({ word }) => word);
  if (outcome) {
    const timed = /\btime (?:to|until) (?:\w+ )?$/i.test(clause.prose.slice(0, outcome.start));
    const suffix = /^[- ](?:free|relief)\b/i.exec(clause.prose.slice(outcome.end))?.[0].length ?? 0;
    return valenceOf(between(outcome.start, outcome.end + suffix)) * (timed ? -1 : 1);
  }
  const at = cue?.end ?? 0;
  return valenceOf(between(at, at + 50)) || valenceOf(between(0, at)) || valenceOf(between(0, clause.text.length));
}

/** False where the words would fit a comparison of anything else: two subgroups, or one group before and after. */
function comparesGroups(clause: Clause, { basis, change, cue }: ClauseChange, { named }: Arms, focus: Focus): boolean {
  if (basis === "sameness") {
    const endsThere = /\b(?:similar|comparable)\W*$/.test(clause.prose);
    return named === 2 || ((GROUPS.test(clause.text) || endsThere) && !ABOUT_EFFICACY.test(clause.prose));
  }
  if (basis !== "direction" || change === "differs") return true;
  if (OVER_TIME.test(clause.prose) && !/\b(?:than|compared|versus|vs|between)\b/i.test(clause.prose)) return false;
  const { wantsInactive, contested } = focus.cast;
  const word = cue?.word ?? "";
  if (!wantsInactive) return !WITHIN_GROUPS.test(clause.prose) && (!NO_COMPARISON.test(word) || named === 2);
  // Among several treatments, "better" and "lowest" rank them against each other.
  return named === 2 || !(WITHIN_GROUPS.test(clause.prose) || (contested && RANKS.test(word)));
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

/** Fewer "deaths or admissions" need not be fewer deaths. */
function isPartOfComposite({ prose }: Clause, { text }: Question, outcome?: Span): boolean {
  const isJoined = outcome && (prose[outcome.start - 1] === "/" || prose[outcome.end] === "/");
  return Boolean(outcome && (isJoined || COMPOSITE.test(prose))) && !/composite|combined|\/|events\b/i.test(text);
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

/** What each clause of a result or conclusion says on the question. */
export function readSentence(sentence: string, focus: Focus): Statement[] {
  const { question, cast } = focus;
  let arms: Arms | undefined;
  return splitClauses(sentence).flatMap((clause): Statement[] => {
    const mentions = armsIn(clause, cast);
    arms = readArms(clause, mentions, cast, arms);
    const topic = topicOf(clause, focus, mentions);
    const found = topic.fit > 0 ? changeIn(clause, focus, mentions, topic.mention) : undefined;
    if (!found || !comparesGroups(clause, found, arms, focus)) return [];
    const isNull = found.change === "none";
    // Figures show a direction only beside the names of their groups.
    const isOrdered =
      new Set(mentions.map(({ arm }) => arm)).size > 1 ||
      (mentions.length > 0 && /\b(?:vs|versus)\b/.test(clause.text));
    if (found.basis === "figures" && !isNull && !isOrdered) return [];
    const swapped = isSwapped(found, arms, mentions);
    const effect = {
      change:
        swapped === asksForTheFall(clause, found, question, topic.mention) ? found.change : opposite(found.change),
      valence: asksOfSafety(question) ? -1 : valenceIn(clause, found, mentions, topic.mention),
    };
    const stance = toStance(effect, question);
    if (!stance) return [];
    const isUnattributed = arms.named === 0 && !GROUPS.test(clause.text);
    const doubts = [
      isUnattributed,
      isUnattributed && !isNull && !found.tested,
      !topic.mention && topic.fit < 1 && effect.valence === 0 && effect.change !== "better",
      !topic.mention && SECONDARY.test(sentence),
      clause.aside,
      isPartOfComposite(clause, question, topic.mention),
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
        surrogate: !asksOfSafety(question) && isSurrogate(clause.prose, question, topic.mention),
        tested: Boolean(found.tested),
        estimate: found.estimate,
        ratio: toRatio(found, effect, clause, question),
      },
    ];
  });
}
