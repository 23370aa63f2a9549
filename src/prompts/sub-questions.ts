import { z } from "zod";
import type { Topic } from "../domain/deep.js";
import type { ModelRequest } from "../domain/model.js";
import { quoteData } from "./quoted-data.js";

const SYSTEM = `You are a medical librarian. Choose which side topics a review of the question needs. Do not answer it.
benefit: whether it helps. harms: side effects. mechanism: how it works. populations: in whom the effect differs. \
dose: how much and how often.
- Choose only among the topics offered, and leave out one that makes no sense for the question.
- For each, give up to four search terms particular to this question, such as a known side effect or a drug's target.
- Terms are plain words, with no search syntax.`;

const ChoiceSchema = z.object({ topics: z.array(z.object({ topic: z.string(), terms: z.array(z.string()) })) });

export function buildSubQuestionsRequest(
  question: string,
  offered: readonly Topic[],
): ModelRequest<z.infer<typeof ChoiceSchema>> {
  return {
    name: "sub_questions",
    system: SYSTEM,
    prompt: `${quoteData("question", question)}\nTopics offered: ${offered.join(", ")}`,
    schema: ChoiceSchema,
    maxOutputTokens: 400,
  };
}
