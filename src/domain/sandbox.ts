import { z } from "zod";

export type TableRow = Record<string, string | number | boolean | null>;
export type Table = readonly TableRow[];

/** JavaScript that reads the rows as `table` and writes with `print`. */
export type SandboxJob = { code: string; table: Table };

export type SandboxLimits = { seconds: number; memoryMiB: number; outputCharacters: number };

export const SandboxResultSchema = z.discriminatedUnion("status", [
  z.object({ status: z.literal("ok"), output: z.string() }),
  z.object({ status: z.enum(["error", "time-limit", "memory-limit", "output-limit"]), error: z.string() }),
]);
export type SandboxResult = z.infer<typeof SandboxResultSchema>;

/** Runs code that is not trusted, with no network, files, environment, clock or random numbers. */
export interface Sandbox {
  readonly name: string;
  /** A fault of the code is a result. Rejects if the sandbox itself fails, and with the signal's reason on abort. */
  run(job: SandboxJob, options?: { signal?: AbortSignal }): Promise<SandboxResult>;
}
