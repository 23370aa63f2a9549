import { z } from "zod";
import { analyseWithCode } from "../analysis/model-analysis.js";
import { inputTable } from "../analysis/pool/input-table.js";
import type { Pool } from "../domain/pool.js";
import type { Run } from "../domain/run.js";
import { INSTRUCTIONS } from "../prompts/agents.js";
import { analyseTrials } from "../research/analyse-trials.js";
import { describeResult } from "../stats/describe.js";
import { type TeamAgent, teamTool } from "./agent.js";
import { currentTeam } from "./state.js";

// The task is printed in the report, so the model picks one and does not word it.
const ANALYSES = {
  "dose-response": "A dose-response analysis",
  "trend-by-year": "A meta-regression on year",
  "trend-by-size": "A meta-regression on the trials' size",
};

/** Rules alone read the figures here. A model's help with the rest is kept for the report. */
async function pool(): Promise<Pool | undefined> {
  const { findings, understanding, context } = currentTeam();
  const { request, journal } = context;
  const soFar: Run = {
    ...findings,
    id: "",
    createdAt: findings.searches[0]?.at ?? "",
    question: request.question,
    mode: request.mode,
    request,
    status: "running",
    stopReason: null,
    report: null,
    usage: journal.usage(),
  };
  return (await analyseTrials(soFar, understanding, { ...context, models: [] })).pooling.analyses[0];
}

async function poolTrials(): Promise<string> {
  const pooled = await pool();
  if (!pooled) return "Fewer than two trials give figures that can be pooled.";
  const result = `${pooled.outcome} (${pooled.role}): ${describeResult(pooled)}`;
  currentTeam().results.add(result);
  return result;
}

async function runAnalysis({ kind }: { kind: keyof typeof ANALYSES }): Promise<string> {
  const team = currentTeam();
  const { request, models, sandbox, signal } = team.context;
  if (!sandbox) return "This run has no sandbox.";
  const pooled = await pool();
  const table = pooled ? inputTable(pooled, team.findings.evidence, team.understanding.intervention) : [];
  const task = `${ANALYSES[kind]}, for the question: ${request.question}`;
  const { analysis, warnings } = await analyseWithCode({ task, table }, models, sandbox, { signal });
  signal?.throwIfAborted();
  if (!analysis) return warnings.join(" ");
  const result = `${ANALYSES[kind]}: ${JSON.stringify(analysis.output)}`;
  team.log.analysisTask = task;
  team.results.add(result);
  return result;
}

export function createAnalysisAgent(): TeamAgent {
  return {
    name: "analyst",
    description: "pools the trials' figures, and runs further statistics on them in a sandbox",
    instructions: INSTRUCTIONS.analyst,
    tools: [
      teamTool({
        name: "pool_trials",
        description: "A meta-analysis of the trials found.",
        parameters: z.object({}),
        execute: poolTrials,
      }),
      teamTool({
        name: "run_analysis",
        description: "Has code written for a further analysis, and runs it on the pooled trials.",
        parameters: z.object({ kind: z.enum(Object.keys(ANALYSES) as (keyof typeof ANALYSES)[]) }),
        execute: runAnalysis,
        endsTurn: true,
      }),
    ],
    unaided: poolTrials,
  };
}
