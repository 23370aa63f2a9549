import { z } from "zod";
import { DeepCriticalError, messageOf } from "../domain/errors.js";
import type { ToolCall, ToolRequest, ToolStep } from "../domain/model.js";
import { redact } from "../io/secrets.js";
import { buildAgentRequest, clip } from "../prompts/agents.js";
import type { AgentTool, TeamAgent } from "./agent.js";
import { currentTeam } from "./state.js";

const MAX_STEPS = 6;
const MAX_CALLS_PER_STEP = 3;
const MAX_RESULT_LENGTH = 3500;

type Outcome = { result: string; tool?: AgentTool };

/** Lets an agent call its tools until it stops or is stopped. Returns what to tell the manager. */
export async function takeTurn(agent: TeamAgent, instruction: string): Promise<string> {
  const team = currentTeam();
  const steps: ToolRequest["steps"][number][] = [];
  const told: string[] = [];
  let hasActed = false;
  while (steps.length < MAX_STEPS && !team.spent) {
    const step = await nextStep(agent, instruction, steps);
    if (!step?.calls.length) {
      // The built-in tools' results say it all; a user's agent reports in its own words.
      if (step?.text && !agent.unaided) told.unshift(step.text);
      break;
    }
    const made: (typeof steps)[number] = [];
    for (const call of step.calls.slice(0, MAX_CALLS_PER_STEP)) {
      const { result, tool } = await runTool(agent, call);
      if (tool?.endsTurn) return result;
      hasActed ||= tool !== undefined;
      made.push({ ...call, result: clip(result, MAX_RESULT_LENGTH) });
      told.push(result.split("\n", 1).join());
    }
    steps.push(made);
  }
  if (!hasActed && agent.unaided) told.unshift(await agent.unaided());
  return [...new Set(told)].join(" ") || "It did nothing.";
}

async function nextStep(
  { name, instructions, tools }: TeamAgent,
  instruction: string,
  steps: ToolRequest["steps"],
): Promise<ToolStep | undefined> {
  const team = currentTeam();
  const { models, signal } = team.context;
  for (const model of models) {
    if (!model.callTools) continue;
    try {
      const turn = { name, instructions, instruction, tools, steps };
      return await model.callTools(buildAgentRequest(turn, team.briefing, model.promptTokens), { signal });
    } catch (error) {
      signal?.throwIfAborted();
      team.warn(`${model.name} could not act for an agent. ${redact(messageOf(error))}`);
    }
  }
  return undefined;
}

/** A mistake or a failure is a result without a `tool`, so that the model can mend it. */
async function runTool(agent: TeamAgent, { name, input }: ToolCall): Promise<Outcome> {
  const { budget, signal } = currentTeam().context;
  const tool = agent.tools.find((offered) => offered.name === name);
  if (!tool)
    return { result: `There is no such tool. You have: ${agent.tools.map((offered) => offered.name).join(", ")}.` };
  const { data, error } = await tool.parameters.safeParseAsync(input);
  if (error) return { result: `The arguments do not fit ${name}.\n${z.prettifyError(error)}` };
  try {
    const result =
      "changesRun" in tool ? await tool.execute(data, { signal: budget.signal }) : await runOwnTool(agent, tool, data);
    return { tool, result: String(result) };
  } catch (failure) {
    signal?.throwIfAborted();
    if (!(failure instanceof DeepCriticalError)) throw failure;
    return { result: `${name} failed. ${failure.message}` };
  }
}

/** A user's tool is an outside effect, so it is journalled whole and held to the run's time. */
async function runOwnTool(agent: TeamAgent, tool: AgentTool, input: unknown): Promise<string> {
  const team = currentTeam();
  const { journal, budget } = team.roundContext;
  const reply = await journal.record({
    kind: "tool",
    request: [agent.name, tool.name, input],
    schema: z.string(),
    async perform(_usage, hideSecrets) {
      const value = await budget.within(async () => tool.execute(input, { signal: budget.signal }));
      return clip(
        hideSecrets(typeof value === "string" ? value : (JSON.stringify(value) ?? "Done.")),
        MAX_RESULT_LENGTH,
      );
    },
  });
  if (reply.error) {
    team.warn(`The tool ${tool.name} of ${agent.name} failed. ${reply.error.message}`);
    throw reply.error;
  }
  team.results.add(reply.value);
  return reply.value;
}
