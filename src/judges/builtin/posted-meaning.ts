import type { PostedOutcome } from "../../domain/posted-results.js";
import { findMentions, isGeneric, tokenise } from "../../text/mentions.js";
import { termUnits } from "../../text/terms.js";
import { BAD_THING, GOOD_THING } from "../../text/vocabulary.js";
import { words } from "../../text/words.js";
import type { Focus } from "./question.js";
import { valenceOf } from "./stance.js";

export const WHOLE_NAME = 0.85;
const SUCCESS =
  /\b(?:achiev\w+|respon(?:se|ses|ders?)|remission|recover\w+|cured?|relief|free(?:dom)?|improve\w+|success\w*|resolution|alive|surviv\w+|heal(?:ed|ing)|clearance|eradication|abstinen\w+)\b/i;
const SETBACK =
  /\b(?:deaths?|died|mortality|hospitali[sz]\w+|relapses?|recurrences?|progression|strokes?|infarctions?|exacerbations?|flares?|(?<!heart )failure|fractures?|intubation|worsening)\b/i;
/** A response to a vaccine or a challenge does not say whether the treatment works. */
const RESPONSE_TO_ANOTHER =
  /\brespon\w+(?: \([^)]*\))? to (?!treatment|therapy|study|week|day|month)|\b(?:immune|antibod|sero|tit(?:er|re))/i;
const FREE_OF = /[\w/]+-free\b|\bfree(?:dom)? (?:of|from) \w+/gi;
/** Words that may turn an outcome round. */
const TURNS =
  /\b(?:no|not|non\w*|without|absen\w+|loss|los[et]|lack\w*|inadequate|poor|insufficient|never|avoid\w*)\b/i;
const MOVES = /\b(?:reduc\w+|decreas\w+|increas\w+|declin\w+|drop|fall|less|more|below|above)\b|[<>≤≥]/i;
const COMPOSITE = /\bcomposite\b|\D (?:or|and|and\/or) \D/i;
const TIME_TO = /\b(?:time|days) (?:from \w+ )?(?:to|until)\b/i;
const TIME_UNIT = /^(?:minutes|hours|days|weeks|months|years)$/i;
const SCALE_UNIT = /scale|score|point|^units?$|index/i;
const RIDS = /\b(?:free(?:dom)?|relief|resolution|remission|improvement|response)\b/gi;
const FILLER = new Set(
  termUnits(`subjects experienced experiencing developed achieving achieved reported requiring first new cause
  all cumulative count baseline post randomization randomisation dose study end visit until day`),
);
const WELL = /\b(?:better|improve\w*|good)\b/i;
const ILL = /\b(?:wors\w+|poor\w*|severe|severity)\b/i;

/** 1 if the registry says that a higher score is better, -1 if worse, 0 if it does not say or says both. */
function scaleValence({ scale = "" }: PostedOutcome): number {
  const claims = scale.matchAll(
    /\b(?:(higher|greater|larger|positive)|lower|negative) (?:\w+ )?(?:score|value|number|change)s?\b(.*?)(?=[.;,]| and | while |$)/gi,
  );
  const valences = [...claims].map(([, high, meaning = ""]) => {
    const amount = /\b(?:less|lower|fewer)\b/i.test(meaning)
      ? -1
      : /\b(?:more|greater|higher)\b/i.test(meaning)
        ? 1
        : 0;
    const judged = Number(WELL.test(meaning)) - Number(ILL.test(meaning));
    const isPlain = /\b(?:better|worse)\b/i.test(meaning);
    const valence = isPlain ? judged : judged ? judged * (amount || 1) : amount * soleValence(words(meaning));
    return TURNS.test(meaning) ? 0 : valence * (high ? 1 : -1);
  });
  const [valence = 0, ...others] = new Set(valences.filter(Boolean));
  return others.length > 0 ? 0 : valence;
}

const soleValence = (list: readonly string[]): number =>
  Number(list.some((word) => GOOD_THING.test(word))) - Number(list.some((word) => BAD_THING.test(word)));

function eventValence(title: string): number {
  const text = title.replace(FREE_OF, "free");
  if (TURNS.test(text) || RESPONSE_TO_ANOTHER.test(text)) return 0;
  const [good, bad] = [SUCCESS.test(text), SETBACK.test(text)];
  return bad && (MOVES.test(text) || /\bscore|\bscale/i.test(text)) ? 0 : Number(good) - Number(bad);
}

/** Sponsors post the number who died under "Overall Survival", and a "reduction" with either sign. */
function isAmbiguous({ title, kind, unit = "" }: PostedOutcome, isEvent: boolean): boolean {
  const isRate = kind === "NUMBER" && /percent|proportion|%/i.test(unit);
  const countsSurvivors = isRate && !/\bevents?\b(?!-free)|\b(?:died|deaths?)\b/i.test(title);
  if (isEvent) return /\bsurvival\b/i.test(title) && !countsSurvivors;
  return !TIME_TO.test(title) && /\b(?:reduction|decrease|decline|improvement|loss|difference)\b/i.test(title);
}

/** Whether a patient wants a higher (1) or a lower (-1) value of a posted outcome; 0 if that is not sure. */
export function valenceOfPosted(outcome: PostedOutcome, isEvent: boolean): number {
  const { title, unit = "" } = outcome;
  if (isAmbiguous(outcome, isEvent)) return 0;
  if (isEvent) return eventValence(title);
  if (!TIME_UNIT.test(unit)) return scaleValence(outcome);
  if (TIME_TO.test(title)) return -eventValence(title);
  return /\bsurvival\b/i.test(title) ? 1 : 0;
}

/**
 * 1 if a higher value is more of the outcome that the question names, and -1 if less: "pain-free" for pain, or a
 * longer "time to relapse" for relapse. 0 for another outcome, a composite, or when unsure.
 */
export function bearingOf(outcome: PostedOutcome, isEvent: boolean, { names, question }: Focus): number {
  const title = outcome.title.replace(/\(\p{Lu}[\p{Lu}\d-]+s?\)/gu, "");
  const [mention] = findMentions(names.outcome, tokenise(title), WHOLE_NAME);
  if (!mention || isAmbiguous(outcome, isEvent)) return 0;
  const asked = question.outcome[0] ?? "";
  const rest = `${title.slice(0, mention.start)} ${title.slice(mention.end)}`;
  if (TURNS.test(rest) || TURNS.test(asked) !== TURNS.test(title)) return 0;
  if (COMPOSITE.test(title) && !COMPOSITE.test(asked)) return 0;
  const wanted = valenceOf(words(asked.replace(TIME_TO, "")));
  const found = valenceOf(words(title.slice(mention.start, mention.end).replace(TIME_TO, "")));
  const isTime = !isEvent && TIME_UNIT.test(outcome.unit ?? "");

  if (!isEvent && !isTime) {
    if (SCALE_UNIT.test(outcome.unit ?? "") || /\b(?:score|scale|index|questionnaire)\b/i.test(title)) {
      const namesScale = /\b(?:scores?|scale|index)\b|\b\p{Lu}{3}/u.test(asked);
      return namesScale && !wanted ? 1 : wanted * scaleValence(outcome);
    }
  }
  const known = new Set([...question.condition, asked].flatMap(termUnits));
  // Any other word narrows it: "cardiovascular death" is not mortality.
  const others = termUnits(rest.replace(RIDS, "").replace(/\d+(?:\.\d+)?/g, ""));
  if (others.some((unit) => !isGeneric(unit) && !FILLER.has(unit) && !known.has(unit))) return 0;
  const isRid = rest.search(RIDS) >= 0;
  if (MOVES.test(rest) || (isRid && (found >= 0 || (!isEvent && !TIME_TO.test(title))))) return 0;
  const asksTime = TIME_TO.test(asked) || /\b(?:time|duration|length|speed)\b/i.test(asked);
  if (asksTime && !isTime) return 0;
  // "Duration of hospitalisation" says nothing on how many were admitted.
  if (isTime && !asksTime && !TIME_TO.test(title) && !/\b(?:survival|stay)\b/i.test(title)) return 0;
  if (asksTime) return !isRid && TIME_TO.test(asked) === TIME_TO.test(title) && wanted * found >= 0 ? 1 : 0;
  const turns = [wanted * found < 0, isRid, isTime && TIME_TO.test(title)];
  return (-1) ** turns.filter(Boolean).length;
}
