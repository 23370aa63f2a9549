import type { EmbeddingService } from "../domain/embeddings.js";
import { ConfigurationError } from "../domain/errors.js";
import { LocalEmbeddings } from "../models/embeddings/local.js";
import { OpenAiEmbeddings } from "../models/embeddings/openai.js";
import { modelFetch } from "./network.js";
import { loadSettings, type Settings } from "./settings.js";

export const DEFAULT_LOCAL_MODEL = "Xenova/all-MiniLM-L6-v2";
const DEFAULT_OPENAI_MODEL = "text-embedding-3-small";

const refuse = async (): Promise<never> => {
  throw new ConfigurationError("Embeddings are turned off. Set EMBEDDING_PROVIDER to local or openai.");
};
const TURNED_OFF: EmbeddingService = { local: true, prepare: refuse, embed: refuse };

const services = new Map<string, EmbeddingService>();

/** The process's one embedding service for the present settings. Nothing is fetched or loaded until it is used. */
export function getEmbeddingService(): EmbeddingService {
  return embeddingsFor(loadSettings()) ?? TURNED_OFF;
}

/** Undefined if they are turned off. A key that happens to be set never chooses the API. */
export function embeddingsFor(settings: Settings): EmbeddingService | undefined {
  const { EMBEDDING_PROVIDER: provider, EMBEDDING_MODEL: model } = settings;
  if (provider === "none") return undefined;
  const config =
    provider === "openai"
      ? { model: model ?? DEFAULT_OPENAI_MODEL, apiKey: settings.OPENAI_API_KEY, baseUrl: settings.EMBEDDING_BASE_URL }
      : {
          model: model ?? DEFAULT_LOCAL_MODEL,
          modelDir: settings.DEEPCRITICAL_MODEL_DIR,
          hubUrl: settings.HF_ENDPOINT,
        };
  const key = JSON.stringify(config);
  // Made on first use, so that a bad proxy address cannot stop work that needs no connection.
  let send: typeof globalThis.fetch | undefined;
  const fetch: typeof globalThis.fetch = (input, init) => {
    send ??= modelFetch(settings);
    return send(input, init);
  };
  const service =
    services.get(key) ??
    (config.modelDir === undefined
      ? new OpenAiEmbeddings({ ...config, fetch })
      : new LocalEmbeddings({ ...config, fetch }));
  services.set(key, service);
  return service;
}
