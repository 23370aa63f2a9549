import { z } from "zod";
import type { RunSetup } from "../domain/setup.js";
import { toJsonSchema } from "../models/output-shape.js";
import type { Agent, TeamAgent } from "./agent.js";
import { builtinAgents } from "./magentic-mode.js";

/** A user's agents as data, for a replay on a machine that lacks their code. */
export function describeAgents(agents: readonly TeamAgent[] = []): RunSetup["agents"] {
  const builtin = builtinAgents();
  return agents.map(({ name, description, instructions, tools, unaided }) => ({
    name,
    description,
    instructions,
    tools: tools.map((tool) => ({
      name: tool.name,
      description: tool.description,
      parameters: toJsonSchema(tool.parameters),
      endsTurn: tool.endsTurn,
      builtin: "changesRun" in tool,
    })),
    // Each factory call makes its functions anew, so they are told apart by their text.
    unaidedAs: unaided && builtin.find((agent) => String(agent.unaided) === String(unaided))?.name,
  }));
}

/** The agents again. A tool of the user's own is `execute`, whose results a journal holds. */
export function agentsFrom(described: RunSetup["agents"], execute: () => unknown): Agent[] {
  const builtin = builtinAgents();
  const builtinTools = builtin.flatMap(({ tools }) => tools);
  return described.map(({ tools, unaidedAs, ...agent }) => ({
    ...agent,
    unaided: builtin.find(({ name }) => name === unaidedAs)?.unaided,
    tools: tools.map(
      (tool) =>
        builtinTools.find(({ name }) => tool.builtin && name === tool.name) ?? {
          ...tool,
          parameters: z.fromJSONSchema(tool.parameters),
          execute,
        },
    ),
  }));
}
