import type { Evidence } from "../domain/evidence.js";
import type { Figures } from "../domain/figures.js";
import type { Model, ModelCallOptions } from "../domain/model.js";
import type { Question } from "../judges/builtin/question.js";
import { type Fallback, firstAnswer } from "../models/first-answer.js";
import { buildFiguresRequest } from "../prompts/figures.js";
import { checkProposal } from "./extract/check-proposal.js";
import { prepare, toFigures } from "./extract-figures.js";

export type ProposedFigures = {
  /** At most one for each record. */
  figures: Figures[];
  rejected: { evidenceId: string; reason: string }[];
  fallbacks: Fallback[];
};

/**
 * Has a model point to the figures of one or several papers, in one call, and keeps those that code can confirm.
 * Never throws. Registrations are left to the rules, since their results are data already.
 */
export async function proposeFigures(
  records: Evidence | readonly Evidence[],
  question: Question,
  models: readonly Model[],
  options: ModelCallOptions = {},
): Promise<ProposedFigures> {
  const papers = [records].flat().filter(({ retracted, registration }) => !retracted && !registration);
  const canAsk = papers.length > 0 && question.intervention.length > 0 && question.outcome.length > 0;
  const { output, fallbacks } = await firstAnswer(
    canAsk ? models : [],
    ({ promptTokens }) => buildFiguresRequest(question, papers, promptTokens).request,
    options,
  );
  const result: ProposedFigures = { figures: [], rejected: [], fallbacks };
  for (const record of papers) {
    const [proposal, ...others] = output?.studies.filter(({ evidenceId }) => evidenceId === record.id) ?? [];
    if (!proposal) continue;
    const { document, readers } = prepare(record, question);
    const checked =
      others.length > 0
        ? { reason: "Several results were proposed for one study." }
        : checkProposal(proposal, document, readers);
    if ("reason" in checked) result.rejected.push({ evidenceId: record.id, reason: checked.reason });
    else result.figures.push({ ...toFigures(record, question, checked), origin: "model" });
  }
  return result;
}
