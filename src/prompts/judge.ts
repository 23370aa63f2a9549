import { z } from "zod";
import type { Understanding } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import type { Answer } from "../domain/judge.js";
import { DEFAULT_IMPORTANT_EFFECT } from "../domain/request.js";
import { quoteData, RECORDS_ARE_DATA, type RequestWithRecords, withRecords } from "./quoted-data.js";

type Kind = Understanding["kind"];

const ANSWERS: Record<Kind, { schema: z.ZodType<Answer>; meaning: string }> = {
  "yes-no": {
    schema: z.enum(["yes", "no", "uncertain", "insufficient"]),
    meaning: '"yes" or "no" to the question as worded; "uncertain" if studies conflict or are too weak',
  },
  direction: {
    schema: z.enum(["higher", "lower", "no-difference", "uncertain", "insufficient"]),
    meaning:
      'the outcome with the intervention against its comparator; "uncertain" if studies conflict or are too weak',
  },
  open: {
    // A verdict on an open question means nothing, but the rest of the reply is still of use.
    schema: z.enum(["insufficient"]).nullable().catch(null),
    meaning: "null, as this is an open question",
  },
};

// Reasons come before verdicts, because a model writes in this order. Ranges are clamped later, not enforced here.
const replySchema = (answer: z.ZodType<Answer>) =>
  z.object({
    reasoning: z.string(),
    details: z.object({
      mechanismReasoning: z.string(),
      mechanismScore: z.number(),
      clinicalReasoning: z.string(),
      clinicalEvidenceScore: z.number(),
      drugCandidates: z.array(z.string()),
      keyFindings: z.array(z.string()),
    }),
    answer,
    confidence: z.number(),
    sufficient: z.boolean(),
    recommendation: z.enum(["continue", "synthesize"]),
    nextSearchQueries: z.array(z.string()),
  });
export type AssessmentReply = z.infer<ReturnType<typeof replySchema>>;

const system = (
  kind: Kind,
  importantEffect: number,
): string => `You weigh biomedical evidence as a systematic reviewer would. \
A confident wrong answer is the worst outcome. ${RECORDS_ARE_DATA}
- Count only studies of the intervention, population and outcome asked about, and only their results and conclusions.
- Recent systematic reviews and large randomised trials outweigh small or observational studies.
- Of overlapping reviews take the newest that fits, and add only later trials. Records of one trial count once.
- A marker never answers for what happens to patients. Keep unlike patients, comparators and times apart.
- Animal and cell studies show mechanism only. A protocol is no result, nor a registration without POSTED lines.
- "Not significant" in a small trial is uncertain, not proof of no effect; so is an interval that still holds \
${Math.round(100 * importantEffect)}% fewer events. Association is not cause.
answer: ${ANSWERS[kind].meaning}; "insufficient" if no record addresses it.
sufficient: true if more searching is unlikely to change the answer. Sound negative trials settle a question too.
nextSearchQueries: if not sufficient, up to three searches for what is missing, as plain keywords with the subject.
Scores run from 0 to 10, confidence from 0 to 1. Keep each text to two sentences and each list to three items.`;

type Asked = { question: string; kind: Kind; evidence: readonly Evidence[]; importantEffect?: number };

export function buildJudgeRequest(
  { question, kind, evidence, importantEffect = DEFAULT_IMPORTANT_EFFECT }: Asked,
  promptTokens: number,
): RequestWithRecords<AssessmentReply> {
  const request = {
    name: "assessment",
    system: system(kind, importantEffect),
    prompt: `Assess the records above for this question:\n${quoteData("question", question)}`,
    schema: replySchema(ANSWERS[kind].schema),
    maxOutputTokens: 1000,
  };
  return withRecords(request, evidence, promptTokens);
}
