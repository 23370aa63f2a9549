import type { z } from "zod";

export type TokenUsage = { inputTokens: number; outputTokens: number };

export type ModelRequest<Output> = {
  /** Names the task and its schema, such as "assessment". */
  name: string;
  system: string;
  prompt: string;
  schema: z.ZodType<Output>;
  maxOutputTokens: number;
};

export type ModelCallOptions = {
  signal?: AbortSignal;
  /** Called for each call that reached a model, also when its reply turned out to be unusable. */
  onUsage?: (usage: TokenUsage) => void;
};

export type ToolDescription = { name: string; description: string; parameters: z.ZodType };

/** As the model made it: the tool may not exist, and `input` is unchecked. */
export type ToolCall = { name: string; input?: unknown };

export type ToolStep = { text: string; calls: ToolCall[] };

export type ToolRequest = Omit<ModelRequest<unknown>, "schema"> & {
  tools: readonly ToolDescription[];
  /** The calls of each step so far, with what they gave. */
  steps: readonly (ToolCall & { result: string })[][];
};

/** A language model. Its free text is never read as an answer: only structured output and tool calls are. */
export interface Model {
  readonly name: string;
  /** The most tokens that a prompt for this model may take. */
  readonly promptTokens: number;
  /** Throws `ModelRefusedError` for a refused key, the signal's reason on abort, and `JudgeError` otherwise. */
  generate<Output>(request: ModelRequest<Output>, options?: ModelCallOptions): Promise<Output>;
  /** One step: the model asks for tools, and the caller runs them. Fails as `generate` does. */
  callTools?(request: ToolRequest, options?: ModelCallOptions): Promise<ToolStep>;
}
