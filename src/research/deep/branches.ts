import type { Understanding } from "../../domain/concepts.js";
import type { SubQuestion } from "../../domain/deep.js";
import { openingSearches } from "../../planning/plan-searches.js";
import { searchesFor } from "../../planning/sub-questions.js";
import { countOf, listOf } from "../../text/phrases.js";
import type { RunContext } from "../context.js";
import { climb, type Ladder, toLadders } from "../search-round.js";
import { combineResults, type SearchResults } from "../search-sources.js";

/** A sub-question, its searches and what they have found. */
export type Branch = { subQuestion: SubQuestion; ladders: Ladder[]; results: SearchResults };

/** Plans each one's searches, less any that the main question or an earlier branch may send. */
export function openBranches(
  subQuestions: readonly SubQuestion[],
  main: Understanding,
  earlier: readonly Branch[],
  { tools, request }: RunContext,
): Branch[] {
  const everyStep = toLadders(openingSearches(main), tools, request).flatMap((ladder) => ladder.map((step) => [step]));
  const taken = [...everyStep, ...earlier.flatMap(({ ladders }) => ladders)];
  return subQuestions.map((subQuestion) => {
    const ladders = toLadders(searchesFor(subQuestion), tools, request, taken);
    taken.push(...ladders);
    return { subQuestion, ladders, results: combineResults([]) };
  });
}

/** Searches all at once. `onResults` is called when every branch holds what it found, after an interruption too. */
export async function searchBranches(
  branches: readonly Branch[],
  context: RunContext,
  onResults: () => Promise<void>,
): Promise<void> {
  const sources = [...new Set(branches.flatMap(({ ladders }) => ladders.flat().map(({ tool }) => tool.name)))];
  if (sources.length === 0) return;
  const names = listOf(branches.map(({ subQuestion }) => subQuestion.title.toLowerCase()));
  context.emit({ type: "searching", round: 1, sources }, `Searching on ${names}`);
  const outcomes = await Promise.allSettled(branches.map((branch) => searchBranch(branch, context)));
  await onResults();
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;

  const { searches, evidence } = combineResults(branches.map(({ results }) => results));
  context.emit(
    { type: "search_complete", round: 1, searches, evidenceCount: evidence.length },
    `Found ${countOf(evidence.length, "record")} for ${countOf(branches.length, "sub-question")}`,
  );
}

async function searchBranch(branch: Branch, context: RunContext): Promise<void> {
  const journal = context.journal.branch(branch.subQuestion.title.toLowerCase());
  const outcomes = await Promise.allSettled(branch.ladders.map((ladder) => climb(ladder, { ...context, journal })));
  branch.results = combineResults(outcomes.flatMap((each) => (each.status === "fulfilled" ? [each.value] : [])));
  const answered = branch.results.searches.filter(({ error }) => !error).length;
  const searched = answered === 0 ? "no" : answered < outcomes.length ? "partly" : "yes";
  branch.subQuestion = { ...branch.subQuestion, searched };
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}
