import { ConfigurationError } from "../domain/errors.js";
import { createModels } from "../models/create-model.js";
import { configuredModel, HOW_TO_SET_A_MODEL } from "./model-settings.js";
import { loadSettings, type Settings } from "./settings.js";

/** Throws a `ConfigurationError` that names the setting to add, unless a model is set. Sends nothing. */
export function checkMagenticRequirements(settings: Settings = loadSettings()): void {
  const config = configuredModel(settings);
  if (!config) {
    const first = settings.LLM_PROVIDER === "none" ? "Remove LLM_PROVIDER=none. " : "";
    throw new ConfigurationError(
      `Magentic mode needs a model that can call tools. ${first}${HOW_TO_SET_A_MODEL} Simple and deep modes need none.`,
    );
  }
  createModels(config);
}
