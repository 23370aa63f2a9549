import { type Concepts, requiredTerms, type SearchConcepts } from "../domain/concepts.js";
import type { SearchOptions, SearchRecord, SearchTool } from "../domain/search.js";
import { isInactiveControl } from "../text/controls.js";
import { coreOf } from "../text/terms.js";
import { STOP_WORDS, stems } from "../text/words.js";
import { isPopulation, THEMES, withoutQualifiers } from "./wording.js";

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

/**
 * The topic as asked, then its newest systematic reviews and its randomised trials in looser words. No query says
 * which way results should point.
 */
export function openingSearches({ intervention, condition, outcome, comparator }: Concepts): PlannedSearch[] {
  // Papers call an inactive control by too many names for a query to require one.
  const rival = comparator.some(isInactiveControl) ? [] : comparator;
  const concepts = { intervention, condition, outcome, comparator: rival };
  const loose = loosen(concepts);
  const searches: PlannedSearch[] = [
    { purpose: "topic", concepts, maxResults: 20 },
    { purpose: "reviews", concepts: { ...loose, design: "systematic-review" }, maxResults: 10, sort: "newest" },
    { purpose: "trials", concepts: { ...loose, design: "rct" }, maxResults: 30 },
  ];
  // A ladder stops at its first hit, so trials that word the outcome or the population otherwise need their own search.
  const wide = withoutDetail(loose);
  if (requiredTerms(wide).length < requiredTerms(loose).length) {
    searches.push({ purpose: "trials", concepts: { ...wide, design: "rct" }, maxResults: 15 });
  }
  return searches;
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
 * The search, then ever broader forms of it: without doses and qualifiers, without the outcome or the population,
 * without the comparator, and with each long phrase cut to its head. The subject and the study design stay.
 */
export function broaden(search: PlannedSearch): PlannedSearch[] {
  if (search.purpose === "follow-up") return [search];
  const ladder = [search];
  let concepts: Concepts = search.concepts;
  for (const step of [loosen, withoutDetail, withoutComparator, toHeads]) {
    const broader = { ...concepts, ...step(concepts) };
    if (JSON.stringify(broader) !== JSON.stringify(concepts)) ladder.push({ ...search, concepts: broader });
    concepts = broader;
  }
  return ladder;
}

// Words that join or time a phrase, which papers put in other ways.
const FILLER =
  /(?<![\w-])(?:plus|combined|combination|alone|monotherapy|adjunctive|\d+-(?:day|week|month|year))(?![\w-])/gi;
const TRAILING_PHRASE = / (?:in|with|without|to|requiring|receiving|using|due|caused|by|from|on|at|who|that) .*/i;
const THEME_WORDS = Object.values(THEMES).map((theme) => theme.split(" or ")[0]);

const rewrite = (terms: string[], change: (term: string) => string): string[] => [
  ...new Set(terms.map((term) => change(term).replace(/\s+/g, " ").trim() || term)),
];

function loosen({ intervention, condition, outcome, comparator }: Concepts): Concepts {
  const loose = (terms: string[], isTreatment: boolean): string[] =>
    rewrite(terms, (term) =>
      isPopulation(term) ? term : withoutQualifiers(term.replace(FILLER, "").trim() || term, isTreatment),
    );
  return {
    intervention: loose(intervention, true),
    condition: loose(condition, false),
    outcome: isTheme(outcome) ? outcome : loose(outcome, false),
    comparator: loose(comparator, true),
  };
}

export const isTheme = (outcome: string[]): boolean => outcome.length > 1 && THEME_WORDS.includes(outcome[0]);

/** Of a condition and an outcome, keeps the one that names the disease: "falls", not "older adults". */
function withoutDetail(concepts: Concepts): Concepts {
  const { intervention, condition, outcome } = concepts;
  if (intervention.length === 0 || condition.length === 0 || outcome.length === 0) return concepts;
  return isPopulation(condition[0] ?? "") && !isTheme(outcome)
    ? { ...concepts, condition: [] }
    : { ...concepts, outcome: [] };
}

function withoutComparator(concepts: Concepts): Concepts {
  return requiredTerms(concepts).length > 2 ? { ...concepts, comparator: [] } : concepts;
}

/** "Bleeding requiring transfusion" gives "bleeding". The intervention is never cut. */
function toHeads(concepts: Concepts): Concepts {
  const heads = (terms: string[]): string[] => rewrite(terms, (term) => term.replace(TRAILING_PHRASE, ""));
  const { condition, outcome } = concepts;
  const isSpare = isTheme(outcome) && requiredTerms(concepts).length > 1;
  return { ...concepts, condition: heads(condition), outcome: isSpare ? [] : heads(outcome) };
}

export function queryFor(tool: SearchTool, { concepts, keywords }: PlannedSearch): string {
  if (tool.toQuery) return tool.toQuery(concepts);
  const design = concepts.design ? [DESIGN_KEYWORDS[concepts.design]] : [];
  return keywords ?? [...requiredTerms(concepts).map(([own]) => own), ...design].join(" ");
}
