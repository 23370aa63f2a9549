import { type CitationTool, type Direction, offersCitations } from "../domain/citations.js";
import type { Understanding } from "../domain/concepts.js";
import { abstractOf, type Evidence, type Passage } from "../domain/evidence.js";
import { offersFullText } from "../domain/full-text.js";
import type { SearchTool } from "../domain/search.js";
import { mergeDuplicates } from "../evidence/merge.js";
import { withPassagesRead } from "../formats/passages.js";
import { focusOn } from "../judges/builtin/focus.js";
import { rankEvidence } from "../judges/builtin/rank.js";
import { countOf } from "../text/phrases.js";
import type { RunContext } from "./context.js";
import { keyPapers } from "./key-papers.js";
import { type FullTexts, followMerges, readFullTexts } from "./read-full-texts.js";
import type { Findings } from "./search-loop.js";
import { isWanted } from "./search-round.js";
import { combineResults, runSearch, type SearchResults } from "./search-sources.js";
import { together } from "./together.js";

type WithFullTexts = Pick<FullTexts, "fullTexts">;

const MOST_PAPERS_A_CALL = 10;
const MOST_LINKS_FETCHED = 50;
const MOST_CHASED_KEPT = 20;
const EXTRA_PASSAGES = { results: 2, table: 2 };
const DIRECTIONS: Record<Direction, string> = { references: "Cited by", citing: "Citing" };
/** The cheapest first. A user's own tools come before all of these. */
const PREFERENCE = ["library", "europepmc", "pubmed", "openalex"];

const byPreference = (tools: readonly SearchTool[]): SearchTool[] =>
  tools.toSorted((a, b) => PREFERENCE.indexOf(a.name) - PREFERENCE.indexOf(b.name));

const papersAmong = (records: readonly Evidence[]): Evidence[] =>
  records.filter(({ registration }) => !registration).slice(0, MOST_PAPERS_A_CALL);

/**
 * Reads up to ten papers whole. `evidence` holds those that could be read, under their own ids, with the passages and
 * tables that best fit `about` in their `content`. In `mergeDuplicates`, put them before their earlier copies.
 */
export async function readFullText(
  papers: readonly Evidence[],
  context: RunContext,
  about: string = context.request.question,
): Promise<SearchResults & WithFullTexts> {
  const tools = byPreference(context.tools).filter(offersFullText);
  const wanted = papersAmong(papers);
  const { fullTexts, warnings } = await readFullTexts(wanted, tools, context);
  const evidence = wanted.flatMap((paper) => {
    const passages = fullTexts[paper.id];
    return passages ? [withBestPassages(paper, passages, about)] : [];
  });
  return { evidence, searches: [], warnings: [...new Set(warnings)], fullTexts };
}

function withBestPassages(paper: Evidence, passages: Passage[], about: string): Evidence {
  const ownAbstract = passages.filter(({ part }) => part === "abstract").map(({ text }) => text);
  const content = abstractOf(paper) || ownAbstract.join("\n");
  return withPassagesRead({ ...paper, content, passages }, about, EXTRA_PASSAGES);
}

/** One step backward and one forward from up to ten papers. What the user ruled out is left out; what is off the question is not. */
export async function chaseCitations(papers: readonly Evidence[], context: RunContext): Promise<SearchResults> {
  const tools = byPreference(context.tools).filter(offersCitations);
  const seeds = papersAmong(papers);
  const found = combineResults(
    await together(chase(seeds, "references", tools, context), chase(seeds, "citing", tools, context)),
  );
  return { ...found, evidence: found.evidence.filter((record) => isWanted(record, context.request)) };
}

/** Each paper is followed in the first source that can follow it and gives something. */
async function chase(
  seeds: readonly Evidence[],
  direction: Direction,
  tools: readonly CitationTool[],
  { request, journal, budget }: RunContext,
): Promise<SearchResults> {
  const results: SearchResults[] = [];
  let left = seeds;
  for (const source of tools) {
    const papers = left.filter((paper) => source.canFollow(paper));
    if (papers.length === 0) continue;
    const tool: SearchTool = {
      name: source.name,
      search: (query, maxResults = MOST_LINKS_FETCHED, options) =>
        source.fetchCitations(
          { papers, direction, maxResults, about: request.question },
          { ...options, onSearch: (details) => options?.onSearch?.({ ...details, query }) },
        ),
    };
    const query = `${DIRECTIONS[direction]} ${papers.map(({ id }) => id).join(", ")}`;
    const search = { tool, query, maxResults: MOST_LINKS_FETCHED, since: request.since, purpose: direction };
    // The question decides which links are fetched, so it is part of the journal's key.
    const result = await runSearch(search, journal.branch(`citations ${request.question}`), budget);
    results.push(result);
    if (result.evidence.length > 0) left = left.filter((paper) => !papers.includes(paper));
  }
  return combineResults(results);
}

/** Reads the studies that matter most whole, follows their citations one step, and judges again if that added anything. */
export async function readFurther(
  findings: Findings & Partial<WithFullTexts>,
  understanding: Understanding,
  context: RunContext,
): Promise<Findings & WithFullTexts> {
  const { request, judge, budget, signal, emit } = context;
  const { question, importantEffect } = request;
  const asked = { ...understanding, text: question, importantEffect };
  const unchanged = { ...findings, fullTexts: findings.fullTexts ?? {} };
  const { toRead, toChase } = keyPapers(findings.evidence, asked);
  if (toRead.length === 0 || (await budget.isOutOfTime(`read further: ${question}`))) return unchanged;

  emit({ type: "analyzing" }, `Reading further from ${countOf(toRead.length, "key paper")}`);
  const unread = toRead.filter(({ id }) => !unchanged.fullTexts[id]);
  const [read, chased] = await together(
    readFullText(unread, context, [question, ...understanding.outcome].join(" ")),
    chaseCitations(toChase, context),
  );
  const known = findings.evidence.map((record) => read.evidence.find(({ id }) => id === record.id) ?? record);
  const fresh = chased.evidence.filter(
    (record) => !known.some(({ id }) => id === record.id) && focusOn(record, asked).onTopic,
  );
  const added = rankEvidence(request, understanding, fresh).slice(0, MOST_CHASED_KEPT);
  const told = {
    searches: [...findings.searches, ...chased.searches],
    warnings: [...new Set([...findings.warnings, ...read.warnings, ...chased.warnings])],
  };
  if (read.evidence.length + added.length === 0) return { ...unchanged, ...told };

  const merged = mergeDuplicates([...known, ...added]);
  const evidence = rankEvidence(request, understanding, merged, await context.orderByRelevance(merged));
  const gains = `${countOf(read.evidence.length, "full text")} and ${countOf(merged.length - known.length, "linked paper")}`;
  emit({ type: "analyzing" }, `Judging again with ${gains}`);
  const assessment = await judge.assess(question, evidence, { understanding, importantEffect, signal });
  signal?.throwIfAborted();
  const fullTexts = followMerges({ ...unchanged.fullTexts, ...read.fullTexts }, known, evidence);
  return { ...findings, ...told, evidence, assessment, fullTexts };
}
