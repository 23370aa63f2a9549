import type { ModelConfig } from "../models/create-model.js";
import { ModelJudgeHandler } from "./model-judge.js";

export type HFInferenceConfig = { token: string } & Pick<ModelConfig, "models" | "baseUrl" | "fetch">;

/** Judges through Hugging Face's inference router, falling back through `models` and then to the built-in judge. */
export class HFInferenceJudgeHandler extends ModelJudgeHandler {
  constructor({ token, ...config }: HFInferenceConfig) {
    super({ ...config, provider: "huggingface", apiKey: token });
  }
}
