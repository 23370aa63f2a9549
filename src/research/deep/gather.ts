import type { Understanding } from "../../domain/concepts.js";
import type { DeepRun, SubQuestion } from "../../domain/deep.js";
import type { Run, StopReason } from "../../domain/run.js";
import { rankEvidence } from "../../judges/builtin/rank.js";
import { classNamed, membersInTitles } from "../../planning/drug-classes.js";
import { memberQuestions, planSubQuestions } from "../../planning/sub-questions.js";
import type { OnPapers } from "../check-trials.js";
import { completeFindings } from "../complete-findings.js";
import type { RunContext } from "../context.js";
import { heardNothing, type Keep } from "../mode.js";
import { readFurther } from "../read-further.js";
import { searchBesideTrials } from "../search-beside-trials.js";
import { type Findings, NO_FINDINGS, searchAndJudge } from "../search-loop.js";
import { isWanted } from "../search-round.js";
import { combineResults } from "../search-sources.js";
import { together } from "../together.js";
import { type Branch, openBranches, searchBranches } from "./branches.js";

const MOST_MEMBERS = 10;
/** The main question's loop leaves this share of the tokens for the sections. */
const SECTIONS_SHARE = 0.3;

/**
 * Only the main question's branch calls a model, so that what a prompt may hold never depends on which branch is
 * quicker. Results are merged in the planned order.
 */
export async function gatherDeeply(understanding: Understanding, context: RunContext, keep: Keep): Promise<StopReason> {
  const { request, models, journal, budget, signal } = context;
  const { question } = request;
  const [subject = ""] = understanding.intervention;
  const plan = await planSubQuestions(question, understanding, models, { signal });
  const listed = classNamed(subject)?.members ?? [];
  const branches: Branch[] = [];
  const open = (subQuestions: SubQuestion[]): Branch[] => {
    const opened = openBranches(subQuestions, understanding, branches, context);
    branches.push(...opened);
    return opened;
  };
  const first = open([...plan.subQuestions, ...memberQuestions(question, understanding, listed)]);

  let main = NO_FINDINGS;
  const soFar = (): Findings => {
    const all = combineResults([main, ...branches.map(({ results }) => results)]);
    return { ...main, ...all, evidence: all.evidence.filter((record) => isWanted(record, request)) };
  };
  const keepPlan = (changes: Partial<Run>): Promise<void> => {
    const own: DeepRun = { subQuestions: branches.map(({ subQuestion }) => subQuestion) };
    return keep({ ...changes, ...own });
  };
  await keepPlan({
    warnings: plan.fallbacks.map(({ from, reason }) => `${from} could not be used to plan sub-questions. ${reason}`),
  });
  // Warnings wait for the end: told as they come, their order would depend on the sources' speed.
  const keepSoFar = (): Promise<void> => keepPlan({ ...soFar(), warnings: [] });

  async function search(): Promise<StopReason> {
    const tokensLeft = (): number => budget.tokensLeft() - SECTIONS_SHARE * request.maxTokens;
    const [stopReason] = await together(
      searchAndJudge(
        understanding,
        { ...context, journal: journal.branch("main"), budget: { ...budget, tokensLeft } },
        (latest) => {
          main = latest;
          return keepSoFar();
        },
        first.flatMap(({ ladders }) => ladders),
      ),
      searchBranches(first, context, keepSoFar),
    );
    const met = membersInTitles(subject, soFar().evidence).filter((member) => !listed.includes(member));
    const unlisted = memberQuestions(question, understanding, met.slice(0, MOST_MEMBERS - listed.length));
    await searchBranches(open(unlisted), context, keepSoFar);
    return stopReason;
  }

  async function searchAndRead(onFirstPapers: OnPapers): Promise<{ stopReason: StopReason; findings: Findings }> {
    const stopReason = await search();
    const found = soFar();
    if (heardNothing(found)) return { stopReason, findings: found };
    onFirstPapers(found.evidence);
    const evidence = rankEvidence(
      request,
      understanding,
      found.evidence,
      await context.orderByRelevance(found.evidence),
    );
    const read = await readFurther({ ...found, evidence }, understanding, context);
    const isUnjudged = read.assessment === main.assessment && evidence.length > main.evidence.length;
    const options = { understanding, importantEffect: request.importantEffect, signal };
    const assessment = isUnjudged ? await context.judge.assess(question, read.evidence, options) : read.assessment;
    signal?.throwIfAborted();
    const findings = { ...read, assessment };
    await keepPlan(findings);
    // The sub-questions' searches were answered, though the main question's were not.
    return { stopReason: stopReason === "sources-unavailable" ? "no-new-evidence" : stopReason, findings };
  }

  const { found, trials, lookedUp } = await searchBesideTrials(searchAndRead, understanding, context);
  const { stopReason, findings } = found;
  await keepPlan(
    heardNothing(findings) ? findings : await completeFindings(findings, trials, understanding, context, lookedUp),
  );
  return stopReason;
}
