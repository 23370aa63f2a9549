import type { Understanding } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import type { JudgeAssessment } from "../domain/judge.js";
import type { StopReason } from "../domain/run.js";
import type { SearchRecord } from "../domain/search.js";
import { followUpSearches, openingSearches } from "../planning/plan-searches.js";
import { countOf } from "../text/phrases.js";
import type { RunContext } from "./context.js";
import { gatherRound, mergeAndRank } from "./gather-round.js";
import { hasFailed, type Ladder, toLadders } from "./search-round.js";
import type { SearchResults } from "./search-sources.js";

/** `evidence` is best first. */
export type Findings = SearchResults & { assessment: JudgeAssessment | null };

export const NO_FINDINGS: Findings = { evidence: [], searches: [], warnings: [], assessment: null };

/**
 * Searches and judges until the evidence is enough, for or against, nothing new turns up, or the budget is spent.
 * `keep` is given the findings after every search and judgement, so that an interruption loses none.
 * `elsewhere` are searches that another branch of the run makes, and which no follow-up repeats.
 */
export async function searchAndJudge(
  understanding: Understanding,
  context: RunContext,
  keep: (findings: Findings) => Promise<void>,
  elsewhere: readonly Ladder[] = [],
): Promise<StopReason> {
  const { request, tools, judge, budget, signal, emit } = context;
  let findings = NO_FINDINGS;
  let ladders = toLadders(openingSearches(understanding), tools, request);
  const planned = [...ladders, ...elsewhere];
  let excluded: Evidence[] = [];
  const startedLate = await budget.isOutOfTime("plan");

  for (let round = 1; ; round++) {
    const [before, tokensBefore] = [findings, budget.tokensLeft()];
    const inRound = { ...context, journal: context.journal.branch(`round-${round}`) };
    await gatherRound({ round, ladders, withIncluded: round === 1 }, inRound, async (found) => {
      const taken = await mergeAndRank({ known: before, excluded }, found, understanding, inRound);
      excluded = taken.excluded;
      findings = { ...before, ...taken.merged };
      await keep(findings);
      const evidenceCount = findings.evidence.length;
      return { added: Math.max(0, evidenceCount - before.evidence.length), evidenceCount };
    });
    const searches = findings.searches.slice(before.searches.length);
    if (findings.searches.length > 0 && findings.searches.every(({ error }) => error)) {
      return startedLate ? "budget" : "sources-unavailable";
    }

    const foundMore = findings.evidence.length > before.evidence.length;
    if (!findings.assessment || foundMore) {
      const evidence = context.earlier?.fillGaps(findings) ?? findings.evidence;
      emit({ type: "judging", round }, `Judging ${countOf(evidence.length, "record")}`);
      const assessment = await judge.assess(request.question, evidence, {
        understanding,
        importantEffect: request.importantEffect,
        signal,
      });
      signal?.throwIfAborted();
      findings = { ...findings, assessment };
      await keep(findings);
      emit({ type: "judge_complete", round, assessment }, describe(assessment));
    }

    if (findings.assessment?.sufficient && soughtReviewsAndTrials(findings.searches)) return "sufficient";
    if (await budget.isOutOfTime(`round ${round}`)) return "budget";
    if (round > 1 && !foundMore) return "no-new-evidence";
    if (round >= request.maxRounds) return "max-rounds";
    // Another round, the draft and its repair each cost up to what this round did.
    if (budget.tokensLeft() < 2 * (tokensBefore - budget.tokensLeft())) return "budget";

    const answering = tools.filter(({ name }) =>
      findings.searches.some(({ source, error }) => source === name && !error),
    );
    const retries = ladders.filter(
      (ladder) => hasFailed(ladder, searches) && ladder.some(({ tool }) => answering.includes(tool)),
    );
    const plans = followUpSearches(understanding, findings.assessment?.nextSearchQueries ?? []);
    const followUps = toLadders(plans, answering, request, planned);
    planned.push(...followUps);
    ladders = [...retries, ...followUps];
    if (ladders.length === 0) return "no-new-evidence";
    emit({ type: "looping", round }, "Searching again for what is missing");
  }
}

/** True once a search for reviews and one for trials have both been answered, if only with nothing. */
function soughtReviewsAndTrials(searches: readonly SearchRecord[]): boolean {
  return ["reviews", "trials"].every((wanted) => searches.some(({ purpose, error }) => purpose === wanted && !error));
}

function describe({ answer, sufficient }: JudgeAssessment): string {
  const enough = sufficient ? "enough evidence" : "not enough evidence yet";
  return answer ? `So far: ${answer}; ${enough}` : `So far: ${enough}`;
}
