import { type Pooling, poolTrials, unreadPapers, wantsPool } from "../analysis/pool/pool-trials.js";
import { weighWithPools } from "../analysis/pool/weigh-pool.js";
import { proposeFigures } from "../analysis/propose-figures.js";
import type { Understanding } from "../domain/concepts.js";
import type { Run } from "../domain/run.js";
import { assessmentOf } from "../judges/builtin/builtin-judge.js";
import { type Weighing, weighEvidence } from "../judges/builtin/weigh.js";
import type { Fallback } from "../models/first-answer.js";
import { countOf } from "../text/phrases.js";
import type { RunContext } from "./context.js";

export type TrialAnalysis = Pick<Run, "assessment"> & { fallbacks: Fallback[]; weighing: Weighing; pooling: Pooling };

/** Pools the run's trials, and weighs the evidence in the light of that. The built-in judge's assessment follows suit. */
export async function analyseTrials(
  run: Run,
  understanding: Understanding,
  { models, signal, emit }: Pick<RunContext, "models" | "signal" | "emit">,
): Promise<TrialAnalysis> {
  const question = { ...understanding, text: run.question, importantEffect: run.request.importantEffect };
  const read = weighEvidence(run.evidence, question);
  if (!wantsPool(question))
    return { weighing: read, pooling: { analyses: [] }, assessment: run.assessment, fallbacks: [] };

  emit({ type: "analyzing" }, "Reading the trials' figures");
  const { fullTexts } = run;
  // What is left of a spent budget is kept for the report.
  const unread =
    models.length > 0 && run.stopReason !== "budget" ? unreadPapers(read, question, { fullTexts }) : undefined;
  const { figures = [], fallbacks = [] } = unread
    ? await proposeFigures(unread.papers, unread.question, models, { signal })
    : {};
  const pooling = poolTrials(run, read, question, { fullTexts, proposed: figures });
  const weighing = weighWithPools(read, pooling.analyses, question);
  emit({ type: "analysis_complete", analyses: pooling.analyses }, describePooling(pooling));
  const assessment =
    weighing !== read && run.assessment?.judge === "builtin"
      ? { ...run.assessment, ...assessmentOf(weighing, question) }
      : run.assessment;
  return { weighing, pooling, assessment, fallbacks };
}

function describePooling({ analyses: [pool] }: Pooling): string {
  if (!pool) return "Fewer than two trials give figures that can be pooled";
  return `Pooled ${countOf(pool.held.trials, "trial")} on ${pool.outcome}${pool.role === "exploratory" ? " (exploratory)" : ""}`;
}
