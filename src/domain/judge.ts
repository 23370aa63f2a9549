import { z } from "zod";
import type { Understanding } from "./concepts.js";
import type { Evidence } from "./evidence.js";
import type { TokenUsage } from "./model.js";

/** "uncertain": the studies conflict or are too weak. "insufficient": none addresses it. null: an open question. */
export const AnswerSchema = z
  .enum(["yes", "no", "higher", "lower", "no-difference", "uncertain", "insufficient"])
  .nullable();
export type Answer = z.infer<typeof AnswerSchema>;

const ScoreSchema = z.number().min(0).max(10);

export const JudgeAssessmentSchema = z.object({
  answer: AnswerSchema,
  sufficient: z.boolean(),
  confidence: z.number().min(0).max(1),
  recommendation: z.enum(["continue", "synthesize"]),
  nextSearchQueries: z.array(z.string()).describe("Plain keywords, in no source's syntax"),
  reasoning: z.string(),
  details: z.object({
    mechanismScore: ScoreSchema,
    mechanismReasoning: z.string(),
    clinicalEvidenceScore: ScoreSchema,
    clinicalReasoning: z.string(),
    drugCandidates: z.array(z.string()),
    keyFindings: z.array(z.string()),
  }),
  judge: z.string().describe('Who really judged: "builtin", or the name of a model'),
  fallbacks: z.array(z.object({ from: z.string(), reason: z.string() })).optional(),
});
export type JudgeAssessment = z.infer<typeof JudgeAssessmentSchema>;

export type JudgeOptions = {
  signal?: AbortSignal;
  /** How the run read the question. Without it a judge reads the question itself. */
  understanding?: Understanding;
  /** The smallest relative change in events that matters, such as 0.2 for a fifth. */
  importantEffect?: number;
  /** Called for each model call that the judge makes. */
  onUsage?: (usage: TokenUsage) => void;
};

export interface JudgeHandler {
  /** Never throws. `evidence` comes best first. */
  assess(question: string, evidence: readonly Evidence[], options?: JudgeOptions): Promise<JudgeAssessment>;
}
