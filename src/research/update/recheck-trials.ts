import { type Evidence, linkTo } from "../../domain/evidence.js";
import type { CheckedTrial, TrialCheck } from "../../domain/trial-check.js";
import type { Question } from "../../judges/builtin/question.js";
import { isTrial, type Trial } from "../../trials/own-report.js";
import { subjectOf } from "../../trials/subject.js";
import { lookForPapers, MAX_POSTED } from "../check-trials.js";
import type { RunContext } from "../context.js";
import type { Previous } from "./previous-version.js";
import { fetchAgain } from "./recheck-papers.js";

type Rechecked = { evidence: Evidence[]; check?: TrialCheck; warnings: string[] };

/** Fetches the earlier version's trials that today's listing lacks, and looks for their papers again. */
export async function recheckTrials(
  previous: Previous,
  today: TrialCheck | undefined,
  question: Question,
  context: RunContext,
): Promise<Rechecked> {
  const before = previous.trialCheck;
  if (!before) return { evidence: [], check: today, warnings: [] };
  const listed = new Set(today?.trials.map(({ nctId }) => nctId));
  const registered = new Map(previous.evidence.filter(isTrial).map((trial) => [trial.citation.nctId, trial]));
  const missing = before.trials.flatMap(({ nctId }) => (listed.has(nctId) ? [] : (registered.get(nctId) ?? [])));
  const isListed = today !== undefined && today.listing !== "failed";
  const fresh = isListed ? await refetch(missing, context) : [];
  const trials = missing.map((old) => fresh.find(({ citation }) => citation.nctId === old.citation.nctId) ?? old);
  const found = await lookForPapers(trials, subjectOf(question), context);
  // Unread, the registry stands as it last did: no trial falls overdue for want of an answer.
  const { at, listing } = isListed || (today && before.listing === "failed") ? today : before;
  return {
    evidence: [...fresh, ...found.papers],
    check: {
      at,
      listing,
      trials: [...(today?.trials ?? []), ...found.checked],
      searches: [...(today?.searches ?? []), ...found.searches],
    },
    warnings: found.warnings,
  };
}

async function refetch(trials: readonly Trial[], context: RunContext): Promise<Trial[]> {
  const registry = context.tools.find(({ name }) => name === "clinicaltrials");
  const found: Evidence[] = [];
  for (let start = 0; registry?.fetchWithResults && start < trials.length; start += MAX_POSTED) {
    const ids = trials.slice(start, start + MAX_POSTED).map(({ citation }) => citation.nctId);
    found.push(...(await fetchAgain(registry, ids, (options) => registry.fetchWithResults?.(ids, options), context)));
  }
  return found.filter(isTrial);
}

/** Adds the papers known before. A look-up that failed today does not clear a trial that was overdue. */
export function withEarlierFindings(
  check: TrialCheck,
  { trialCheck, report }: Previous,
  successors: ReadonlyMap<string, Evidence>,
): TrialCheck {
  const complete = ({ nctId, papers, searched }: CheckedTrial): CheckedTrial => {
    const earlier = (trialCheck?.trials.find((trial) => trial.nctId === nctId)?.papers ?? []).map((paper) => {
      const now = successors.get(paper.evidenceId);
      return now ? { ...paper, evidenceId: now.id, url: linkTo(now), retracted: now.retracted } : paper;
    });
    const lost = earlier.filter(
      ({ evidenceId, url }) => !papers.some((paper) => paper.evidenceId === evidenceId || (url && paper.url === url)),
    );
    const wasOverdue = report.trials.some((row) => row.nctId === nctId && row.results === "none-found");
    return { nctId, papers: [...papers, ...lost], searched: searched || wasOverdue };
  };
  return { ...check, trials: check.trials.map(complete) };
}
