import { z } from "zod";
import { ConfigurationError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import { type JudgeAssessment, JudgeAssessmentSchema, type JudgeHandler } from "../domain/judge.js";

export type ScriptedAssessment = Partial<Omit<JudgeAssessment, "details">> & {
  details?: Partial<JudgeAssessment["details"]>;
};

const NOT_READ = "Scripted by the mock judge, which reads no evidence.";

/**
 * A judge for tests. It gives the scripted assessments in order and repeats the last. With no script it says
 * "uncertain" and stops, or "insufficient" if there is no evidence.
 */
export class MockJudgeHandler implements JudgeHandler {
  readonly calls: { question: string; evidence: Evidence[] }[] = [];
  readonly #script: JudgeAssessment[];

  /** Throws `ConfigurationError` for a step that is no valid assessment, so that `assess` never has to. */
  constructor(script: ScriptedAssessment | readonly ScriptedAssessment[] = []) {
    this.#script = [script].flat().map(complete);
  }

  async assess(question: string, evidence: readonly Evidence[]): Promise<JudgeAssessment> {
    const scripted = this.#script[this.calls.length] ?? this.#script.at(-1);
    this.calls.push({ question, evidence: [...evidence] });
    return structuredClone(scripted) ?? complete(evidence.length > 0 ? {} : { answer: "insufficient" });
  }
}

function complete(step: ScriptedAssessment): JudgeAssessment {
  const sufficient = step.sufficient ?? (step.answer !== "insufficient" && step.recommendation !== "continue");
  const { data, error } = JudgeAssessmentSchema.safeParse({
    answer: "uncertain",
    confidence: 0.5,
    recommendation: sufficient ? "synthesize" : "continue",
    nextSearchQueries: [],
    reasoning: NOT_READ,
    judge: "mock",
    ...step,
    sufficient,
    details: {
      mechanismScore: 0,
      mechanismReasoning: NOT_READ,
      clinicalEvidenceScore: 0,
      clinicalReasoning: NOT_READ,
      drugCandidates: [],
      keyFindings: [],
      ...step.details,
    },
  });
  if (error) throw new ConfigurationError(`The mock judge's script is not valid:\n${z.prettifyError(error)}`);
  return data;
}
