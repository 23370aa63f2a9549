import { z } from "zod";
import type { SourceSearchResult } from "../app/deep-critical.js";
import { DEFAULT_SOURCES } from "../app/select-sources.js";
import { SearchError } from "../domain/errors.js";
import { MAX_QUERY_LENGTH } from "../domain/query-limit.js";
import { SearchRecordSchema } from "../domain/search.js";
import { sourceInProse } from "../domain/source-names.js";
import { combineResults } from "../research/search-sources.js";
import { countOf } from "../text/phrases.js";
import { flagRetractions } from "./flag-retractions.js";
import { describeHit, HitSchema, toHit } from "./records.js";
import { type Backend, defineTool, type Reply, type Tool, within } from "./tool.js";

const FLAGS = "Retracted papers are flagged: never use one as evidence.";

const OutputSchema = z.object({
  results: z.array(HitSchema),
  searches: z.array(SearchRecordSchema.omit({ at: true, purpose: true })).describe("`total` counts all hits"),
  warnings: z.array(z.string()).describe("Such as a source that was down, whose records are then missing"),
});

const query = (description: string) =>
  z.string().trim().min(1, "The query is empty. Give some words.").max(MAX_QUERY_LENGTH).describe(description);

type OneSource = { name: string; title: string; source: string; description: string; syntax: string };

const searchOne = ({ source, syntax, ...tool }: OneSource): Tool =>
  defineTool({
    ...tool,
    input: z.object({
      query: query(syntax),
      max_results: z.int().min(1).max(50).default(10).describe("How many records to return"),
    }),
    output: OutputSchema,
    call: (args, backend, signal) => search(args.query, [source], args.max_results, backend, signal),
  });

export const searchTools: Tool[] = [
  searchOne({
    name: "search_pubmed",
    title: "Search PubMed",
    source: "pubmed",
    description: `Finds biomedical papers in PubMed, best match first, with their identifiers and abstracts. ${FLAGS} For a weighed answer to a question, use start_research.`,
    syntax: 'Keywords or PubMed syntax, such as: metformin AND dementia AND "randomized controlled trial"[pt]',
  }),
  searchOne({
    name: "search_clinical_trials",
    title: "Search ClinicalTrials.gov",
    source: "clinicaltrials",
    description:
      "Finds trials registered on ClinicalTrials.gov, with their status, phase, enrolment, why they stopped and whether results were posted. A registration shows that a trial was planned, not that the treatment works.",
    syntax: "A treatment and a condition, or an NCT number, such as: metformin Alzheimer",
  }),
  searchOne({
    name: "search_europepmc",
    title: "Search Europe PMC",
    source: "europepmc",
    description: `Finds papers and preprints in Europe PMC, which covers PubMed, bioRxiv and medRxiv. Preprints are marked. ${FLAGS}`,
    syntax: 'Keywords or Europe PMC syntax, such as: TITLE:"long covid" AND metformin',
  }),
  defineTool({
    name: "search_all_sources",
    title: "Search all sources",
    description: `Searches PubMed, Europe PMC, ClinicalTrials.gov and the user's library at once, and merges duplicates. A good first look at a topic. ${FLAGS} Read the warnings: they name any source that was down.`,
    input: z.object({
      query: query("Plain keywords, since each source has its own syntax, such as: metformin Alzheimer"),
      max_per_source: z.int().min(1).max(20).default(5).describe("How many records to take from each source"),
    }),
    output: OutputSchema,
    async call(args, backend, signal) {
      const library = (await backend.app.library.count()) > 0 ? ["library"] : [];
      return search(args.query, [...DEFAULT_SOURCES, ...library], args.max_per_source, backend, signal);
    },
  }),
  searchOne({
    name: "search_library",
    title: "Search the user's library",
    source: "library",
    description: `Searches the references and PDFs that the user has imported into DeepCritical, with the passages that match. ${FLAGS}`,
    syntax: "Keywords or a question in plain words",
  }),
];

async function search(
  text: string,
  sources: readonly string[],
  maxResults: number,
  backend: Backend,
  cancelled: AbortSignal,
): Promise<Reply<z.input<typeof OutputSchema>>> {
  // Each source has its own deadline, so that one which hangs does not lose the others' results.
  const ask = async (source: string): Promise<SourceSearchResult> =>
    (await within(backend.maxWaitMs, cancelled, (signal) =>
      backend.app.search(text, { sources: [source], maxResults, signal }),
    )) ?? timedOut(source, text);
  const found = combineResults(await Promise.all(sources.map(ask)));
  const answered = found.searches.filter(({ error }) => error === undefined);
  if (answered.length === 0) throw new SearchError(`${found.warnings.join(" ")} This says nothing of what exists.`);

  const flagged = await flagRetractions(found.evidence, backend, cancelled);
  const results = flagged.evidence.map(toHit);
  const warnings = [...found.warnings, ...flagged.warnings];
  const counts = answered.map(({ source, returned, total }) =>
    total === null ? `${source}: ${countOf(returned, "record")}` : `${source}: ${returned} of ${countOf(total, "hit")}`,
  );
  const lines = [
    `${results.length === 0 ? "Nothing matched" : countOf(results.length, "record")} (${counts.join("; ")}).`,
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...results.map(describeHit),
  ];
  return { data: { results, searches: found.searches, warnings }, text: lines.join("\n\n") };
}

function timedOut(source: string, text: string): SourceSearchResult {
  const error = "It did not answer in time. Try again.";
  return {
    evidence: [],
    searches: [{ source, query: text, at: new Date().toISOString(), total: null, returned: 0, error }],
    warnings: [`A search of ${sourceInProse(source)} failed. ${error}`],
  };
}
