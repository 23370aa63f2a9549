import { z } from "zod";
import type { EmbeddingService, EmbedOptions } from "../../domain/embeddings.js";
import { ConfigurationError, messageOf } from "../../domain/errors.js";
import { redact } from "../../io/secrets.js";
import { guardedFetch } from "../guarded-fetch.js";
import { type BatchLimits, embedInBatches } from "./batches.js";
import { toUnitLength } from "./vectors.js";

const OPENAI_URL = "https://api.openai.com/v1";
// Well inside the API's 8,192 tokens a text and 300,000 a request.
const LIMITS: BatchLimits = { textCharacters: 6000, batchCharacters: 200_000, batchTexts: 256, atOnce: 1 };
const TIMEOUT_MS = 60_000;
const LONGEST_CAUSE = 300;
const NumberedSchema = z.object({ data: z.array(z.object({ index: z.int() })) });

export type OpenAiConfig = {
  model: string;
  apiKey?: string;
  baseUrl?: string;
  timeoutMs?: number;
  fetch?: typeof fetch;
};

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
    const { model, apiKey = "", baseUrl = OPENAI_URL, timeoutMs = TIMEOUT_MS, fetch: send = fetch } = this.#config;
    const [{ APICallError, embedMany, RetryError }, { createOpenAI }] = await Promise.all([
      import("ai"),
      import("@ai-sdk/openai"),
    ]);
    const timeout = AbortSignal.timeout(timeoutMs);
    let reply: Awaited<ReturnType<typeof embedMany>>;
    try {
      reply = await embedMany({
        model: createOpenAI({ apiKey, baseURL: baseUrl, fetch: guardedFetch(send) }).embedding(model),
        // The API refuses an empty text, and half of a character that was cut in two.
        values: texts.map((text) => Buffer.from(text).toString() || " "),
        abortSignal: AbortSignal.any([timeout, ...(signal ? [signal] : [])]),
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (timeout.aborted) throw failure(`no answer within ${timeoutMs / 1000} seconds`);
      const last = RetryError.isInstance(error) ? error.lastError : error;
      const status = APICallError.isInstance(last) ? last.statusCode : undefined;
      // A refusal quotes part of the key.
      if (status === 401) throw failure("the key was refused");
      if (status && status < 400) throw failure(`its reply, with HTTP ${status}, held no vectors`);
      throw failure(redact(messageOf(error), [apiKey]).slice(0, LONGEST_CAUSE));
    }
    const vectors = inOrderAsked(reply.embeddings, reply.responses?.[0]?.body);
    const isWhole = (vector: number[] | undefined): boolean =>
      vector?.length === vectors[0]?.length && Boolean(vector?.length);
    if (vectors.length !== texts.length || !vectors.every(isWhole))
      throw failure("the reply lacks some of the vectors");
    return vectors.map((vector) => toUnitLength(vector ?? []));
  }
}

/** The API numbers its vectors and promises no order, but the SDK takes them as they come. */
function inOrderAsked(vectors: number[][], body: unknown): (number[] | undefined)[] {
  const places = NumberedSchema.safeParse(body).data?.data.map(({ index }) => index);
  return places ? vectors.map((_, place) => vectors[places.indexOf(place)]) : vectors;
}

function failure(cause: string): ConfigurationError {
  return new ConfigurationError(
    `The embeddings API failed (${cause}). Check OPENAI_API_KEY, EMBEDDING_MODEL and EMBEDDING_BASE_URL.`,
  );
}
