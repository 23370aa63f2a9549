import { ConfigurationError } from "../domain/errors.js";
import type { Model } from "../domain/model.js";
import { PROVIDERS, type Provider, type ProviderName } from "./providers.js";
import { StructuredModel } from "./structured-model.js";

export type ModelConfig = {
  provider: ProviderName;
  /** Tried in this order. Default: the provider's own list. */
  models?: string[];
  baseUrl?: string;
  apiKey?: string;
  /** The most tokens that a prompt may take. The model's window must hold this and the reply. */
  promptTokens?: number;
  /** For one call, its retries included. */
  timeoutMs?: number;
  fetch?: typeof fetch;
};

const MIN_PROMPT_TOKENS = 1500;

/** One model for each name, in order; nothing is loaded or sent until one is called. Throws `ConfigurationError`. */
export function createModels(config: ModelConfig): Model[] {
  if (!Object.hasOwn(PROVIDERS, config.provider)) {
    throw new ConfigurationError(`Unknown model provider. Set LLM_PROVIDER to ${Object.keys(PROVIDERS).join(", ")}.`);
  }
  const provider = PROVIDERS[config.provider];
  const settings = {
    provider,
    baseUrl: readBaseUrl(config, provider),
    apiKey: readKey(config, provider),
    promptTokens: readPromptTokens(config, provider),
    timeoutMs: config.timeoutMs ?? provider.timeoutMs,
    fetch: config.fetch ?? fetch,
  };
  return readNames(config, provider).map((name) => new StructuredModel(name, settings));
}

function readNames(config: ModelConfig, provider: Provider): string[] {
  const given = (config.models ?? []).map((name) => name.trim()).filter(Boolean);
  const names = given.length > 0 ? [...new Set(given)] : provider.models;
  if (names.length === 0) throw new ConfigurationError("Set LLM_MODEL to the name of a model that the server offers.");
  return names;
}

function readBaseUrl(config: ModelConfig, provider: Provider): string {
  const address = config.baseUrl?.trim() || provider.baseUrl || "";
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ConfigurationError("Set LLM_BASE_URL to the model server's address, such as http://localhost:8080/v1.");
  }
  if (url.username || url.password || url.search) {
    throw new ConfigurationError(`LLM_BASE_URL must hold no password or query. Put the key in ${provider.keySetting}.`);
  }
  const path = url.pathname.replace(/\/+$/, "");
  // Ollama's own documentation gives its address without the /v1.
  return url.origin + (path || (config.provider === "ollama" ? "/v1" : ""));
}

function readKey(config: ModelConfig, { needsKey, keySetting }: Provider): string | undefined {
  const key = config.apiKey?.trim() || undefined;
  if (!key && needsKey) throw new ConfigurationError(`The ${config.provider} provider needs a key. Set ${keySetting}.`);
  if (key && /[^ -~]/.test(key)) {
    throw new ConfigurationError(
      `${keySetting} holds a line break or another character that no key has. Copy it again.`,
    );
  }
  return key;
}

function readPromptTokens(config: ModelConfig, provider: Provider): number {
  const tokens = config.promptTokens ?? provider.promptTokens;
  if (!Number.isInteger(tokens) || tokens < MIN_PROMPT_TOKENS) {
    throw new ConfigurationError(`LLM_PROMPT_TOKENS must be a whole number of ${MIN_PROMPT_TOKENS} or more.`);
  }
  return tokens;
}
