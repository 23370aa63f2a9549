import { messageOf } from "../domain/errors.js";
import type { Model, ModelCallOptions } from "../domain/model.js";
import type { Sandbox, Table } from "../domain/sandbox.js";
import type { WrittenAnalysis } from "../domain/written-analysis.js";
import { firstAnswer } from "../models/first-answer.js";
import { type AnalysisBrief, buildAnalysisRequest, type FailedCode } from "../prompts/analysis.js";
import { runChecked } from "./run-checked.js";

export { wantedAnalysis } from "./wanted-analysis.js";

// A line passes through any two points.
const FEWEST_ROWS = 3;
const MOST_ROWS = 10_000;
const ATTEMPTS = 2;

export type AnalysisOutcome = { analysis?: WrittenAnalysis; warnings: string[] };

/** Why no code can be run on this table, if that is so. */
export function tableFault(table: Table = []): string | undefined {
  if (table.length > MOST_ROWS) return `It takes up to ${MOST_ROWS} studies, and the table has ${table.length}.`;
  const usable = table.filter((row) => Object.values(row).some(Number.isFinite)).length;
  if (usable < FEWEST_ROWS)
    return `It needs figures from at least ${FEWEST_ROWS} studies, and the table has ${usable}.`;
  return undefined;
}

/**
 * Has a model write code for the task, and runs it on the table. Code that fails or is refused gets one repair.
 * Never throws: with no analysis, the last warning says why, unless the signal aborted.
 */
export async function analyseWithCode(
  brief: AnalysisBrief,
  models: readonly Model[],
  sandbox: Sandbox,
  options: ModelCallOptions = {},
): Promise<AnalysisOutcome> {
  const { task, table } = brief;
  const warnings: string[] = [];
  const giveUp = (reason: string): AnalysisOutcome => ({
    warnings: options.signal?.aborted ? warnings : [...warnings, `No model-written analysis was made. ${reason}`],
  });
  const unusable = tableFault(table) ?? (models.length === 0 ? "It needs a model, and none is in use." : undefined);
  if (unusable) return giveUp(unusable);

  let writers = models;
  let failed: FailedCode | undefined;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const { output, model, fallbacks } = await firstAnswer(
      writers,
      ({ promptTokens }) => buildAnalysisRequest(brief, promptTokens, failed),
      options,
    );
    warnings.push(...fallbacks.map(({ from, reason }) => `${from} could not write the analysis. ${reason}`));
    if (!output || model === undefined) break;
    const code = withoutFence(output.code ?? "");
    if (!code)
      return giveUp(`${model} says that the table lacks what it needs: ${output.missing ?? "no reason given"}`);
    try {
      const run = await runChecked({ task, code, table }, sandbox, options.signal);
      if (run.fault === undefined) {
        return { analysis: { task, model, sandbox: sandbox.name, code, output: run.output }, warnings };
      }
      failed = { code, fault: run.fault };
    } catch (error) {
      return giveUp(messageOf(error));
    }
    writers = models.filter(({ name }) => name === model);
  }
  return giveUp(failed?.fault ?? "No model gave any code.");
}

function withoutFence(code: string): string {
  return code.replace(/^\s*```\w*\s|```\s*$/g, "").trim();
}
