import { appraiseRecord } from "../../appraisal/appraise.js";
import { readSentences } from "../../appraisal/sections.js";
import type { Concepts } from "../../domain/concepts.js";
import { abstractOf, type Evidence } from "../../domain/evidence.js";
import { isKnownDisease } from "../../planning/synonyms.js";
import { PEOPLE } from "../../planning/wording.js";
import { membersAmong } from "../../text/drug-names.js";
import { findMentions, type Name, overlap, tokenise, toName } from "../../text/mentions.js";
import { aliasesIn, termUnits } from "../../text/terms.js";
import { regrade, respell } from "../../text/variants.js";
import { armsIn, type Cast, castOf, givenIn } from "./cast.js";
import { populationsIn } from "./clauses.js";
import { definitionsIn, findOutcome } from "./outcome.js";
import { outcomeTerms } from "./outcome-names.js";
import type { Focus, Passage, Question } from "./question.js";

export const unitsOf = (text: string): Set<string> => new Set(termUnits(text));

/** Half of a name is too little: "breast cancer" is not "lung cancer". */
export const NAMED = 0.6;
/** Scattered words say less than a name, so more of them are needed. */
const SAID = 0.75;

const parsed = new WeakMap<Evidence, Passage[]>();

/** A record's title, index terms and sentences. */
export function passagesOf(record: Evidence): Passage[] {
  const known = parsed.get(record);
  if (known) return known;
  const abstractEnd = abstractOf(record).length;
  const passages = [
    { text: record.citation.title, role: "title" as const, start: 0 },
    ...(record.mesh ?? []).map((text) => ({ text, role: "index" as const, start: 0 })),
    ...readSentences(record),
  ].map(({ text, role, start }) => ({ text, role, tokens: tokenise(text), appended: start > abstractEnd }));
  parsed.set(record, passages);
  return passages;
}

// Ranking, judging and the report each ask for the same focus, with their own copy of the question.
const focuses = new WeakMap<Evidence, Map<string, Focus>>();
const MOST_FOCUSES = 8;

export function focusOn(record: Evidence, asked: Question): Focus {
  const { text, kind, asks, intervention, condition, outcome, comparator } = asked;
  const key = JSON.stringify([text, kind, asks, intervention, condition, outcome, comparator]);
  const known = focuses.get(record) ?? new Map<string, Focus>();
  const focus = known.get(key) ?? focusAnew(record, asked);
  if (known.size >= MOST_FOCUSES) known.clear();
  focuses.set(record, known.set(key, focus));
  return { ...focus, question: { ...focus.question, importantEffect: asked.importantEffect } };
}

const vocabularyOf = (record: Evidence): Set<string> =>
  new Set(passagesOf(record).flatMap(({ tokens }) => tokens.map(({ word }) => word)));

/** A concept's terms as the record spells them, with its own other names for them. */
export function termsIn(
  record: Evidence,
  asked: Concepts,
  concept: keyof Concepts,
  vocabulary = vocabularyOf(record),
): string[] {
  const spelt = asked[concept].map((term) => respell(term, vocabulary));
  const isArm = concept === "intervention" || concept === "comparator";
  // "No statins" is no name for pravastatin.
  const treatments = spelt.filter((term) => !/^(?:no|not|non|without)\b/i.test(term));
  const others = isArm
    ? [...membersAmong(vocabulary, treatments), ...spelt.flatMap((term) => regrade(term, vocabulary))]
    : [];
  const given = [...new Set([...spelt, ...others])];
  if (given.length === 0) return [];
  const text = `${record.citation.title}\n${record.content}`;
  const named = [...given, ...aliasesIn(text, given)];
  return concept === "outcome" ? outcomeTerms(named, passagesOf(record), text, vocabulary) : named;
}

function focusAnew(record: Evidence, asked: Question): Focus {
  const text = `${record.citation.title}\n${record.content}`;
  const each = <Value>(make: (concept: keyof Concepts) => Value): Record<keyof Concepts, Value> => ({
    intervention: make("intervention"),
    condition: make("condition"),
    outcome: make("outcome"),
    comparator: make("comparator"),
  });
  const passages = passagesOf(record);
  const vocabulary = vocabularyOf(record);
  const terms = each((concept) => termsIn(record, asked, concept, vocabulary));
  const names = each((concept) => terms[concept].map((term) => toName(term)));
  const own = passages.filter(({ role }) => role !== "background" && role !== "index");
  const cast = castOf(terms, own);
  const stated = new Set(
    passages
      .filter(({ role }) => role !== "result" && role !== "other")
      .flatMap(({ tokens }) => tokens.map(({ unit }) => unit)),
  );
  const outcome = { terms: terms.outcome, names: names.outcome };
  const { design, participants } = appraiseRecord(record);
  const clustered = /\bcluster|stepped[- ]wedge/i.test(text);
  const wanted = [...unitsOf(asked.text)];
  return {
    question: { ...asked, ...terms },
    names,
    cast,
    definitions: definitionsIn(passages, outcome, asked.text),
    clustered,
    armSize: design === "rct" && participants && !clustered && !cast.manyArms ? participants / 2 : undefined,
    fullestName: Math.max(
      0,
      ...passages.filter((each) => each.role === "result").map((passage) => findOutcome(outcome, passage)?.share ?? 0),
    ),
    covers: each((concept) =>
      names[concept].length === 0
        ? 1
        : Math.max(
            0,
            ...passages.flatMap(({ tokens }) => findMentions(names[concept], tokens, 0).map(({ share }) => share)),
          ),
    ),
    onTopic:
      (isTested([...names.intervention, ...cast.common], own) ||
        (asked.comparator.length > 0 && hasBothArms(names.intervention, cast, own))) &&
      (!namesPatients(asked) || isStudied(names.condition, passages)) &&
      hasGroup(asked.condition, passages),
    overlap: wanted.filter((unit) => stated.has(unit)).length / Math.max(1, wanted.length),
  };
}

/** In "Is pain during surgery higher or lower…", what the rules took for a condition only describes the outcome. */
function namesPatients({ kind, text, condition }: Question): boolean {
  return (
    kind !== "direction" ||
    new RegExp(`\\b(?:in|for|among) (?:\\S+ ){0,2}(?:${PEOPLE})\\b`, "i").test(text) ||
    condition.some(isKnownDisease)
  );
}

function isTested(intervention: readonly Name[], passages: readonly Passage[]): boolean {
  const naming = passages.filter((passage) => givenIn(intervention, passage, NAMED).length > 0);
  const enough = naming.some(({ role }) => role === "title") || naming.length >= Math.min(2, passages.length / 4);
  return intervention.length === 0 || enough;
}

/** A trial that says each word of the intervention somewhere, and sets a group so named against the comparator. */
function hasBothArms(intervention: readonly Name[], cast: Cast, passages: readonly Passage[]): boolean {
  const said = new Set(passages.flatMap(({ tokens }) => tokens.map(({ unit }) => unit)));
  const shareSaid = (name: Name): number =>
    [...name].reduce((sum, [unit, share]) => sum + (said.has(unit) ? share : 0), 0);
  const opening = passages.filter(
    ({ role, text }) => role === "title" || role === "aim" || (role === "method" && /\brandom/i.test(text)),
  );
  return (
    !cast.incidental &&
    intervention.some((name) => shareSaid(name) >= SAID) &&
    opening.some((passage) => givenIn(intervention, passage, 0.3).length > 0) &&
    passages.some((passage) => {
      const arms = new Set(armsIn(passage, cast).map(({ arm }) => arm));
      return arms.has("intervention") && arms.has("comparator");
    })
  );
}

/** In the methods and results a disease may be an outcome, unless it describes the patients. */
function isStudied(condition: readonly Name[], passages: readonly Passage[]): boolean {
  if (condition.length === 0) return true;
  const naming = passages.flatMap(({ text, role, tokens }) =>
    findMentions(condition, tokens, NAMED).map((mention) => ({
      role,
      describesPatients: populationsIn(text).some((span) => overlap(span, mention)),
    })),
  );
  return (
    naming.some(({ role, describesPatients }) => ["title", "aim", "conclusion"].includes(role) || describesPatients) ||
    new Set(naming.map(({ role }) => role).filter((role) => role !== "result")).size >= 2 ||
    (naming.length > 0 && passages.length <= 5)
  );
}

/** "Migraine in children" needs the children as much as the migraine. */
function hasGroup(condition: readonly string[], passages: readonly Passage[]): boolean {
  const groups = condition.flatMap((term) => / in (\w+)$/.exec(term)?.[1] ?? []).map((group) => toName(group));
  const own = passages.filter(({ role }) => role !== "background");
  return (
    groups.length < condition.length ||
    groups.length === 0 ||
    own.some(({ tokens }) => findMentions(groups, tokens, 1).length > 0)
  );
}
