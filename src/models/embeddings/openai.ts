import type { EmbeddingService, EmbedOptions } from "../../domain/embeddings.js";
import { ConfigurationError, messageOf } from "../../domain/errors.js";
import { redact } from "../../io/secrets.js";
import { type BatchLimits, embedInBatches } from "./batches.js";
import { toUnitLength } from "./vectors.js";

const OPENAI_URL = "https://api.openai.com/v1";
// Well inside the API's 8,192 tokens a text and 300,000 a request.
const LIMITS: BatchLimits = { textCharacters: 6000, batchCharacters: 200_000, batchTexts: 256, atOnce: 1 };
const TIMEOUT_MS = 60_000;

export type OpenAiConfig = { model: string; apiKey?: string; baseUrl?: string; fetch?: typeof fetch };

/** OpenAI's embeddings API, or a server that speaks it. */
export class OpenAiEmbeddings implements EmbeddingService {
  readonly local = false;
  readonly #config: OpenAiConfig;

  constructor(config: OpenAiConfig) {
    this.#config = config;
  }

  async prepare(): Promise<string> {
    const { model, apiKey, baseUrl } = this.#config;
    if (!apiKey && !baseUrl) throw new ConfigurationError("EMBEDDING_PROVIDER=openai needs OPENAI_API_KEY. Set it.");
    return `${model} (openai)`;
  }

  embed(texts: readonly string[], options: EmbedOptions = {}): Promise<Float32Array[]> {
    return embedInBatches(texts, LIMITS, (batch) => this.#request(batch, options.signal), options);
  }

  async #request(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    await this.prepare();
    const { model, apiKey = "", baseUrl = OPENAI_URL, fetch } = this.#config;
    const [{ embedMany }, { createOpenAI }] = await Promise.all([import("ai"), import("@ai-sdk/openai")]);
    try {
      const { embeddings } = await embedMany({
        model: createOpenAI({ apiKey, baseURL: baseUrl, fetch }).embedding(model),
        // The API refuses an empty text, and half of a character that was cut in two.
        values: texts.map((text) => Buffer.from(text).toString() || " "),
        abortSignal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
      });
      if (embeddings.length !== texts.length) throw new Error("the reply lacks some of the vectors");
      return embeddings.map(toUnitLength);
    } catch (error) {
      signal?.throwIfAborted();
      // A refusal quotes part of the key.
      const status = (error as { statusCode?: number }).statusCode;
      const cause = status === 401 ? "the key was refused" : redact(messageOf(error), [apiKey]);
      throw new ConfigurationError(
        `The embeddings API failed (${cause}). Check OPENAI_API_KEY, EMBEDDING_MODEL and EMBEDDING_BASE_URL.`,
      );
    }
  }
}
