import { appraiseRecord, isPreclinical } from "../appraisal/appraise.js";
import type { Evidence } from "../domain/evidence.js";
import type { JudgeAssessment, JudgeHandler, JudgeOptions } from "../domain/judge.js";
import type { Model } from "../domain/model.js";
import { isWebPage } from "../domain/web-page.js";
import { createModels, type ModelConfig } from "../models/create-model.js";
import { firstAnswer } from "../models/first-answer.js";
import { rememberRefusal } from "../models/remember-refusal.js";
import { readQuestion } from "../planning/read-question.js";
import { type AssessmentReply, buildJudgeRequest } from "../prompts/judge.js";
import { BuiltinJudgeHandler } from "./builtin/builtin-judge.js";
import { asksAboutPeople } from "./builtin/read-study.js";

type Verdict = Omit<JudgeAssessment, "judge">;

const MAX_NEXT_QUERIES = 3;
const MAX_QUERY_LENGTH = 200;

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
        const built = buildJudgeRequest(
          { question, kind: understanding.kind, evidence, importantEffect: options.importantEffect },
          promptTokens,
        );
        shown = built.shown;
        return built.request;
      },
      options,
    );
    if (!output || model === undefined) {
      return { ...(await this.#builtin.assess(question, evidence, options)), fallbacks };
    }
    const verdict = toVerdict(output);
    const unfounded = asksAboutPeople({ ...understanding, text: question }) && !shown.some(mayReportOnPeople);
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

function mayReportOnPeople(evidence: Evidence): boolean {
  if (isWebPage(evidence)) return false;
  if (evidence.registration) return evidence.registration.hasResults;
  const appraisal = appraiseRecord(evidence);
  return !isPreclinical(appraisal) && appraisal.design !== "protocol";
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
