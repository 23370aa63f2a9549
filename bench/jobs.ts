// Runs measured work in a process of its own, so that its CPU time and peak memory are the work's alone.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export type Timing = { ms: number; cpuMs: number };
/** What a job gives, with the most memory that its process held. */
export type Measured<Result> = Result & { peakMb: number };

/** The program reads JSON from standard input, and writes JSON to descriptor 3. It is given no key or address. */
export function runJob<Result>(command: string[], input: object, env: NodeJS.ProcessEnv = {}): Measured<Result> {
  // A process inherits the peak memory of the one that forked it, so a small shell stands between.
  const { status, output, stderr } = spawnSync("sh", ["-c", '"$@"; exit $?', "sh", ...command], {
    input: JSON.stringify(input),
    stdio: ["pipe", "ignore", "pipe", "pipe"],
    env: { PATH: process.env.PATH, EMBEDDING_PROVIDER: "none", ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${command.join(" ")} ended with status ${status}:\n${stderr}`);
  return JSON.parse(output[3] as string);
}

/** One of the jobs in product-jobs.mjs. */
export function runProduct<Result>(job: string, input: object, env?: NodeJS.ProcessEnv): Measured<Result> {
  return runJob([process.execPath, fileURLToPath(new URL("product-jobs.mjs", import.meta.url)), job], input, env);
}

/** Removed when this process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const whole = (value: number): string => Math.round(value).toLocaleString("en-US");

export const describeTiming = ({ ms, cpuMs }: Timing): string =>
  `${(ms / 1000).toFixed(2)} s (CPU ${(cpuMs / 1000).toFixed(2)} s)`;
