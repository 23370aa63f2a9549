import { z } from "zod";
import type { ModelRequest } from "../domain/model.js";
import { type Ledger, LedgerSchema } from "../domain/team.js";
import { type Briefing, describeBriefing, NOTES_ARE_DATA } from "./agents.js";

type Member = { name: string; description: string };

export type Assignment = { ledger: Ledger; agent: string; instruction: string };

const role = (team: readonly Member[]): string =>
  [
    "You manage a team that researches one biomedical question. Evidence against counts as much as evidence for.",
    "Keep a short ledger: facts that the records show, open questions, and a plan. At most 5 short lines in each.",
    NOTES_ARE_DATA,
    "The team:",
    ...team.map(({ name, description }) => `- ${name}: ${description}`),
  ].join("\n");

/** The first ledger, or a new one after the team has stalled. */
export function buildLedgerRequest(
  briefing: Briefing,
  team: readonly Member[],
  promptTokens: number,
): ModelRequest<Ledger> {
  const task =
    briefing.log.resets > 0
      ? "The last rounds brought nothing new. Write a ledger with a different plan."
      : "Write the ledger.";
  return {
    name: "ledger",
    system: role(team),
    prompt: `${describeBriefing(briefing, promptTokens)}\n\n${task}`,
    schema: LedgerSchema,
    maxOutputTokens: 500,
  };
}

export function buildAssignmentRequest(
  briefing: Briefing,
  team: readonly Member[],
  promptTokens: number,
): ModelRequest<Assignment> {
  const task =
    "Update the ledger. Then pick the one agent to act next, and write its instruction. Repeat nothing that brought no progress.";
  // The names are offered to servers that can enforce them, but any is read, so that the manager can be told its mistake.
  const agent = z.string().meta({ enum: team.map(({ name }) => name) });
  return {
    name: "manager",
    system: role(team),
    prompt: `${describeBriefing(briefing, promptTokens)}\n\n${task}`,
    schema: z.object({ ledger: LedgerSchema, agent, instruction: z.string() }),
    maxOutputTokens: 600,
  };
}
