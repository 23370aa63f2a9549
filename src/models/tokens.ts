import type { ModelRequest, ToolRequest } from "../domain/model.js";
import { instructionsFor, toJsonSchema } from "./output-shape.js";

// Results are dense with figures, and some tokenizers spend a token on each digit, so length / 4 would run short.
const TOKEN = /[a-z]{1,5}|[!-/:-@[-`{-~]{1,2}|\S/giu;
const CHAT_TEMPLATE_TOKENS = 40;

/** A tokenizer-free estimate, meant to err high. */
export function estimateTokens(text: string): number {
  return text.match(TOKEN)?.length ?? 0;
}

/** The estimated size of all that a request puts before the model. */
export function estimatePromptTokens(request: ModelRequest<unknown>): number {
  return estimateTokens(instructionsFor(request)) + estimateTokens(request.prompt) + CHAT_TEMPLATE_TOKENS;
}

export function estimateToolPromptTokens({ system, prompt, tools, steps }: ToolRequest): number {
  const offered = tools.map(({ name, description, parameters }) => [name, description, toJsonSchema(parameters)]);
  return estimateTokens(`${system} ${prompt} ${JSON.stringify([offered, steps])}`) + CHAT_TEMPLATE_TOKENS;
}
