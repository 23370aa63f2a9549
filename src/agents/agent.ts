import { z } from "zod";
import { InputError, messageOf } from "../domain/errors.js";
import { toJsonSchema } from "../models/output-shape.js";

export type AgentTool<Input = unknown> = {
  name: string;
  description: string;
  /** A zod object. The model's arguments are checked against it. */
  parameters: z.ZodType<Input>;
  /** What it returns or throws is told to the agent, and never becomes evidence. */
  execute(input: Input, options: { signal: AbortSignal }): unknown;
  /** The agent's turn is over once this has run. */
  endsTurn?: boolean;
};

export type Agent = {
  name: string;
  /** Tells the manager when to pick it. */
  description: string;
  /** Its system prompt. */
  instructions: string;
  tools: readonly AgentTool[];
};

/** A tool that changes the run's state. Its effects are journalled one by one, so a replay runs it again. */
export type TeamTool = AgentTool & { changesRun: true };

/** `unaided` does the agent's usual job when the model makes no usable call. */
export type TeamAgent = Agent & { unaided?(): Promise<string> };

export const teamTool = <Input>(tool: AgentTool<Input>): TeamTool => ({ ...tool, changesRun: true });

const NameSchema = z.string().regex(/^[\w-]{1,64}$/, { error: "must be 1 to 64 letters, digits, - or _" });
const AgentSchema = z.object({
  name: NameSchema,
  description: z.string().min(1),
  instructions: z.string().min(1),
  tools: z.array(
    z.object({
      name: NameSchema,
      description: z.string(),
      parameters: z.instanceof(z.ZodObject, { error: "must be a zod object" }),
      execute: z.function(),
    }),
  ),
});

/** Checks an agent of one's own. Throws an `InputError` that says what to mend. */
export function createAgent(agent: Agent): Agent {
  const issue = AgentSchema.safeParse(agent).error?.issues[0];
  if (issue) {
    throw new InputError(
      `An agent needs a name, a description, instructions and tools (${[...issue.path, issue.message].join(": ")}).`,
    );
  }
  refuseTwins(agent.tools, `tools of ${agent.name}`);
  for (const { name, parameters } of agent.tools) {
    try {
      toJsonSchema(parameters);
    } catch (error) {
      throw new InputError(`The parameters of ${name} must be plain JSON. ${messageOf(error)}.`);
    }
  }
  return agent;
}

/** Throws an `InputError` unless each agent can be run and told from the others. */
export function checkAgents(agents: readonly Agent[]): void {
  if (!Array.isArray(agents)) throw new InputError("`agents` must be a list of agents.");
  refuseTwins(agents.map(createAgent), "agents");
}

function refuseTwins(items: readonly { name: string }[], what: string): void {
  const names = items.map(({ name }) => name.toLowerCase());
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new InputError(`Two ${what} are named "${twice}". Give each its own name.`);
}
