import type { LanguageModel } from "ai";

export type ProviderName = "openai" | "anthropic" | "huggingface" | "ollama" | "openai-compatible";

export type SdkModel = Extract<LanguageModel, { specificationVersion: "v3" }>;

/** The address is always given, and so is a key where one is needed: the SDK would otherwise read the environment. */
export type Connection = { baseURL: string; apiKey: string | undefined; fetch: typeof fetch };

export type Provider = {
  baseUrl?: string;
  models: string[];
  keySetting: string;
  needsKey: boolean;
  promptTokens: number;
  /** Added to a request's output limit, which a reasoning model's thinking counts against. */
  thinkingTokens: number;
  timeoutMs: number;
  /** Unset where reasoning models refuse the parameter. */
  temperature?: number;
  connect(model: string, connection: Connection): Promise<SdkModel>;
};

async function connectCompatible(model: string, connection: Connection): Promise<SdkModel> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ ...connection, name: "compatible", supportsStructuredOutputs: true })(model);
}

const HOSTED = { needsKey: true, promptTokens: 16_000, thinkingTokens: 6000, timeoutMs: 120_000 };
const SELF_HOSTED = { needsKey: false, keySetting: "LLM_API_KEY", timeoutMs: 240_000, connect: connectCompatible };

export const PROVIDERS: Record<ProviderName, Provider> = {
  openai: {
    ...HOSTED,
    baseUrl: "https://api.openai.com/v1",
    models: ["gpt-5.5"],
    keySetting: "OPENAI_API_KEY",
    connect: async (model, connection) => (await import("@ai-sdk/openai")).createOpenAI(connection).chat(model),
  },
  anthropic: {
    ...HOSTED,
    baseUrl: "https://api.anthropic.com/v1",
    models: ["claude-sonnet-5-5"],
    keySetting: "ANTHROPIC_API_KEY",
    connect: async (model, connection) => (await import("@ai-sdk/anthropic")).createAnthropic(connection)(model),
  },
  huggingface: {
    ...HOSTED,
    baseUrl: "https://router.huggingface.co/v1",
    models: ["openai/gpt-oss-120b", "Qwen/Qwen3-235B-A22B-Instruct-2507", "meta-llama/Llama-3.3-70B-Instruct"],
    keySetting: "HF_TOKEN",
    promptTokens: 12_000,
    thinkingTokens: 3000,
    temperature: 0.2,
    connect: connectCompatible,
  },
  ollama: {
    ...SELF_HOSTED,
    baseUrl: "http://localhost:11434/v1",
    models: ["llama3.1:8b"],
    // Ollama silently cuts a prompt that overflows its 4,096-token window, and this API cannot widen it.
    promptTokens: 2800,
    thinkingTokens: 2000,
    temperature: 0.2,
  },
  // vLLM refuses a request whose prompt and output limit together pass the window, taken here to be 8,192.
  "openai-compatible": { ...SELF_HOSTED, models: [], promptTokens: 5500, thinkingTokens: 1000 },
};
