import type { JSONSchema7, ModelMessage, ToolSet } from "ai";
import type { ToolDescription, ToolRequest } from "../domain/model.js";
import { toJsonSchema } from "./output-shape.js";

/** Tools that the SDK neither runs nor checks: the caller does both, so that a mistake can be told to the model. */
export async function toToolSet(tools: readonly ToolDescription[]): Promise<ToolSet> {
  const { jsonSchema } = await import("ai");
  return Object.fromEntries(
    tools.map(({ name, description, parameters }) => [
      name,
      { description, inputSchema: jsonSchema(toJsonSchema(parameters) as JSONSchema7) },
    ]),
  );
}

/** The conversation so far. Servers refuse a history with a malformed call in it, so those are mended. */
export function toMessages({ prompt, steps }: ToolRequest): ModelMessage[] {
  const turns = steps.flatMap((calls, step): ModelMessage[] => {
    const made = calls.map(({ name, input, result }, index) => ({
      // Mistral's chat template wants exactly nine letters or digits.
      ids: {
        toolCallId: `c${String(step * 100 + index).padStart(8, "0")}`,
        toolName: /^[\w-]{1,64}$/.test(name) ? name : "unknown",
      },
      input: input && typeof input === "object" && !Array.isArray(input) ? input : {},
      result,
    }));
    return [
      { role: "assistant", content: made.map(({ ids, input }) => ({ type: "tool-call", ...ids, input })) },
      {
        role: "tool",
        content: made.map(({ ids, result }) => ({
          type: "tool-result",
          ...ids,
          output: { type: "text", value: result },
        })),
      },
    ];
  });
  return [{ role: "user", content: prompt }, ...turns];
}
