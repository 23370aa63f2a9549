import { z } from "zod";
import { DeepCriticalError } from "../domain/errors.js";
import type { Hypothesis, Link } from "../domain/team.js";
import { followUpSearches } from "../planning/plan-searches.js";
import { clip, INSTRUCTIONS } from "../prompts/agents.js";
import { quoteData } from "../prompts/quoted-data.js";
import { checkIdentifiers } from "../report/verify/identifiers.js";
import { toLadders } from "../research/search-round.js";
import { type TeamAgent, teamTool } from "./agent.js";
import { checkHypothesis } from "./check-hypothesis.js";
import { search } from "./gather.js";
import { KeywordsSchema } from "./searcher.js";
import { currentTeam } from "./state.js";

const MAX_HYPOTHESES = 5;
const MAX_REFUTING_SEARCHES = 2;
const RECORDS_NAMED = 3;
const MAX_RECORD_LENGTH = 3000;
// A search that tests a later link need not name the question's drug.
const ANY_SUBJECT = { intervention: [], condition: [], outcome: [], comparator: [] };

const TermSchema = z.string().trim().min(2).max(80);
const ProposedLinkSchema = z.object({
  relation: z.string().trim().min(2).max(30).describe('A verb, such as "inhibits"'),
  evidenceId: z.string().nullish(),
  quote: z.string().nullish(),
});
const ProposalSchema = z.object({
  drug: TermSchema,
  target: TermSchema,
  pathway: TermSchema,
  effect: TermSchema,
  drugToTarget: ProposedLinkSchema,
  targetToPathway: ProposedLinkSchema,
  pathwayToEffect: ProposedLinkSchema,
  refutingSearches: z.array(KeywordsSchema).default([]),
});

function toLink(from: string, { relation, evidenceId, quote }: z.infer<typeof ProposedLinkSchema>, to: string): Link {
  return { from, relation, to, conjecture: true, support: evidenceId && quote ? { evidenceId, quote } : undefined };
}

const chainOf = ({ drug, target, pathway, effect }: Hypothesis): string =>
  [drug, target, pathway, effect].join(" → ").toLowerCase();

async function tryToRefute(query: string): Promise<Hypothesis["refutingSearches"][number]> {
  const { tools, request } = currentTeam().context;
  const { evidence, searches } = await search(toLadders(followUpSearches(ANY_SUBJECT, [query]), tools, request));
  const found = searches.every(({ error }) => error) ? null : evidence.length;
  return { query, found, evidenceIds: evidence.slice(0, RECORDS_NAMED).map(({ id }) => id) };
}

async function propose(proposal: z.infer<typeof ProposalSchema>): Promise<string> {
  const team = currentTeam();
  const { drug, target, pathway, effect } = proposal;
  const { evidence } = team.findings;
  team.context.emit({ type: "hypothesizing" }, "Checking a proposed mechanism");
  const links = [
    toLink(drug, proposal.drugToTarget, target),
    toLink(target, proposal.targetToPathway, pathway),
    toLink(pathway, proposal.pathwayToEffect, effect),
  ];
  const checked = checkHypothesis(
    { drug, target, pathway, effect, links, evidenceIds: [], refutingSearches: [] },
    evidence,
  );
  if ("reason" in checked) throw new DeepCriticalError(checked.reason);
  const others = team.log.hypotheses.filter((other) => chainOf(other) !== chainOf(checked));
  if (others.length >= MAX_HYPOTHESES) throw new DeepCriticalError("There are enough hypotheses.");

  const queries = [...new Set(proposal.refutingSearches)].filter((query) => !checkIdentifiers(query, evidence));
  for (const query of queries.length > 0
    ? queries.slice(0, MAX_REFUTING_SEARCHES)
    : [`${drug} ${target} independent`]) {
    checked.refutingSearches.push(await tryToRefute(query));
  }
  team.log.hypotheses = [...others, checked];
  const cited = checked.links.filter(({ conjecture }) => !conjecture).length;
  return `Kept ${chainOf(checked)}, with ${cited} of 3 links borne out by their quotes. Its refuting searches were run.`;
}

function readRecord({ id }: { id: string }): string {
  const { citation, content, retracted } = currentTeam().find(id);
  if (retracted) return "That paper is retracted, and supports nothing.";
  return `Read a record.\n${quoteData("record", clip(`${citation.title}\n${content}`, MAX_RECORD_LENGTH), { id })}`;
}

export function createHypothesisAgent(): TeamAgent {
  return {
    name: "hypothesiser",
    description: "proposes a mechanism (drug → target → pathway → effect) and searches for what could refute it",
    instructions: INSTRUCTIONS.hypothesiser,
    tools: [
      teamTool({
        name: "read_record",
        description: "A record's text.",
        parameters: z.object({ id: z.string() }),
        execute: readRecord,
      }),
      teamTool({
        name: "propose_hypothesis",
        description: "Has a mechanism's quotes checked and its refuting searches run.",
        parameters: ProposalSchema,
        execute: propose,
      }),
    ],
    unaided: async () => "No hypothesis was kept.",
  };
}
