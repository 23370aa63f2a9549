import { magenticMode } from "../../src/agents/magentic-mode.js";
import { parseResearchRequest } from "../../src/domain/request.js";
import { conductResearch } from "../../src/research/conduct-research.js";
import { PLAN, POSITIVE, QUESTION, toolGiving } from "../research/setup.js";
import { assessmentReply, startModelServer } from "../support/model-server.js";

export const LEDGER = { facts: ["Ledger says 97% are cured."], openQuestions: [], plan: ["Search, then judge."] };
export const NOT_ENOUGH = assessmentReply({ sufficient: false });

/** The manager's choices, round by round. The last one repeats. */
export const picks = (...agents: string[]) => agents.map((agent) => ({ ledger: LEDGER, agent, instruction: "Go on." }));

export const startTeamServer = (script) =>
  startModelServer({
    plan: PLAN,
    ledger: LEDGER,
    assessment: assessmentReply(),
    draft: { claims: [], summary: null },
    "*": "Done.",
    ...script,
  });

/** One magentic run, stored nowhere. */
export function research(models, { tools = [toolGiving(POSITIVE)], agents, mode, hooks, deps, ...asked } = {}) {
  const request = parseResearchRequest({ question: QUESTION, mode: "magentic", sources: ["mine"], ...asked });
  const store = { save: async () => {}, appendToJournal: async () => {} };
  return conductResearch(request, { tools, store, models, mode: mode ?? magenticMode(agents), ...deps }, hooks);
}

export async function runTeam(script, { provider, ...options } = {}) {
  const { models, calls } = await startTeamServer(script);
  const run = await research(models({ apiKey: "made-up-key", ...provider }), options);
  return { run, calls, callsTo: (name: string) => calls.filter((call) => call.name === name) };
}
