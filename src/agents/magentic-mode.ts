import { analyseWithCode } from "../analysis/model-analysis.js";
import { inputTable } from "../analysis/pool/input-table.js";
import type { Report } from "../domain/report.js";
import type { Run, StopReason } from "../domain/run.js";
import { openingSearches } from "../planning/plan-searches.js";
import { checkTrials } from "../research/check-trials.js";
import { completeFindings } from "../research/complete-findings.js";
import type { RunContext } from "../research/context.js";
import { heardNothing, type Mode } from "../research/mode.js";
import { readFurther } from "../research/read-further.js";
import { hasFailed, toLadders } from "../research/search-round.js";
import { together } from "../research/together.js";
import { writeReport } from "../research/write-report.js";
import { countOf } from "../text/phrases.js";
import { type Agent, checkAgents, type TeamAgent } from "./agent.js";
import { createAnalysisAgent } from "./analyst.js";
import { checkHypothesis } from "./check-hypothesis.js";
import { search } from "./gather.js";
import { createHypothesisAgent } from "./hypothesiser.js";
import { assess, createJudgeAgent } from "./judge.js";
import { manage } from "./manager.js";
import { createReportAgent } from "./reporter.js";
import { createSearchAgent } from "./searcher.js";
import { currentTeam, TeamState, withTeam } from "./state.js";

export const builtinAgents = (): TeamAgent[] => [
  createSearchAgent(),
  createHypothesisAgent(),
  createJudgeAgent(),
  createAnalysisAgent(),
  createReportAgent(),
];

/** A manager and its team. One of `own` that has a built-in agent's name takes its place. */
export function magenticMode(own: readonly Agent[] = []): Mode {
  checkAgents(own);
  const agents = [...new Map([...builtinAgents(), ...own].map((agent) => [agent.name.toLowerCase(), agent])).values()];
  return {
    gather: (understanding, context, keep) =>
      withTeam(new TeamState(understanding, context, keep), () => gather(agents)),
    async write(run, understanding, context) {
      const { report, warnings, ...written } = await writeReport(run, understanding, context);
      const further = await repeatAnalysis(run, report, context);
      const checked = (run.team?.hypotheses ?? []).map((hypothesis) => checkHypothesis(hypothesis, run.evidence));
      return {
        ...written,
        warnings: [...warnings, ...further.warnings],
        report: {
          ...report,
          writtenAnalysis: further.analysis,
          hypotheses: checked.flatMap((hypothesis) => ("reason" in hypothesis ? [] : [hypothesis])),
          limits: [...report.limits, describeWork(run)],
        },
      };
    },
  };
}

async function gather(agents: readonly Agent[]): Promise<StopReason> {
  const team = currentTeam();
  const { understanding, context } = team;
  const question = { ...understanding, text: context.request.question };
  const [stopReason, trials] = await together(
    research(agents),
    checkTrials(question, { ...context, journal: context.journal.branch("trials") }),
  );
  if (heardNothing(team.findings)) return stopReason;
  const { assessment } = team.findings;
  team.findings = await readFurther(team.findings, understanding, context);
  if (team.findings.assessment !== assessment) team.markJudged();
  await team.save();
  await assess();
  await team.keep(await completeFindings(team.findings, trials, understanding, context));
  return stopReason;
}

/** The planned searches come first, so that reviews and trials are sought whatever the models go on to do. */
async function research(agents: readonly Agent[]): Promise<StopReason> {
  const team = currentTeam();
  const { tools, request, budget } = team.context;
  const startedLate = await budget.isOutOfTime("plan");
  const ladders = toLadders(openingSearches(team.understanding), tools, request);
  const { searches } = await search(ladders, { withIncluded: true });
  if (heardNothing(team.findings)) return startedLate ? "budget" : "sources-unavailable";
  const answering = new Set(searches.filter(({ error }) => !error).map(({ source }) => source));
  const retries = ladders.filter(
    (ladder) => hasFailed(ladder, searches) && ladder.some(({ tool }) => answering.has(tool.name)),
  );
  if (retries.length > 0) await search(retries, { isRetry: true });
  return manage(agents);
}

/** The analyst's analysis, on the trials as they finally stand. If they are the same, the journal has it already. */
async function repeatAnalysis(
  { team, evidence }: Run,
  { analyses: [pool], writtenAnalysis, understanding }: Report,
  { models, sandbox, signal }: RunContext,
): ReturnType<typeof analyseWithCode> {
  const task = team?.analysisTask;
  if (writtenAnalysis || !task || !pool || !sandbox || models.length === 0)
    return { analysis: writtenAnalysis, warnings: [] };
  return analyseWithCode({ task, table: inputTable(pool, evidence, understanding.intervention) }, models, sandbox, {
    signal,
  });
}

function describeWork({ team }: Run): string {
  const replans = team?.resets ? `, and planned afresh ${countOf(team.resets, "time")}` : "";
  return `A team of agents worked for ${countOf(team?.rounds.length ?? 0, "round")}${replans}.`;
}
