import type { ModelConfig } from "../models/create-model.js";
import type { ProviderName } from "../models/providers.js";
import { modelFetch } from "./network.js";
import type { Settings } from "./settings.js";

export const HOW_TO_SET_A_MODEL =
  "Set OPENAI_API_KEY, ANTHROPIC_API_KEY or HF_TOKEN, or LLM_PROVIDER=ollama for a local model.";

const KEY_SETTINGS = { openai: "OPENAI_API_KEY", anthropic: "ANTHROPIC_API_KEY", huggingface: "HF_TOKEN" } as const;
type HostedProvider = keyof typeof KEY_SETTINGS;

/** The one provider that the settings choose, if any. No other is ever fallen back on. */
export function configuredModel(settings: Settings): ModelConfig | undefined {
  const provider = settings.LLM_PROVIDER ?? impliedProvider(settings);
  if (provider === undefined || provider === "none") return undefined;
  return {
    provider,
    models: settings.LLM_MODEL,
    baseUrl: settings.LLM_BASE_URL,
    apiKey: ownKey(settings, provider) ?? settings.LLM_API_KEY,
    promptTokens: settings.LLM_PROMPT_TOKENS,
    fetch: modelFetch(settings),
  };
}

/** A named provider's model. The LLM_ settings apply only if they were written for that provider. */
export function modelFrom(provider: ProviderName, settings: Settings): ModelConfig {
  const configured = configuredModel(settings);
  if (configured?.provider === provider) return configured;
  return { provider, apiKey: ownKey(settings, provider), fetch: modelFetch(settings) };
}

function impliedProvider(settings: Settings): ProviderName | undefined {
  // An address comes first: a cloud key that happens to be set must neither win over it nor be sent to it.
  if (settings.LLM_BASE_URL) return "openai-compatible";
  return (Object.keys(KEY_SETTINGS) as HostedProvider[]).find((provider) => ownKey(settings, provider));
}

function ownKey(settings: Settings, provider: ProviderName): string | undefined {
  return provider in KEY_SETTINGS ? settings[KEY_SETTINGS[provider as HostedProvider]] : undefined;
}
