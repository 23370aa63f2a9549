import { z } from "zod";
import { type Evidence, EvidenceSchema, linkTo } from "../domain/evidence.js";
import type { SearchRecord, SearchTool } from "../domain/search.js";
import type { CheckedTrial, TrialCheck } from "../domain/trial-check.js";
import type { Question } from "../judges/builtin/question.js";
import { countOf, formatCount } from "../text/phrases.js";
import { isDue } from "../trials/due.js";
import { isTrial, type Match, type Trial } from "../trials/own-report.js";
import { testsSubject } from "../trials/relevance.js";
import { type Subject, subjectOf } from "../trials/subject.js";
import type { RunContext } from "./context.js";
import { findTrialPapers } from "./find-trial-papers.js";
import { isWanted } from "./search-round.js";
import { runSearch } from "./search-sources.js";

const MAX_REGISTRATIONS = 1000;
const MAX_TRIALS = 200;
/** One trial's tables can run to hundreds of kilobytes. */
export const MAX_POSTED = 30;
const PAPERS_KEPT = 3;

export type OnPapers = (papers: readonly Evidence[]) => void;
export type TrialFindings = { check?: TrialCheck; evidence: Evidence[]; warnings: string[] };

/** Lists the registered trials that test the question and looks for their results. A failure is a warning. */
export async function checkTrials(
  question: Question,
  context: RunContext,
  onFirstPapers?: OnPapers,
): Promise<TrialFindings> {
  const { tools, journal, budget, request } = context;
  const registry = tools.find(({ name }) => name === "clinicaltrials");
  const subject = subjectOf(question);
  const query = subject.intervention.length > 0 && registry?.toQuery?.(subject);
  if (!registry || !query) return { evidence: [], warnings: [] };

  const listed = await runSearch({ tool: registry, query, maxResults: MAX_REGISTRATIONS }, journal, budget);
  const [search] = listed.searches;
  if (!search) return { evidence: [], warnings: listed.warnings };
  const { at, total, returned, error } = search;
  if (error) {
    const check: TrialCheck = { at, listing: "failed", trials: [], searches: [search] };
    return { check, evidence: [], warnings: [`Registered trials could not be listed. ${error}`] };
  }
  const relevant = listed.evidence
    .filter(isTrial)
    .filter((trial) => testsSubject(trial, subject) && isWanted(trial, request))
    .sort((a, b) => Number(isDue(b.registration, at)) - Number(isDue(a.registration, at)) || sizeOf(b) - sizeOf(a));
  const trials = relevant.slice(0, MAX_TRIALS);
  const [found, posted] = await Promise.all([
    lookForPapers(trials, subject, context, onFirstPapers),
    fetchPosted(trials, registry, context),
  ]);

  const isCutShort = total === null ? returned >= MAX_REGISTRATIONS : returned < total;
  const isPartial = isCutShort || listed.warnings.length > 0 || relevant.length > trials.length;
  const listing = isPartial ? "partial" : "complete";
  return {
    check: { at, listing, trials: found.checked, searches: [search, ...found.searches] },
    evidence: [
      ...trials.map((trial) => ({ ...trial, ...posted.evidence.find(({ id }) => id === trial.id) })),
      ...found.papers,
    ],
    warnings: [...listed.warnings, ...found.warnings, ...posted.warnings],
  };
}

type Papers = { checked: CheckedTrial[]; papers: Evidence[]; searches: SearchRecord[]; warnings: string[] };

/** Looks for these trials' own reports. `papers` holds those that the user's corrections allow. */
export async function lookForPapers(
  trials: Trial[],
  subject: Subject,
  context: RunContext,
  onFirstPapers?: OnPapers,
): Promise<Papers> {
  const { reports, unsearched, searches, warnings } = await findTrialPapers(trials, subject, context, (early) =>
    onFirstPapers?.([...early.values()].flatMap((matches) => matches.slice(0, PAPERS_KEPT).map(({ paper }) => paper))),
  );
  const kept = (trial: Trial): Match[] => reports.get(trial)?.slice(0, PAPERS_KEPT) ?? [];
  const checked = trials.map((trial) => ({
    nctId: trial.citation.nctId,
    papers: kept(trial).map(({ paper, matchedBy }) => ({
      evidenceId: paper.id,
      url: linkTo(paper),
      matchedBy,
      retracted: paper.retracted,
    })),
    searched: !unsearched.has(trial),
  }));
  const papers = trials
    .flatMap((trial) => kept(trial).map((match) => linkedTo(trial, match)))
    .filter((paper) => isWanted(paper, context.request));
  return { checked, papers: [...new Map(papers.map((paper) => [paper.id, paper])).values()], searches, warnings };
}

const sizeOf = ({ registration }: Trial): number => registration.enrollment ?? 0;

/** The number makes a paper and its registration count as one study. */
function linkedTo({ citation }: Trial, { paper, matchedBy }: Match): Evidence {
  return matchedBy === "number" ? paper : { ...paper, trialIds: [citation.nctId] };
}

async function fetchPosted(
  trials: Trial[],
  registry: SearchTool,
  { journal, budget }: RunContext,
): Promise<TrialFindings> {
  const posting = trials.filter(({ registration }) => registration.hasResults).sort((a, b) => sizeOf(b) - sizeOf(a));
  const nctIds = posting.slice(0, MAX_POSTED).map(({ citation }) => citation.nctId);
  if (nctIds.length === 0 || !registry.fetchWithResults) return { evidence: [], warnings: [] };
  const reply = await journal.record({
    kind: "posted-results",
    request: nctIds,
    schema: z.array(EvidenceSchema),
    perform: (usage) => {
      const onRequest = (): void => {
        usage.requests += 1;
      };
      return budget.within(async () => registry.fetchWithResults?.(nctIds, { signal: budget.signal, onRequest }));
    },
  });
  const all = countOf(posting.length, "trial");
  if (reply.error) {
    return { evidence: [], warnings: [`The results posted for ${all} could not be read. ${reply.error.message}`] };
  }
  const limited = `Of ${all} with posted results, those of the ${formatCount(MAX_POSTED)} largest were read.`;
  const unsent = nctIds.filter((nctId) => !reply.value.some(({ citation }) => citation.nctId === nctId));
  const warnings = [
    ...(posting.length > MAX_POSTED ? [limited] : []),
    ...(unsent.length > 0 ? [`The registry did not send the results posted for ${unsent.join(", ")}.`] : []),
  ];
  return { evidence: reply.value, warnings };
}
