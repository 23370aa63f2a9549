import type { SearchRecord, SearchTool, TrialClues } from "../domain/search.js";
import { mergeDuplicates } from "../evidence/merge.js";
import { acronymOf, investigatorsOf } from "../trials/clues.js";
import { hasEnded } from "../trials/due.js";
import { isMainReport, type Match, matchReports, type Trial } from "../trials/own-report.js";
import type { Subject } from "../trials/subject.js";
import type { RunContext } from "./context.js";
import { runSearch, type Search, type SearchResults } from "./search-sources.js";

const TRIALS_PER_QUERY = 40;
const HITS_PER_QUERY = 200;
const REFERENCES_PER_TRIAL = 25;

type LookUp = { search: Search; trials: Trial[]; by: "number" | "reference" | "name" };
type Done = LookUp & SearchResults;

export type TrialPapers = {
  reports: Map<Trial, Match[]>;
  /** Trials for which a look-up that they needed could not be made, or failed. */
  unsearched: Set<Trial>;
  searches: SearchRecord[];
  warnings: string[];
};

/** Two rounds of batched look-ups: by number, and then for trials that have no main report yet, by every other clue. */
export async function findTrialPapers(
  trials: Trial[],
  subject: Subject,
  context: RunContext,
  onFirstRound: (reports: TrialPapers["reports"]) => void,
): Promise<TrialPapers> {
  // Only PubMed's records hold the numbers that papers are indexed under, so it leads.
  const tools = context.tools
    .filter((tool) => tool.toTrialQuery)
    .sort((a, b) => Number(b.name === "pubmed") - Number(a.name === "pubmed"));
  const [leading] = tools;
  if (!leading) return { reports: new Map(), unsearched: new Set(trials), searches: [], warnings: [] };
  const run = (lookUps: LookUp[]): Promise<Done[]> =>
    Promise.all(
      lookUps.map(async (each) => ({ ...each, ...(await runSearch(each.search, context.journal, context.budget)) })),
    );
  const match = (done: Done[]): Map<Trial, Match[]> => {
    const papers = mergeDuplicates(done.flatMap(({ evidence }) => evidence));
    return matchReports(trials, papers, subject);
  };

  const first = await run(tools.flatMap((tool) => byNumber(trials, tool, TRIALS_PER_QUERY)));
  const early = match(first);
  onFirstRound(early);
  const open = trials.filter(
    (trial) => hasEnded(trial.registration) && !early.get(trial)?.some(({ paper }) => isMainReport(paper)),
  );
  // One famous trial's papers can crowd out the rest of its batch.
  const crowded = first
    .filter((done) => done.search.tool === leading && isCutShort(done))
    .flatMap((done) => done.trials);
  const again = open.filter((trial) => crowded.includes(trial));
  const working = tools.filter((tool) => !first.some((done) => done.search.tool === tool && errorOf(done)));
  const second = await run([
    ...byNumber(again, leading, TRIALS_PER_QUERY / 4),
    ...working.slice(0, 1).flatMap((tool) => byReference(open, tool)),
    ...working.flatMap((tool) => byName(open, tool, subject)),
  ]);

  const all = [...first, ...second];
  const failed = [
    ...all.filter((done) => done.search.tool === leading && errorOf(done)),
    ...second.filter((done) => done.by === "number" && isCutShort(done)),
  ];
  const skipped = working.includes(leading) ? [] : open;
  const warnings = all.flatMap((done) =>
    errorOf(done) ? [`Looking for trials' papers in ${done.search.tool.name} failed. ${errorOf(done)}`] : [],
  );
  return {
    reports: second.length > 0 ? match(all) : early,
    unsearched: new Set([...skipped, ...failed.flatMap((done) => done.trials)]),
    searches: all.flatMap(({ searches }) => searches),
    warnings: [...new Set(warnings)],
  };
}

const errorOf = ({ searches }: Done): string | undefined => searches[0]?.error;
const isCutShort = ({ searches }: Done): boolean => searches.some(({ total, returned }) => (total ?? 0) > returned);

function batches(trials: Trial[], size: number): Trial[][] {
  return Array.from({ length: Math.ceil(trials.length / size) }, (_, at) => trials.slice(at * size, (at + 1) * size));
}

function lookUp(by: LookUp["by"], trials: Trial[], tool: SearchTool, clues: TrialClues): LookUp[] {
  const query = tool.toTrialQuery?.(clues);
  return query ? [{ by, trials, search: { tool, query, maxResults: HITS_PER_QUERY } }] : [];
}

function byNumber(trials: Trial[], tool: SearchTool, size: number): LookUp[] {
  return batches(trials, size).flatMap((batch) =>
    lookUp("number", batch, tool, { nctIds: batch.map(({ citation }) => citation.nctId) }),
  );
}

function byName(trials: Trial[], tool: SearchTool, subject: Subject): LookUp[] {
  const named = trials.filter((trial) => acronymOf(trial) || investigatorsOf(trial.registration).length > 0);
  return batches(named, TRIALS_PER_QUERY / 2).flatMap((batch) =>
    lookUp("name", batch, tool, {
      acronyms: batch.flatMap((trial) => acronymOf(trial) ?? []),
      surnames: batch.flatMap(({ registration }) => investigatorsOf(registration).map(({ surname }) => surname)),
      about: { ...subject, comparator: [] },
    }),
  );
}

function byReference(trials: Trial[], tool: SearchTool): LookUp[] {
  const listing = trials.filter(({ registration }) => registration.references?.length);
  const cited = listing.flatMap(({ registration: { references = [] } }) =>
    references
      // A trial's own report is newer than what it cites, and so has a higher PMID.
      .toSorted((a, b) => Number(a.type === "BACKGROUND") - Number(b.type === "BACKGROUND") || +b.pmid - +a.pmid)
      .slice(0, REFERENCES_PER_TRIAL)
      .map(({ pmid }) => pmid),
  );
  const pmids = [...new Set(cited)];
  if (pmids.length === 0 || !tool.fetchByPmid) return [];
  const search = { tool, pmids, query: `PMID ${pmids.join(", ")}`, maxResults: pmids.length };
  return [{ by: "reference", trials: listing, search }];
}
