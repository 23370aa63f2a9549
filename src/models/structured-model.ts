import type { JSONSchema7, LanguageModelMiddleware, ModelMessage, ToolSet } from "ai";
import { JudgeError, ModelRefusedError } from "../domain/errors.js";
import type { Model, ModelCallOptions, ModelRequest, ToolRequest, ToolStep } from "../domain/model.js";
import { explainFailure } from "./call-failure.js";
import { guardedFetch } from "./guarded-fetch.js";
import { instructionsFor, toJsonSchema } from "./output-shape.js";
import type { Provider } from "./providers.js";
import { readReply } from "./read-reply.js";
import { estimatePromptTokens, estimateTokens, estimateToolPromptTokens } from "./tokens.js";
import { toMessages, toToolSet } from "./tool-messages.js";

type Settings = {
  provider: Provider;
  baseUrl: string;
  apiKey: string | undefined;
  promptTokens: number;
  timeoutMs: number;
  fetch: typeof fetch;
};

type Call = {
  system: string;
  messages: ModelMessage[];
  maxOutputTokens: number;
  tools?: ToolSet;
  format?: { name: string; schema: JSONSchema7 };
};

type Reply = {
  text: string;
  finishReason: string;
  toolCalls: { toolName: string; input: unknown }[];
  usage: { inputTokens?: number; outputTokens?: number };
};

/** A model behind the AI SDK. Its errors carry no `cause`, since the SDK's hold request and response bodies. */
export class StructuredModel implements Model {
  readonly promptTokens: number;
  // Private to the language, so that logging or serialising a model cannot show its key.
  readonly #settings: Settings;

  constructor(
    readonly name: string,
    settings: Settings,
  ) {
    this.promptTokens = settings.promptTokens;
    this.#settings = settings;
  }

  async generate<Output>(request: ModelRequest<Output>, { signal, onUsage }: ModelCallOptions = {}): Promise<Output> {
    const { text, finishReason, usage } = await this.#call(
      {
        system: instructionsFor(request),
        messages: [{ role: "user", content: request.prompt }],
        maxOutputTokens: request.maxOutputTokens,
        format: { name: request.name, schema: toJsonSchema(request.schema) as JSONSchema7 },
      },
      signal,
    );
    onUsage?.({
      inputTokens: usage.inputTokens || estimatePromptTokens(request),
      outputTokens: usage.outputTokens || estimateTokens(text),
    });
    return readReply(text, request.schema, finishReason === "length");
  }

  async callTools(request: ToolRequest, { signal, onUsage }: ModelCallOptions = {}): Promise<ToolStep> {
    const { system, maxOutputTokens } = request;
    const call = { system, maxOutputTokens, messages: toMessages(request), tools: await toToolSet(request.tools) };
    const { text, toolCalls, usage } = await this.#call(call, signal);
    const step = { text, calls: toolCalls.map(({ toolName, input }) => ({ name: toolName, input })) };
    onUsage?.({
      inputTokens: usage.inputTokens || estimateToolPromptTokens(request),
      outputTokens: usage.outputTokens || estimateTokens(JSON.stringify(step)),
    });
    return step;
  }

  async #call({ format, maxOutputTokens, ...call }: Call, signal: AbortSignal | undefined): Promise<Reply> {
    const { provider, baseUrl, apiKey, timeoutMs, fetch: send } = this.#settings;
    const { APICallError, generateText, wrapLanguageModel } = await import("ai");
    let statusCode: number | undefined;
    const model = await provider.connect(this.name, {
      baseURL: baseUrl,
      apiKey,
      fetch: guardedFetch(send, ({ status }) => {
        statusCode = status;
      }),
    });
    const server = { host: new URL(baseUrl).host, keySetting: provider.keySetting };
    let failure: JudgeError | undefined;

    const middleware: LanguageModelMiddleware = {
      specificationVersion: "v3",
      // Set here and not through `Output.object`, which cannot read a reply that thinks first.
      transformParams: async ({ params }) =>
        format ? { ...params, responseFormat: { type: "json", ...format } } : params,
      async wrapGenerate({ doGenerate }) {
        try {
          // The SDK would print its warnings on stdout.
          return { ...(await doGenerate()), warnings: [] };
        } catch (error) {
          failure = explainFailure(APICallError.isInstance(error) ? error : { statusCode }, server);
          // The SDK retries only errors of its own.
          throw failure instanceof ModelRefusedError ? failure : error;
        }
      },
    };

    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      signal?.throwIfAborted();
      return await generateText({
        model: wrapLanguageModel({ model, middleware }),
        ...call,
        maxOutputTokens: maxOutputTokens + provider.thinkingTokens,
        temperature: provider.temperature,
        abortSignal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
      });
    } catch {
      signal?.throwIfAborted();
      if (timeout.aborted) throw new JudgeError(`${server.host} gave no answer within ${timeoutMs / 1000} seconds.`);
      throw failure ?? new JudgeError(`The reply from ${server.host} could not be read.`);
    }
  }
}
