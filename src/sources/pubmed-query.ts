import { requiredTerms, type SearchConcepts } from "../domain/concepts.js";
import type { TrialClues } from "../domain/search.js";
import { STOP_WORDS } from "../text/words.js";
import { group, isOperator, looseMatch, partsOf, quoted, wordsOf } from "./terms.js";

// Publication types come with indexing, so the newest papers are caught by their wording.
const DESIGN_FILTERS = {
  "systematic-review":
    '("systematic review"[pt] OR "meta-analysis"[pt] OR "systematic review"[ti] OR "meta-analysis"[ti])',
  rct: '("randomized controlled trial"[pt] OR randomized[tiab] OR randomised[tiab] OR randomly[tiab])',
};

export function toPubmedQuery(concepts: SearchConcepts): string {
  const groups = requiredTerms(concepts)
    .map((terms) => group("OR", terms.map(writeTerm)))
    .filter(Boolean);
  if (concepts.design && groups.length > 0) groups.push(DESIGN_FILTERS[concepts.design]);
  return groups.join(" AND ");
}

export function toPubmedTrialQuery({ nctIds = [], acronyms = [], surnames = [], about }: TrialClues): string {
  const any = group("OR", [
    ...nctIds.flatMap((id) => [`${id}[si]`, `${id}[tiab]`]),
    ...acronyms.map((acronym) => `${quoted(wordsOf(acronym).join(" "))}[tiab]`),
    ...surnames.map((surname) => `${quoted(wordsOf(surname).join(" "))}[au]`),
  ]);
  return any && [any, about && toPubmedQuery(about)].filter(Boolean).join(" AND ");
}

/** Bare words are best: PubMed maps them to MeSH and requires each. Quotes and tags would switch that off. */
function writeTerm(term: string): string {
  const words = wordsOf(term);
  const phrase = words.join(" ");
  if (words.some(isOperator)) return group("OR", [`"${phrase}"`, looseMatch(term)]);
  const wouldBeIgnored = (part: string): boolean => part.includes(" ") || STOP_WORDS.has(part.toLowerCase());
  if (partsOf(term).some(wouldBeIgnored)) {
    return looseMatch(term, (part) => (wouldBeIgnored(part) ? `"${part}"` : part));
  }
  return words.length > 1 ? `(${phrase})` : phrase;
}
