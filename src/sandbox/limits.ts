import type { SandboxLimits, SandboxResult } from "../domain/sandbox.js";

export const DEFAULT_LIMITS: SandboxLimits = { seconds: 5, memoryMiB: 64, outputCharacters: 10_000 };

export function overLimit(limit: "time" | "memory" | "output", limits: SandboxLimits): SandboxResult {
  const excess = {
    time: `ran for more than ${limits.seconds} s`,
    memory: `needed more than ${limits.memoryMiB} MiB of memory`,
    output: `printed more than ${limits.outputCharacters} characters`,
  };
  return { status: `${limit}-limit`, error: `The code ${excess[limit]}.` };
}
