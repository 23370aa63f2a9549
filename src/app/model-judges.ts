import { ConfigurationError } from "../domain/errors.js";
import type { Model } from "../domain/model.js";
import { type HFInferenceConfig, HFInferenceJudgeHandler as HFJudge } from "../judges/huggingface-judge.js";
import { ModelJudgeHandler as ModelJudge } from "../judges/model-judge.js";
import type { ModelConfig } from "../models/create-model.js";
import { configuredModel, HOW_TO_SET_A_MODEL, modelFrom } from "./model-settings.js";
import { loadSettings } from "./settings.js";

/** Judges with a language model. What is left out comes from the settings; throws `ConfigurationError` if they lack it. */
export class ModelJudgeHandler extends ModelJudge {
  constructor(config?: ModelConfig | { models: readonly Model[] }) {
    super(config && !("provider" in config) ? config : withSettings(config));
  }
}

/** Judges through Hugging Face. What is left out comes from the settings; throws `ConfigurationError` with no token. */
export class HFInferenceJudgeHandler extends HFJudge {
  constructor({ token, ...config }: Partial<HFInferenceConfig> = {}) {
    const { apiKey, ...defaults } = modelFrom("huggingface", loadSettings());
    super({ ...defaults, ...config, token: token ?? apiKey ?? "" });
  }
}

function withSettings(given: ModelConfig | undefined): ModelConfig {
  const settings = loadSettings();
  const config = given ? { ...modelFrom(given.provider, settings), ...given } : configuredModel(settings);
  if (!config) throw new ConfigurationError(`No model is set. ${HOW_TO_SET_A_MODEL}`);
  return config;
}
