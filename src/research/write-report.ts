import { analyseWithCode, wantedAnalysis } from "../analysis/model-analysis.js";
import { inputTable } from "../analysis/pool/input-table.js";
import type { Understanding } from "../domain/concepts.js";
import type { Report } from "../domain/report.js";
import type { Run } from "../domain/run.js";
import type { Fallback } from "../models/first-answer.js";
import { composeReport } from "../report/compose.js";
import { withReading } from "../report/describe-reading.js";
import { analyseTrials } from "./analyse-trials.js";
import { checkSpelling } from "./check-spelling.js";
import type { RunContext } from "./context.js";

export type Written = Pick<Run, "assessment" | "warnings" | "changes"> & { report: Report; fallbacks: Fallback[] };

/** Pools the run's trials, and drafts and checks its report. */
export async function writeReport(run: Run, understanding: Understanding, context: RunContext): Promise<Written> {
  const { models, emit } = context;
  const analysis = await analyseTrials(run, understanding, context);
  emit({ type: "synthesizing" }, "Writing the report and checking its quotes");
  const { report, warnings, fallbacks } = await composeReport(run, understanding, analysis, models);
  const respellings = await checkSpelling(run, report, context);
  const extra = await analyseFurther(run, report, context);
  const unread = analysis.fallbacks
    .filter(({ from }) => !fallbacks.some((other) => other.from === from))
    .map(({ from, reason }) => `${from} could not be used to read the trials' figures. ${reason}`);
  return {
    report: { ...withReading(report, run.question, respellings), writtenAnalysis: extra.analysis },
    assessment: analysis.assessment,
    warnings: [...unread, ...warnings, ...extra.warnings],
    fallbacks,
  };
}

/** An analysis that the question asks for and the engine lacks. It never bears on the answer. */
async function analyseFurther(
  { question, evidence }: Run,
  { analyses: [pool], understanding }: Report,
  { models, sandbox, signal }: RunContext,
): ReturnType<typeof analyseWithCode> {
  const task = wantedAnalysis(question);
  if (!task || !sandbox || models.length === 0) return { warnings: [] };
  const table = pool ? inputTable(pool, evidence, understanding.intervention) : [];
  return analyseWithCode({ task, table }, models, sandbox, { signal });
}
