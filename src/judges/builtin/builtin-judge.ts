import { isPreclinical } from "../../appraisal/appraise.js";
import type { EmbeddingService } from "../../domain/embeddings.js";
import { InputError } from "../../domain/errors.js";
import type { Evidence } from "../../domain/evidence.js";
import type { JudgeAssessment, JudgeHandler, JudgeOptions } from "../../domain/judge.js";
import { ImportantEffectSchema } from "../../domain/request.js";
import { readQuestion } from "../../planning/read-question.js";
import { countOf } from "../../text/phrases.js";
import { withOutcomeAliases } from "./aliases.js";
import { describeVerdict } from "./describe.js";
import type { Question } from "./question.js";
import { totalWeight, type Weighing, weighEvidence } from "./weigh.js";

const KEY_FINDINGS = 5;

export type BuiltinJudgeOptions = {
  /** The smallest relative change in events that matters. Default: 0.2, a fifth. */
  importantEffect?: number;
  /** Proposes other names for the outcome. Nothing is downloaded, and the rules do without it if it fails. */
  embeddings?: EmbeddingService;
};

/** Judges by rules, with no model, key or network. */
export class BuiltinJudgeHandler implements JudgeHandler {
  readonly #importantEffect?: number;
  readonly #embeddings?: EmbeddingService;

  /** Throws an `InputError` for an effect that is not between 0 and 1. */
  constructor({ importantEffect, embeddings }: BuiltinJudgeOptions = {}) {
    const { data, error } = ImportantEffectSchema.optional().safeParse(importantEffect);
    if (error) throw new InputError(error.issues[0]?.message ?? error.message);
    this.#importantEffect = data;
    this.#embeddings = embeddings;
  }

  async assess(text: string, evidence: readonly Evidence[], options: JudgeOptions = {}): Promise<JudgeAssessment> {
    const importantEffect = options.importantEffect ?? this.#importantEffect;
    const asked = { ...(options.understanding ?? readQuestion(text)), text, importantEffect };
    const question = this.#embeddings ? await withOutcomeAliases(asked, evidence, this.#embeddings, options) : asked;
    return assessmentOf(weighEvidence(evidence, question), question);
  }
}

export function assessmentOf(weighing: Weighing, question: Question): JudgeAssessment {
  const { answer, sufficient, agreement, studies } = weighing;
  const counted = studies.filter(({ weight }) => weight > 0);
  const laboratory = studies.filter(
    ({ appraisal, excluded }) => isPreclinical(appraisal) && (!excluded || excluded === "preclinical"),
  );
  const amount = saturate(totalWeight(counted), 5);
  const reasoning = describeVerdict(weighing, question);
  return {
    answer,
    sufficient,
    confidence: round(agreement * amount * (answer === "uncertain" ? 0.5 : 0.95)),
    recommendation: sufficient ? "synthesize" : "continue",
    nextSearchQueries: sufficient ? [] : searchesForGaps(weighing, question),
    reasoning,
    details: {
      mechanismScore: Math.round(10 * saturate(laboratory.length, 3)),
      mechanismReasoning: `${countOf(laboratory.length, "study", "studies")} in animals or cells found.`,
      clinicalEvidenceScore: Math.round(10 * amount * agreement),
      clinicalReasoning: reasoning,
      drugCandidates:
        answer === "yes" && ["benefit", "decrease"].includes(question.asks) ? question.intervention.slice(0, 1) : [],
      keyFindings: counted.flatMap(({ quotes }) => quotes.slice(0, 1)).slice(0, KEY_FINDINGS),
    },
    judge: "builtin",
  };
}

/** From 0 towards 1, and a half at `half`. */
const saturate = (amount: number, half: number): number => amount / (amount + half);
const round = (share: number): number => Math.round(share * 100) / 100;

function searchesForGaps(
  { studies, doubt }: Weighing,
  { intervention, condition, outcome, comparator }: Question,
): string[] {
  const subject = [intervention[0], condition[0] ?? outcome[0]].filter(Boolean).join(" ");
  const has = (design: string): boolean =>
    studies.some(({ weight, appraisal }) => weight > 0 && appraisal.design === design);
  const gaps = [
    !has("rct") && (comparator[0] ?? "placebo"),
    (!has("systematic-review") || doubt === "conflicting") && "meta-analysis",
    doubt === "imprecise" && "multicenter trial",
    !has("rct") && !has("systematic-review") && "cohort",
    has("rct") && "randomized",
  ];
  return gaps.filter(Boolean).map((gap) => `${subject} ${gap}`);
}
