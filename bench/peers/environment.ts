// Installs the peers, outside the project.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Measured, runJob, scratchFolder, type Timing } from "../jobs.js";

const besideThis = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const kept = process.env.BENCH_PEERS_DIR;
const folder = kept ? resolve(kept) : scratchFolder();
const python = join(folder, "venv/bin/python");

function install(program: string, words: string[], env: NodeJS.ProcessEnv = {}): void {
  execFileSync(program, words, { stdio: ["ignore", "ignore", "inherit"], env: { ...process.env, ...env } });
}

export function installPythonPeers(): void {
  if (!existsSync(python)) install("python3", ["-m", "venv", join(folder, "venv")]);
  install(python, ["-m", "pip", "install", "--quiet", "--requirement", besideThis("requirements.txt")]);
}

/** Gives a folder that has onnxruntime-node, in the version of the project's onnxruntime-web. */
export function installNativeRuntime(): string {
  const native = join(folder, "native");
  const { dependencies } = JSON.parse(readFileSync(besideThis("../../package.json"), "utf8"));
  const wanted = `onnxruntime-node@${dependencies["onnxruntime-web"]}`;
  mkdirSync(native, { recursive: true });
  // Its install script would fetch CUDA's libraries.
  install("npm", ["install", "--prefix", native, "--loglevel=error", wanted], { ONNXRUNTIME_NODE_INSTALL: "skip" });
  return native;
}

/** One of the jobs in peer_jobs.py. */
export function runPeer<Result>(job: string, input: object): Measured<Result> {
  return runJob([python, besideThis("peer_jobs.py"), job], input, { ORT_DISABLE_TELEMETRY: "1" });
}

/** Runs the sides in turn, so that a busy spell falls on all, and gives each side's fastest run. */
export function fastestOf<Run extends Timing>(rounds: number, ...sides: (() => Run)[]): Run[] {
  const runs = Array.from({ length: rounds }, () => sides.map((side) => side()));
  return runs.reduce((best, round) => best.map((run, side) => (round[side].ms < run.ms ? round[side] : run)));
}
