import { type Concepts, requiredTerms, type SearchConcepts } from "../domain/concepts.js";
import type { SearchOptions, SearchRecord, SearchTool } from "../domain/search.js";
import { isInactiveControl } from "../text/controls.js";
import { coreOf } from "../text/terms.js";
import { STOP_WORDS, stems } from "../text/words.js";

export type PlannedSearch = {
  purpose: NonNullable<SearchRecord["purpose"]>;
  concepts: SearchConcepts;
  maxResults: number;
  sort?: SearchOptions["sort"];
  /** A judge's own wording, for tools that take plain keywords. */
  keywords?: string;
};

const MAX_FOLLOW_UPS = 3;
const DESIGN_KEYWORDS = { "systematic-review": "systematic review", rct: "randomized controlled trial" };

/** The topic, its newest systematic reviews and its randomised trials. No query says which way results should point. */
export function openingSearches({ intervention, condition, outcome, comparator }: Concepts): PlannedSearch[] {
  // Papers call an inactive control by too many names for a query to require one.
  const rival = comparator.some(isInactiveControl) ? [] : comparator;
  const concepts = { intervention, condition, outcome, comparator: rival };
  return [
    { purpose: "topic", concepts, maxResults: 20 },
    { purpose: "reviews", concepts: { ...concepts, design: "systematic-review" }, maxResults: 10, sort: "newest" },
    { purpose: "trials", concepts: { ...concepts, design: "rct" }, maxResults: 30 },
  ];
}

/** A judge's keywords as searches. One that forgets the subject gets it back. */
export function followUpSearches(concepts: Concepts, queries: readonly string[]): PlannedSearch[] {
  return queries.slice(0, MAX_FOLLOW_UPS).map((keywords) => {
    const asked = stems(keywords);
    const named = (terms: string[]): boolean =>
      terms.some((term) => stems(coreOf(term)).every((word) => asked.includes(word)));
    const { intervention } = concepts;
    const condition = intervention.length === 0 || named(concepts.condition) ? concepts.condition : [];
    const subject = new Set([...intervention, ...condition].flatMap(stems));
    const rest = keywords
      .split(/\s+/)
      .filter((word) => !STOP_WORDS.has(word.toLowerCase()) && stems(word).some((part) => !subject.has(part)))
      .join(" ");
    const main = intervention.length > 0 ? intervention : condition;
    return {
      purpose: "follow-up",
      concepts: { intervention, condition, outcome: rest ? [rest] : [], comparator: [] },
      maxResults: 15,
      keywords: main.length === 0 || named(main) ? keywords : `${main[0]} ${keywords}`,
    };
  });
}

/**
 * The search, then ever broader forms of it: without the comparator and the outcome, then without qualifiers such
 * as "acute". The first two concepts are the subject, and stay.
 */
export function broaden(search: PlannedSearch): PlannedSearch[] {
  if (search.purpose === "follow-up") return [search];
  const { intervention, condition, outcome, comparator } = search.concepts;
  const spare = requiredTerms({ intervention, condition, outcome: [], comparator: [] }).length === 2;
  const subject = {
    ...search.concepts,
    outcome: spare ? [] : outcome,
    comparator: spare || outcome.length > 0 ? [] : comparator,
  };
  const loosen = (terms: string[]): string[] => [...new Set(terms.map(coreOf))];
  const loose = {
    ...subject,
    intervention: loosen(intervention),
    condition: loosen(condition),
    outcome: loosen(subject.outcome),
  };
  // The topic's own ladder is the only one to need the middle step.
  const steps = search.purpose === "topic" ? [subject, loose] : [loose];
  return [search, ...steps.map((concepts) => ({ ...search, concepts }))];
}

export function queryFor(tool: SearchTool, { concepts, keywords }: PlannedSearch): string {
  if (tool.toQuery) return tool.toQuery(concepts);
  const design = concepts.design ? [DESIGN_KEYWORDS[concepts.design]] : [];
  return keywords ?? [...requiredTerms(concepts).map(([own]) => own), ...design].join(" ");
}
