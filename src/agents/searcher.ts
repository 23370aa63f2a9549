import { z } from "zod";
import { DeepCriticalError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import { focusOn } from "../judges/builtin/focus.js";
import { followUpSearches, type PlannedSearch } from "../planning/plan-searches.js";
import { INSTRUCTIONS, quoteTitle } from "../prompts/agents.js";
import { chaseCitations, readFullText } from "../research/read-further.js";
import { toLadders } from "../research/search-round.js";
import { countOf } from "../text/phrases.js";
import { type TeamAgent, teamTool } from "./agent.js";
import { search, takeIn } from "./gather.js";
import { currentTeam } from "./state.js";

const TITLES_SHOWN = 5;
const MOST_CHASED_KEPT = 20;

const PapersSchema = z.object({ ids: z.array(z.string()).min(1).max(5) });

export const KeywordsSchema = z.string().trim().min(2).max(200);

const listNew = (fresh: readonly Evidence[], note = ""): string =>
  [`Found ${countOf(fresh.length, "new record")}.${note}`, ...fresh.slice(0, TITLES_SHOWN).map(quoteTitle)].join("\n");

async function searchFor(queries: readonly string[], source = "all"): Promise<string> {
  const team = currentTeam();
  const { tools, request } = team.context;
  const chosen = tools.filter(({ name }) => source === "all" || name === source);
  if (chosen.length === 0)
    throw new DeepCriticalError(`Use "all" or one of: ${tools.map(({ name }) => name).join(", ")}.`);
  // The registry is sent only searches for a topic.
  const plans = followUpSearches(team.understanding, queries).map(
    (plan): PlannedSearch => (source === "clinicaltrials" ? { ...plan, purpose: "topic" } : plan),
  );
  const ladders = toLadders(plans, chosen, request).filter(
    ([first]) =>
      !team.findings.searches.some((ran) => !ran.error && ran.source === first?.tool.name && ran.query === first.query),
  );
  if (ladders.length === 0) {
    team.isSearchedOut = true;
    return "There was nothing new to search for.";
  }
  const { fresh, searches } = await search(ladders);
  const failed = searches.filter(({ error }) => error).map((ran) => ran.source);
  team.isSearchedOut = fresh.length === 0 && failed.length < searches.length;
  return listNew(fresh, failed.length > 0 ? ` These sources failed: ${[...new Set(failed)].join(", ")}.` : "");
}

async function readWhole({ ids }: z.infer<typeof PapersSchema>): Promise<string> {
  const team = currentTeam();
  const papers = [...new Set(ids)].map((id) => team.find(id));
  const read = await readFullText(papers, team.context);
  const evidence = team.findings.evidence.map((record) => read.evidence.find(({ id }) => id === record.id) ?? record);
  team.findings = { ...team.findings, evidence, fullTexts: { ...team.findings.fullTexts, ...read.fullTexts } };
  await takeIn({ ...read, evidence: [] });
  return `Read ${read.evidence.length} of ${countOf(papers.length, "paper")} in full.`;
}

async function followCitations({ ids }: z.infer<typeof PapersSchema>): Promise<string> {
  const team = currentTeam();
  const { context, understanding, findings } = team;
  const chased = await chaseCitations(
    [...new Set(ids)].map((id) => team.find(id)),
    context,
  );
  const question = { ...understanding, text: context.request.question };
  const fresh = chased.evidence.filter(
    (record) => !findings.evidence.some(({ id }) => id === record.id) && focusOn(record, question).onTopic,
  );
  return listNew(await takeIn({ ...chased, evidence: fresh.slice(0, MOST_CHASED_KEPT) }));
}

export function createSearchAgent(): TeamAgent {
  return {
    name: "searcher",
    description: "searches every source and the library, reads full texts and follows citations",
    instructions: INSTRUCTIONS.searcher,
    tools: [
      teamTool({
        name: "search",
        description: 'Searches one source by its name, or "all".',
        parameters: z.object({ query: KeywordsSchema, source: z.string().default("all") }),
        execute: ({ query, source }) => searchFor([query], source),
      }),
      teamTool({
        name: "read_full_text",
        description: "Reads open-access papers whole, by record id.",
        parameters: PapersSchema,
        execute: readWhole,
      }),
      teamTool({
        name: "follow_citations",
        description: "Finds what these papers cite, and what cites them.",
        parameters: PapersSchema,
        execute: followCitations,
      }),
    ],
    unaided: () => searchFor(currentTeam().findings.assessment?.nextSearchQueries ?? []),
  };
}
