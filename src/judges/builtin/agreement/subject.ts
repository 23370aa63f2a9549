import type { Evidence } from "../../../domain/evidence.js";
import { isKnownDisease } from "../../../planning/synonyms.js";
import { isDrugName } from "../../../text/drug-names.js";
import { passagesOf } from "../focus.js";
import type { Question } from "../question.js";
import { keysOf } from "./proposition.js";
import type { Comparison } from "./signals.js";

/** A question of so few topic words has none to spare. Of a longer one, a paper may put some in other words. */
const SHORT_QUESTION = 3;
const SHORT_NAME = 2;
/** A paper's subject comes up in at least so many sentences. */
const RECURRING = 3;
const LEAST_FIT = 0.66;
const LEAST_FIT_ALONE = 0.45;

type Keys = ReadonlySet<string>;

const shareIn = (keys: readonly string[], places: readonly Keys[]): number =>
  keys.length === 0 ? 1 : keys.filter((key) => places.some((place) => place.has(key))).length / keys.length;

/** Its title is a placeholder, or the opening of its text. */
export const isUntitled = ({ citation: { title }, content }: Evidence): boolean =>
  keysOf(title.replace(/\d+/g, "")).length < 3 || content.startsWith(title.replace(/\W+$/, ""));

/**
 * From 0 to 1: how far the question is the record's own subject; 0 if too little for the record to answer it. Less
 * is asked of one that `isAlone`: the only record given, with no title to say what it is about.
 */
export function subjectFit(record: Evidence, question: Question, comparison: Comparison, isAlone = false): number {
  const { proposition, keysFor } = comparison;
  const { claim, wording } = proposition;
  const topic = proposition.topic.length >= 2 ? proposition.topic : keysOf(question.text);
  const passages = passagesOf(record).map(({ role, text }) => ({ role, keys: keysFor(text) }));
  const under = (...roles: string[]): Keys[] =>
    passages.flatMap(({ role, keys }) => (roles.includes(role) ? [keys] : []));
  // An aim often stands unmarked as the last sentence before the methods.
  const stated = [
    ...under("title", "aim", "conclusion"),
    ...(under("aim").length > 0 ? [] : under("background").slice(-1)),
  ];
  const own = under("title", "aim", "method", "result", "conclusion");
  const all = [...own, ...under("background")];

  const recurrence = (key: string): number => Math.min(1, all.filter((keys) => keys.has(key)).length / RECURRING);
  const recurring = topic.reduce((sum, key) => sum + recurrence(key), 0) / Math.max(1, topic.length);
  const fit = (shareIn(topic, all) + shareIn(topic, stated) + recurring) / 3;
  const standTogether = shareIn(topic, stated) > 0.5 && own.some((keys) => shareIn(topic, [keys]) === 1);
  const isShortMet = topic.length > SHORT_QUESTION || (isAlone ? shareIn(topic, all) === 1 : standTogether);
  if (topic.length < 2 || fit < (isAlone ? LEAST_FIT_ALONE : LEAST_FIT) || !isShortMet) return 0;

  const { intervention, outcome, comparator, condition } = question;
  const keysOfConcept = ([name = ""]: readonly string[]): string[] => keysOf(name).filter((key) => topic.includes(key));
  // No other word can stand for a drug or a disease.
  const essential = [
    ...wording.filter(isDrugName).flatMap(keysOf),
    ...[outcome, condition].filter(([name = ""]) => isKnownDisease(name)).flatMap(keysOfConcept),
  ];
  const isStudied = (keys: readonly string[]): boolean =>
    shareIn(keys, all) >= (keys.length <= SHORT_NAME ? 1 : 0.5) && shareIn(keys, own) > 0;
  const [subject, object] = [keysOfConcept(intervention), keysOfConcept(outcome)];
  const setting = keysOfConcept(condition).filter((key) => claim.includes(key));
  if (isAlone) {
    const isNamed = shareIn(essential, all) === 1 && [subject, object].every((keys) => shareIn(keys, all) >= 0.5);
    return isNamed ? fit : 0;
  }
  const isWhole =
    shareIn(essential, own) === 1 &&
    [subject, object, keysOfConcept(comparator)].every(isStudied) &&
    shareIn(setting, all) >= 0.5 &&
    own.some((keys) => shareIn(subject, [keys]) > 0 && shareIn(object, [keys]) > 0) &&
    shareIn(subject, stated) > 0;
  return isWhole ? fit : 0;
}
