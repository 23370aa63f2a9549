import { headOf, isGeneric, toName } from "../../text/mentions.js";
import { abbreviate, termUnits } from "../../text/terms.js";
import { reword } from "../../text/variants.js";
import { findOutcome } from "./outcome.js";
import type { Passage } from "./question.js";

export const isFinding = ({ role }: Passage): boolean => role === "result" || role === "conclusion";

export const namesOutcome = (terms: readonly string[], passages: readonly Passage[]): boolean => {
  const names = terms.map((term) => toName(term));
  return passages.some((passage) => findOutcome({ terms, names }, passage));
};

/** The terms, and the other ways in which one record words them. */
export function outcomeTerms(
  terms: readonly string[],
  passages: readonly Passage[],
  text: string,
  vocabulary: ReadonlySet<string>,
): string[] {
  const all = [
    ...new Set([...terms, ...terms.flatMap((term) => [...reword(term, vocabulary), ...abbreviate(term, text)])]),
  ];
  return namesOutcome(all, passages.filter(isFinding)) ? all : [...all, ...shortened(terms[0] ?? "", passages)];
}

/** What a title has said goes without saying: in a trial in meningitis, "relapse" is "meningitis relapse". */
function shortened(term: string, passages: readonly Passage[]): string[] {
  const known = new Set(passages[0]?.tokens.map(({ unit }) => unit));
  const head = headOf(term);
  const kept = term.split(" ").filter((word) => termUnits(word).some((unit) => unit === head || !known.has(unit)));
  const short = kept.join(" ");
  const isItself = !termUnits(short).every(isGeneric) && !/^(?:mortality|deaths?|survival)$/i.test(short);
  return isItself && short !== term ? [short] : [];
}
