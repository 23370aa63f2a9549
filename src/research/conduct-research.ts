import type { Understanding } from "../domain/concepts.js";
import type { EmbeddingService } from "../domain/embeddings.js";
import { messageOf, RunHandedBack } from "../domain/errors.js";
import type { JudgeHandler } from "../domain/judge.js";
import type { Model } from "../domain/model.js";
import type { NoticeSource } from "../domain/notices.js";
import type { ResearchRequest } from "../domain/request.js";
import type { Run, StopReason } from "../domain/run.js";
import type { Sandbox } from "../domain/sandbox.js";
import type { SearchTool } from "../domain/search.js";
import { redact } from "../io/secrets.js";
import { createJudgeHandler } from "../judges/create-judge.js";
import { planWithModel } from "../planning/model-planner.js";
import { readQuestion } from "../planning/read-question.js";
import { STOP_REASONS } from "../report/wording.js";
import type { RunHooks } from "../runs/drive-run.js";
import { openJournal } from "../runs/journal.js";
import type { JournalEntry } from "../runs/journal-entry.js";
import { newRun, startedAfresh } from "../runs/new-run.js";
import type { RunWriter } from "../runs/run-store.js";
import { lastEventOf, stoppedBy } from "../runs/stopping.js";
import { accountForRecords } from "./account-for-records.js";
import { startBudget } from "./budget.js";
import type { RunContext } from "./context.js";
import { describeFallbacks, type Handover } from "./fallbacks.js";
import { heardNothing, type Mode } from "./mode.js";
import { recordedJudge, recordedModel } from "./recorded-models.js";
import { recordedSandbox } from "./recorded-sandbox.js";
import { withRecordedWordings } from "./recorded-wordings.js";
import { recordedRelevance } from "./relevance.js";
import { simpleMode } from "./simple-mode.js";

const NO_TIME_TO_SEARCH = "Time ran out before any source was searched. Allow more with --max-minutes.";

export type ResearchDeps = {
  tools: readonly SearchTool[];
  store: Pick<RunWriter, "save" | "appendToJournal">;
  /** Tried in order, for planning, judging and drafting. With none, rules and the built-in judge do it all. */
  models: readonly Model[];
  /** Takes the place of the judge that would be made from `models`. */
  judge?: JudgeHandler;
  /** Without it, what is found is ranked by keywords. */
  embeddings?: EmbeddingService;
  /** Where retractions are looked up. Absent in an offline run. */
  notices?: NoticeSource;
  /** Runs a model's code. */
  sandbox?: Sandbox;
  /** The run as it is stored. It is computed again from its start. Default: a new one. */
  queued?: Run;
  /** What the run has done already, which is not done again. */
  earlier?: readonly JournalEntry[];
  /** Default: simple. */
  mode?: Mode;
  secrets?: readonly string[];
};

/**
 * Answers a question, saving the run as it goes. An interrupted run and one that reached no source both resolve,
 * with their status; only a fault of the program or its storage rejects.
 */
export async function conductResearch(
  request: ResearchRequest,
  { store, secrets, earlier, mode = simpleMode, ...deps }: ResearchDeps,
  { signal, onEvent }: RunHooks = {},
): Promise<Run> {
  let run: Run = { ...(deps.queued ? startedAfresh(deps.queued) : newRun(request)), status: "running" };
  const told = new Set(run.warnings);
  const handovers: Handover[] = [];
  const journal = openJournal({ earlier, save: (entry) => store.appendToJournal(run.id, entry), signal, secrets });
  const { tools, recordWordings } = withRecordedWordings(deps.tools, journal);
  const budget = startBudget(request, journal, signal);
  const models = deps.models.map((model) => recordedModel(model, journal, budget));
  const judge = deps.judge ? recordedJudge(deps.judge, journal, budget) : createJudgeHandler({ models });
  const emit: RunContext["emit"] = (progress, message) => onEvent?.({ ...progress, runId: run.id, message });

  async function update({ warnings = [], ...changes }: Partial<Run>): Promise<void> {
    for (const warning of warnings) told.add(warning);
    const said = [...describeFallbacks(handovers), ...told].map((warning) => redact(warning, secrets));
    run = { ...run, ...changes, warnings: said, usage: journal.usage() };
    await store.save(run);
  }

  function keep(changes: Partial<Run>): Promise<void> {
    const { assessment } = changes;
    if (assessment) handovers.push({ step: "judge", fallbacks: assessment.fallbacks, doneBy: assessment.judge });
    return update(changes);
  }

  const context: RunContext = {
    request,
    tools,
    notices: deps.notices,
    earlyNotices: run.setup?.earlyNotices,
    sandbox: deps.sandbox && recordedSandbox(deps.sandbox, journal, budget),
    models,
    judge,
    journal,
    budget,
    orderByRelevance: recordedRelevance(request.question, {
      journal,
      budget,
      signal,
      embeddings: deps.embeddings,
      onWarning: (message) => void told.add(message),
    }),
    signal,
    emit,
  };

  async function writeReport(understanding: Understanding, stopReason: StopReason): Promise<void> {
    const writers = stopReason === "interrupted" ? [] : models;
    const { fallbacks, ...written } = await mode.write({ ...run, stopReason }, understanding, {
      ...context,
      models: writers,
    });
    // A draft that the user cut short is no fault of the model.
    if (stopReason !== "interrupted") signal?.throwIfAborted();
    handovers.push({ step: "draft", fallbacks, doneBy: written.report.writer });
    await update({ ...written, fetched: accountForRecords(run, journal) });
  }

  let understanding = readQuestion(request.question);
  try {
    await update({ warnings: unusedQuery(request, tools) });
    emit({ type: "started" }, "Reading the question");
    // A disease's name is no question to be read.
    const planners = request.mode === "repurpose" ? [] : models;
    const plan = await planWithModel(request.question, understanding, planners, { signal });
    understanding = plan.understanding;
    handovers.push({ step: "plan", fallbacks: plan.fallbacks, doneBy: understanding.planner });

    const stopReason = await mode.gather(understanding, context, keep);
    if (heardNothing(run)) {
      await update({ status: "failed", stopReason, warnings: stopReason === "budget" ? [NO_TIME_TO_SEARCH] : [] });
      emit({ type: "error" }, STOP_REASONS[stopReason]);
      return run;
    }
    await writeReport(understanding, stopReason);
    await recordWordings();
    await update({ status: "complete", stopReason });
    emit({ type: "complete", stopReason }, STOP_REASONS[stopReason]);
  } catch (error) {
    if (signal?.reason instanceof RunHandedBack) throw signal.reason;
    if (!signal?.aborted) {
      const message = redact(messageOf(error), secrets);
      // If storage is what failed, the first error is the one to report.
      await update({ status: "failed", stopReason: "error", warnings: [message] }).catch(() => {});
      emit({ type: "error" }, message);
      throw error;
    }
    if (run.evidence.length > 0) await writeReport(understanding, "interrupted");
    await update(stoppedBy(signal));
    onEvent?.(lastEventOf(run));
  } finally {
    budget.close();
  }
  return run;
}

function unusedQuery({ query }: ResearchRequest, tools: readonly SearchTool[]): string[] {
  const unused = query && !tools.some(({ name }) => name === "pubmed");
  return unused ? ["Your PubMed query was not run, because pubmed is not among the sources."] : [];
}
