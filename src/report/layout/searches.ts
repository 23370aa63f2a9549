import type { Run } from "../../domain/run.js";
import type { SearchRecord } from "../../domain/search.js";
import { sourceName } from "../../domain/source-names.js";
import { countOf, formatCount, listOf } from "../../text/phrases.js";
import { type Block, bullets, type Line, paragraph, table } from "../document.js";

const PLATFORMS = new Map([
  ["pubmed", "NLM, through NCBI's E-utilities"],
  ["europepmc", "EMBL-EBI, through its REST API"],
  ["clinicaltrials", "NLM's trial registry, through API version 2"],
  ["openalex", "OurResearch, through its API"],
  ["opentargets", "Open Targets Platform, through its GraphQL API"],
  ["web", "a web search engine"],
  ["library", "records imported by the user"],
]);
const SORTS_BY_DATE = ["pubmed", "europepmc", "library"];
const IGNORES_YEAR = ["clinicaltrials", "web"];
const PURPOSES: Record<NonNullable<SearchRecord["purpose"]>, string> = {
  topic: "Topic",
  reviews: "Reviews",
  trials: "Randomised trials",
  "follow-up": "Follow-up",
  user: "Your query",
  included: "Your papers",
  references: "Cited by key papers",
  citing: "Citing key papers",
};

const dayOf = ({ at }: SearchRecord): string => at.slice(0, 10);
const distinct = (values: readonly string[]): string[] => [...new Set(values)];

/** What PRISMA-S asks to be told of a search: where and when, each query with its limits, citations, duplicates. */
export function layOutSearchMethod(run: Run): Block[] {
  if (run.searches.length === 0) return [];
  return [
    ...bullets(describeDatabases(run.searches)),
    ...tabulate(run),
    paragraph([describeReading(run), describeCitations(run.searches)].join(" ")),
    ...describeDuplicates(run),
  ];
}

function describeDatabases(searches: readonly SearchRecord[]): Line[] {
  return distinct(searches.map(({ source }) => source)).map((source) => {
    const own = searches.filter((search) => search.source === source);
    const failed = own.filter(({ error }) => error).length;
    const platform = PLATFORMS.get(source) ?? "the user's own tool";
    const made = `${countOf(own.length, "search", "searches")} on ${listOf(distinct(own.map(dayOf)).sort())} (UTC)`;
    const fate = failed > 0 ? `, of which ${formatCount(failed)} failed` : "";
    return [`${sourceName(source)} (${platform}): ${made}${fate}.`];
  });
}

/** A column that would say nothing is left out. */
function tabulate(run: Run): Block[] {
  const { searches } = run;
  const spansDays = distinct(searches.map(dayOf)).length > 1;
  const columns: [title: string, cell: (search: SearchRecord) => Line[number]][] = [
    ["Source", ({ source }) => sourceName(source)],
    ["For", purposeOf],
    ["Query", ({ query }) => ({ code: query })],
    ["Limits", (search) => limitsOf(search, run)],
    ["Date", (search) => (spansDays ? dayOf(search) : "")],
    ["Hits", ({ error, total }) => (error ? "failed" : total === null ? "not given" : formatCount(total))],
    ["Read", ({ error, returned }) => (error ? "" : formatCount(returned))],
  ];
  const shown = columns.filter(([, cell]) => searches.some((search) => cell(search) !== ""));
  return table(
    shown.map(([title]) => title),
    searches.map((search) => shown.map(([, cell]) => [cell(search)])),
  );
}

/** Only the check of registered trials and the drug database make searches with no purpose. */
function purposeOf({ purpose, source }: SearchRecord): string {
  if (purpose) return PURPOSES[purpose];
  if (source === "opentargets") return "Drugs and targets";
  return source === "clinicaltrials" ? "Registered trials" : "Trials' papers";
}

function limitsOf({ source, purpose }: SearchRecord, { request: { since, mode } }: Run): string {
  const isDated = since && purpose && purpose !== "included" && !IGNORES_YEAR.includes(source);
  const isNewestFirst = purpose === "reviews" && mode !== "repurpose" && SORTS_BY_DATE.includes(source);
  return [isDated && `from ${since}`, isNewestFirst && "newest first"].filter(Boolean).join(", ");
}

function describeReading({ searches }: Run): string {
  const isCutShort = searches.some(({ total, returned }) => (total ?? 0) > returned);
  const order = "Where fewer were read than hit, they were the first by the source's ranking or the order given. ";
  return `${isCutShort ? order : ""}No limit was set but those shown.`;
}

function describeCitations(searches: readonly SearchRecord[]): string {
  const followed = (purpose: SearchRecord["purpose"], what: string): string[] => {
    const answered = searches.filter((search) => search.purpose === purpose && !search.error);
    const sources = distinct(answered.map(({ source }) => sourceName(source)));
    return sources.length > 0 ? [`${what} (${listOf(sources)})`] : [];
  };
  const steps = [...followed("references", "backward"), ...followed("citing", "forward")];
  if (steps.length === 0) return "No citations were followed.";
  return `Citations were followed one step ${listOf(steps)} from the key papers named in the table.`;
}

function describeDuplicates({ fetched }: Run): Block[] {
  if (!fetched || fetched.records === 0) return [];
  const { records, duplicates } = fetched;
  return [
    paragraph(
      `The searches returned ${countOf(records, "record")}. Removing ${countOf(duplicates, "duplicate")} left ` +
        `${formatCount(records - duplicates)}. DeepCritical matched copies by PMID, PMCID, DOI or registry number, ` +
        "or by title with authors, journal, year and pages, and kept doubtful pairs apart.",
    ),
  ];
}
