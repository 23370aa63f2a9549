import type { z } from "zod";
import { JudgeError } from "../domain/errors.js";

/** The object in a reply, after any thinking and inside any code fence. The `JudgeError` never quotes the reply. */
export function readReply<Output>(text: string, schema: z.ZodType<Output>, wasCutOff: boolean): Output {
  const value = parseObject(withoutThinking(text.trim()));
  if (value === undefined) {
    throw new JudgeError(wasCutOff ? "The reply was cut off before its answer." : "The reply held no JSON object.");
  }
  return checkShape(value, schema);
}

export function checkShape<Output>(value: unknown, schema: z.ZodType<Output>): Output {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".");
  throw new JudgeError(`The reply did not have the shape asked for${field ? ` (at "${field}")` : ""}.`);
}

// Some chat templates open the block themselves, so a reply may hold the closing tag alone.
function withoutThinking(text: string): string {
  if (/^(?:\{|```)/.test(text)) return text;
  const close = /<\/think(?:ing)?>/.exec(text);
  if (close) return text.slice(close.index + close[0].length);
  return /^<think(?:ing)?>/.test(text) ? "" : text;
}

function parseObject(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}
