import type { Model, ModelRequest } from "../domain/model.js";
import type { StopReason } from "../domain/run.js";
import type { Ledger, TeamRound } from "../domain/team.js";
import { firstAnswer } from "../models/first-answer.js";
import { clip } from "../prompts/agents.js";
import { buildAssignmentRequest, buildLedgerRequest } from "../prompts/manager.js";
import type { TeamAgent } from "./agent.js";
import { createJudgeAgent } from "./judge.js";
import { createReportAgent } from "./reporter.js";
import { createSearchAgent } from "./searcher.js";
import { currentTeam } from "./state.js";
import { takeTurn } from "./take-turn.js";

const MAX_STALLS = 3;
const MAX_RESETS = 2;
const LEDGER_LINES = 5;
const NOTE_LENGTH = 600;

type Turn = Pick<TeamRound, "agent" | "instruction" | "outcome">;

/** Gives each round to one agent, and plans afresh after three rounds in a row that bring nothing. */
export async function manage(agents: readonly TeamAgent[]): Promise<StopReason> {
  const team = currentTeam();
  const { log, context } = team;
  let stalls = 0;
  if (await isOverBudget("start")) return "budget";
  for (; ; team.round++) {
    const { round } = team;
    if (round === 1 || stalls === MAX_STALLS) {
      if (round > 1) log.resets++;
      context.emit({ type: "looping", round }, round > 1 ? "No progress: planning afresh" : "Planning the team's work");
      const ledger = await ask(({ promptTokens }) => buildLedgerRequest(team.briefing, agents, promptTokens));
      if (ledger) log.ledger = trimmed(ledger);
      stalls = 0;
    }

    const before = team.progressMark;
    const { agent, instruction, outcome } = await playRound(agents);
    const progressed = team.progressMark !== before || team.ending !== undefined;
    log.rounds.push({ round, agent, instruction, outcome: clip(outcome, NOTE_LENGTH), progressed });
    await team.save();

    stalls = progressed ? 0 : stalls + 1;
    if (team.ending) return team.ending;
    if (await isOverBudget(`round ${round}`)) return "budget";
    if (stalls === MAX_STALLS && log.resets === MAX_RESETS) return "stalled";
    if (round >= team.maxRounds) return "max-rounds";
  }
}

async function isOverBudget(step: string): Promise<boolean> {
  const team = currentTeam();
  const spent = (await team.context.budget.isOutOfTime(step)) ? "time" : team.spent;
  if (spent) team.warn(`The team stopped early: it had used its share of the run's ${spent}.`);
  return spent !== undefined;
}

async function playRound(agents: readonly TeamAgent[]): Promise<Turn> {
  const team = currentTeam();
  const assignment = await ask(({ promptTokens }) => buildAssignmentRequest(team.briefing, agents, promptTokens));
  if (!assignment) return playByRule();
  team.log.ledger = trimmed(assignment.ledger);
  const instruction = clip(assignment.instruction, NOTE_LENGTH);
  const agent = agents.find(({ name }) => name.toLowerCase() === assignment.agent.trim().toLowerCase());
  if (!agent) {
    team.warn("The manager named an agent that does not exist, and lost a round by it.");
    return { agent: clip(assignment.agent, 64), instruction, outcome: "There is no such agent. Pick one of the team." };
  }
  team.context.emit({ type: "looping", round: team.round }, `Round ${team.round}: the ${agent.name}`);
  return { agent: agent.name, instruction, outcome: await takeTurn(agent, instruction) };
}

/** With no word from the manager, the team does as simple mode would. */
async function playByRule(): Promise<Turn> {
  const { isJudged, isSearchedOut, findings } = currentTeam();
  const next = findings.assessment?.sufficient || isSearchedOut ? createReportAgent : createSearchAgent;
  const { name, unaided } = isJudged ? next() : createJudgeAgent();
  return { agent: name, instruction: "", outcome: (await unaided?.()) ?? "" };
}

async function ask<Output>(build: (model: Model) => ModelRequest<Output>): Promise<Output | undefined> {
  const team = currentTeam();
  const { models, signal } = team.context;
  const { output, model, fallbacks } = await firstAnswer(models, build, { signal });
  signal?.throwIfAborted();
  for (const { from, reason } of fallbacks)
    team.warn(`${from} failed as the team's manager, so ${model ?? "rules"} stood in. ${reason}`);
  return output;
}

function trimmed({ facts, openQuestions, plan }: Ledger): Ledger {
  const short = (lines: string[]): string[] => lines.slice(0, LEDGER_LINES).map((line) => clip(line, 200));
  return { facts: short(facts), openQuestions: short(openQuestions), plan: short(plan) };
}
