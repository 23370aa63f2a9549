import { z } from "zod";
import { messageOf } from "../domain/errors.js";
import { createModels, type ModelConfig } from "./create-model.js";
import { firstAnswer } from "./first-answer.js";

const CHECK = {
  name: "check",
  system: "This is a test of the connection.",
  prompt: "Set ok to true.",
  schema: z.object({ ok: z.boolean() }),
  maxOutputTokens: 20,
};

/**
 * Whether a configured model answers. Never throws. It makes one tiny call, because a list of models proves neither
 * the key (Hugging Face's list is public), nor credit, nor structured output.
 */
export async function checkModel(config: ModelConfig): Promise<{ ok: boolean; detail: string }> {
  try {
    const { model, fallbacks } = await firstAnswer(createModels({ timeoutMs: 45_000, ...config }), () => CHECK);
    const failures = fallbacks.map(({ from, reason }) => `${from}: ${reason}`);
    return { ok: model !== undefined, detail: [...(model ? [`${model} answers.`] : []), ...failures].join(" ") };
  } catch (error) {
    return { ok: false, detail: messageOf(error) };
  }
}
