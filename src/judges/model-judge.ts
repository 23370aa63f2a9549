import { appraiseRecord } from "../appraisal/appraise.js";
import type { Understanding } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import type { JudgeAssessment, JudgeHandler, JudgeOptions } from "../domain/judge.js";
import type { Model } from "../domain/model.js";
import { createModels, type ModelConfig } from "../models/create-model.js";
import { firstAnswer } from "../models/first-answer.js";
import { rememberRefusal } from "../models/remember-refusal.js";
import { readQuestion } from "../planning/read-question.js";
import { type AssessmentReply, buildJudgeRequest } from "../prompts/judge.js";
import { BuiltinJudgeHandler } from "./builtin/builtin-judge.js";

type Verdict = Omit<JudgeAssessment, "judge">;

const MAX_NEXT_QUERIES = 3;
const MAX_QUERY_LENGTH = 200;
const ASKS_ABOUT_LABORATORY =
  /\b(?:animals?|mice|mouse|murine|rats?|rodents?|dogs?|cats?|pigs?|vitro|cell lines?|pre-?clinical)\b/i;

/** Asks each model in turn, then the built-in judge. A model that refused its key is not called again. */
export class ModelJudgeHandler implements JudgeHandler {
  readonly #models: readonly Model[];
  readonly #builtin = new BuiltinJudgeHandler();

  /** Throws `ConfigurationError` if a provider lacks a setting. */
  constructor(config: { models: readonly Model[] } | ModelConfig) {
    this.#models = ("provider" in config ? createModels(config) : config.models).map(rememberRefusal);
  }

  async assess(question: string, evidence: readonly Evidence[], options: JudgeOptions = {}): Promise<JudgeAssessment> {
    if (evidence.every(({ retracted }) => retracted)) return this.#builtin.assess(question, evidence, options);
    const understanding = options.understanding ?? readQuestion(question);
    let shown: Evidence[] = [];
    const { output, model, fallbacks } = await firstAnswer(
      this.#models,
      ({ promptTokens }) => {
        const built = buildJudgeRequest({ question, kind: understanding.kind, evidence }, promptTokens);
        shown = built.shown;
        return built.request;
      },
      options,
    );
    if (!output || model === undefined) {
      return { ...(await this.#builtin.assess(question, evidence, options)), fallbacks };
    }
    const verdict = toVerdict(output);
    const unfounded = asksAboutPeople(question, understanding) && !shown.some(mayReportOnPeople);
    return { ...(unfounded ? withoutClinicalAnswer(verdict) : verdict), judge: model, fallbacks };
  }
}

function toVerdict({ details, ...reply }: AssessmentReply): Verdict {
  const clamp = (value: number, max: number): number => Math.min(Math.max(value, 0), max);
  const sufficient = reply.sufficient && reply.answer !== "insufficient";
  const queries = reply.nextSearchQueries.map((query) => query.trim());
  return {
    ...reply,
    sufficient,
    recommendation: sufficient ? "synthesize" : "continue",
    confidence: clamp(reply.confidence, 1),
    nextSearchQueries: [...new Set(queries)]
      .filter((query) => query && query.length <= MAX_QUERY_LENGTH)
      .slice(0, MAX_NEXT_QUERIES),
    details: {
      ...details,
      mechanismScore: clamp(details.mechanismScore, 10),
      clinicalEvidenceScore: clamp(details.clinicalEvidenceScore, 10),
    },
  };
}

function asksAboutPeople(question: string, { kind, asks }: Understanding): boolean {
  return kind !== "open" && asks !== "other" && !ASKS_ABOUT_LABORATORY.test(question);
}

function mayReportOnPeople(evidence: Evidence): boolean {
  if (evidence.registration) return evidence.registration.hasResults;
  return !["animal", "in-vitro", "protocol"].includes(appraiseRecord(evidence).design);
}

// The prompt says this too, but a weak model answers "yes" from a mouse study all the same.
function withoutClinicalAnswer(verdict: Verdict): Verdict {
  const reasoning = "None of the records read reports results in people.";
  return {
    ...verdict,
    answer: "insufficient",
    sufficient: false,
    confidence: 0,
    recommendation: "continue",
    reasoning,
    details: { ...verdict.details, clinicalEvidenceScore: 0, clinicalReasoning: reasoning },
  };
}
