import type { Concepts } from "../domain/concepts.js";
import { isPopulation } from "../planning/wording.js";
import { membersAmong } from "../text/drug-names.js";
import { findMentions, type Mention, tokenise, toName } from "../text/mentions.js";
import { coreOf } from "../text/terms.js";
import { respell } from "../text/variants.js";

/** What a registered trial must be about. */
export type Subject = Concepts & {
  /** The people asked about, such as children; empty for anyone. */
  group: string[];
  /** The condition is one to prevent or to cause, so a trial may name it only as its outcome. */
  conditionIsOutcome: boolean;
};

const DETAIL = / (?:in|with|without|requiring|receiving|using|due|caused|who|that) .*/i;
/** Half of a name is too little: "breast cancer" is not "lung cancer". */
const NAMED = 0.6;

/** Registrations name a condition plainly: "Migraine" for "acute migraine attacks". */
export function subjectOf({ intervention, condition, outcome, comparator }: Concepts): Subject {
  const conditionIsOutcome = outcome.length > 0 && (condition.length === 0 || isPopulation(condition[0] ?? ""));
  const plain = (terms: string[]): string[] => [...new Set(terms.map((term) => coreOf(term.replace(DETAIL, ""))))];
  const groups = condition.flatMap((term) => / in (\w+)$/.exec(term)?.[1] ?? []);
  return {
    intervention: [...new Set(intervention.map(coreOf))],
    condition: plain(conditionIsOutcome ? outcome : condition),
    outcome: [],
    comparator,
    group: groups.length === condition.length ? groups : [],
    conditionIsOutcome,
  };
}

/** Where a text names any of the terms, or a drug of a class among them. */
export function mentionsOf(terms: readonly string[], text: string): Mention[] {
  const tokens = tokenise(text);
  const vocabulary = new Set(tokens.map(({ word }) => word));
  const spelt = terms.map((term) => respell(term, vocabulary));
  const known = [...spelt, ...membersAmong(vocabulary, spelt)].map((term) => toName(term));
  return findMentions(known, tokens, NAMED);
}

export const names = (terms: readonly string[], text: string): boolean => mentionsOf(terms, text).length > 0;
