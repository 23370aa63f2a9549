import type { Understanding } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import type { Run } from "../domain/run.js";
import { mergeDuplicates } from "../evidence/merge.js";
import { rankEvidence } from "../judges/builtin/rank.js";
import { checkRetractions, type LookedUp } from "./check-retractions.js";
import type { TrialFindings } from "./check-trials.js";
import type { RunContext } from "./context.js";
import { followMerges, readOwnTrialReports } from "./read-full-texts.js";
import type { Findings } from "./search-loop.js";

export type CompleteFindings = Findings & Pick<Run, "retractionCheck" | "trialCheck" | "fullTexts">;

/** What a judge's answer depends on. A registration without results gives it nothing to weigh. */
const standing = (evidence: readonly Evidence[]): string =>
  evidence
    .filter(({ retracted, registration }) => !retracted && (!registration || registration.results))
    .map(({ id }) => id)
    .sort()
    .join();

/**
 * What every mode does once it stops searching: takes in what the look-up of trials found, checks for retractions,
 * and judges again if either changed the evidence.
 */
export async function completeFindings(
  found: Findings & Pick<Run, "fullTexts">,
  trials: TrialFindings,
  understanding: Understanding,
  context: RunContext,
  lookedUp?: LookedUp,
): Promise<CompleteFindings> {
  const { request, notices, earlier, judge, signal, emit } = context;
  // The look-up's copy of a registration is the fuller one.
  const replaced = new Set(trials.evidence.filter(({ registration }) => registration).map(({ id }) => id));
  const merged = mergeDuplicates([...found.evidence.filter(({ id }) => !replaced.has(id)), ...trials.evidence]);
  const asked = { ...understanding, text: request.question };
  const today = {
    ...found,
    evidence: merged,
    trialCheck: trials.check,
    warnings: [...found.warnings, ...trials.warnings],
    fullTexts: followMerges(found.fullTexts, found.evidence, merged),
  };
  const gathered = (await earlier?.carryOver(today, asked, context)) ?? today;
  if (notices) emit({ type: "analyzing" }, "Checking for retractions");
  const checked = notices && (await checkRetractions(gathered.evidence, notices, context, lookedUp));
  const all = checked?.evidence ?? gathered.evidence;
  const { fullTexts, warnings } = await readOwnTrialReports(all, asked, context);

  const isChanged = standing(all) !== standing(found.evidence);
  const evidence =
    isChanged || trials.evidence.length > 0
      ? rankEvidence(request, understanding, all, await context.orderByRelevance(all))
      : all;
  const { question, importantEffect } = request;
  // An update may have changed a record's text. If it has not, the journal has the judgement already.
  const assessment =
    isChanged || earlier
      ? await judge.assess(question, evidence, { understanding, importantEffect, signal })
      : found.assessment;
  signal?.throwIfAborted();
  return {
    evidence,
    assessment,
    searches: found.searches,
    warnings: [...gathered.warnings, ...(checked?.warnings ?? []), ...warnings],
    trialCheck: gathered.trialCheck,
    retractionCheck: checked?.check,
    fullTexts: { ...fullTexts, ...gathered.fullTexts },
  };
}
