import type { Logger } from "pino";
import { redact } from "./secrets.js";

export const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
type LogLevel = (typeof LOG_LEVELS)[number];

/** JSON lines on stderr with the secrets blanked, or undefined when silent, so that pino is not even loaded. */
export async function openLog(level: LogLevel, secrets: readonly string[]): Promise<Logger | undefined> {
  if (level === "silent") return undefined;
  const { pino, stdTimeFunctions } = await import("pino");
  return pino(
    { level, base: null, timestamp: stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    { write: (line) => process.stderr.write(`${redactValues(line, secrets)}\n`) },
  );
}

function redactValues(jsonLine: string, secrets: readonly string[]): string {
  return JSON.stringify(JSON.parse(jsonLine), (_key, value: unknown) =>
    typeof value === "string" ? redact(value, secrets).replace(/\p{Cc}/gu, " ") : value,
  );
}
