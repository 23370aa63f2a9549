import { ConfigurationError, InputError } from "../domain/errors.js";
import type { JudgeHandler } from "../domain/judge.js";
import type { Model } from "../domain/model.js";
import { MockJudgeHandler } from "../judges/mock-judge.js";
import { createModels } from "../models/create-model.js";
import { JUDGE_CHOICES, type JudgeChoice } from "./judge-choice.js";
import { configuredModel, HOW_TO_SET_A_MODEL, modelFrom } from "./model-settings.js";
import type { Settings } from "./settings.js";

/** With neither a judge nor models, the built-in judge is used. */
type Reasoners = { judge?: JudgeHandler; models: Model[]; warnings?: string[] };

type Wanted = { choice: JudgeChoice; offline: boolean; ownJudge?: JudgeHandler };

/** Throws a `ConfigurationError` if the judge that was asked for by name cannot be had. */
export function selectJudge({ choice, offline, ownJudge }: Wanted, settings: Settings): Reasoners {
  switch (choice) {
    case "auto":
      return ownJudge ? { judge: ownJudge, models: [] } : bestAvailable(offline, settings);
    case "builtin":
      return { models: [] };
    case "mock":
      return { judge: new MockJudgeHandler(), models: [] };
    case "model":
    case "huggingface": {
      if (offline) {
        throw new InputError(
          `--offline opens no connection, so it cannot use --judge ${choice}. ` +
            "To read the library with a model, use --sources library in its place.",
        );
      }
      const config = choice === "model" ? configuredModel(settings) : modelFrom("huggingface", settings);
      if (!config) throw new ConfigurationError(`--judge model needs a model, and none is set. ${HOW_TO_SET_A_MODEL}`);
      return { models: createModels(config) };
    }
    default:
      throw new InputError(`Unknown judge. Use one of ${JUDGE_CHOICES.join(", ")}.`);
  }
}

function bestAvailable(offline: boolean, settings: Settings): Reasoners {
  const config = configuredModel(settings);
  const builtinBecause = (warning: string) => ({ models: [], warnings: [warning] });
  if (config && offline) {
    return builtinBecause(
      "The configured model was not used, because --offline opens no connection; the built-in judge was. " +
        "To read the library with the model, use --sources library in its place.",
    );
  }
  if (config) return { models: createModels(config) };
  if (!settings.LLM_PROVIDER && (settings.LLM_MODEL || settings.LLM_API_KEY)) {
    return builtinBecause("LLM_MODEL or LLM_API_KEY is set without LLM_PROVIDER, so the built-in judge was used.");
  }
  return { models: [] };
}
