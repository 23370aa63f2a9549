import { messageOf } from "../domain/errors.js";
import type { Model, ModelCallOptions, ModelRequest } from "../domain/model.js";
import { redact } from "../io/secrets.js";
import { checkShape } from "./read-reply.js";

export type Fallback = { from: string; reason: string };

export type FirstAnswer<Output> = { output: Output | undefined; model: string | undefined; fallbacks: Fallback[] };

/**
 * Asks each model in turn until one gives a usable reply. Never throws: a failure, in `buildRequest` too, becomes a
 * fallback. An abort ends the turn with no output, and is not held against the model.
 */
export async function firstAnswer<Output>(
  models: readonly Model[],
  buildRequest: (model: Model) => ModelRequest<Output>,
  { signal, onUsage }: ModelCallOptions = {},
): Promise<FirstAnswer<Output>> {
  const fallbacks: Fallback[] = [];
  for (const model of models) {
    if (signal?.aborted) break;
    try {
      const request = buildRequest(model);
      // A user's own model may skip the check.
      const output = checkShape(await model.generate(request, { signal, onUsage }), request.schema);
      return { output, model: model.name, fallbacks };
    } catch (error) {
      if (!signal?.aborted) fallbacks.push({ from: model.name, reason: redact(messageOf(error)) });
    }
  }
  return { output: undefined, model: undefined, fallbacks };
}
