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

/** A language model that is only ever asked for structured output. */
export interface Model {
  readonly name: string;
  /** The most tokens that a prompt for this model may take. */
  readonly promptTokens: number;
  /** Throws `ModelRefusedError` for a refused key, the signal's reason on abort, and `JudgeError` otherwise. */
  generate<Output>(request: ModelRequest<Output>, options?: ModelCallOptions): Promise<Output>;
}
