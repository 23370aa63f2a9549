import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { startServices } from "../test/support/stand-in-services.js";
import { startCountingRelay } from "./counting-relay.js";
import { check, median, note } from "./figures.js";
import type { Case } from "./run-cases.js";
import { keepsRateLimits, LATENCY_MS, rateFloorMs } from "./run-floor.js";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const IN_A_ROW = 7;

type Options = { mode?: string; env?: Record<string, string>; trace?: boolean };

/** Runs the built command against slow stand-ins. `trace` prints each request and line of progress with its time. */
export async function runOnce(
  { question, papers, trials }: Pick<Case, "question" | "papers" | "trials">,
  home: string,
  { mode = "simple", env = { EMBEDDING_PROVIDER: "none" }, trace }: Options = {},
) {
  const services = await startServices({ papers, trials, latencyMs: LATENCY_MS });
  const relay = await startCountingRelay(services.env);
  try {
    const start = performance.now();
    const child = spawn(process.execPath, [CLI, "research", question, "--mode", mode], {
      cwd: home,
      env: { DEEPCRITICAL_HOME: home, ...relay.env, ...env },
    });
    const lines: { at: number; line: string }[] = [];
    createInterface(child.stderr).on("line", (line) => lines.push({ at: performance.now() - start, line }));
    const [report, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
    const end = performance.now() - start;
    const fault = lines.find(({ line }) => /^(?:Error|Warning)/.test(line));
    if (status !== 0 || fault) throw new Error(`The run did not go cleanly. ${fault?.line ?? ""}`);

    const requests = services.requests.map((request) => ({ ...request, at: request.at - start }));
    const [first, last] = [requests[0].at, Math.max(...requests.map(({ at }) => at)) + LATENCY_MS];
    if (trace) {
      const sent = requests.map(({ at, path, params }) => {
        const asked = ["term", "query", "id", "filter", "filter.ids", "query.intr"].map((name) => params.get(name));
        return { at, line: `  -> ${path} ${asked.join("").slice(0, 110)}` };
      });
      for (const { at, line } of [...lines, ...sent].sort((a, b) => a.at - b.at)) note(`${at.toFixed(0)} ${line}`);
    }
    const floor = Math.max(IN_A_ROW * LATENCY_MS, rateFloorMs(requests));
    return {
      report,
      rounds: lines.filter(({ line }) => line.startsWith("Found ")).length,
      requests: requests.length,
      polite: keepsRateLimits(relay.arrivals),
      floor,
      ratio: (last - first) / floor,
      span: last - first,
      before: first,
      after: end - last,
      whole: end,
      firstLine: lines[0].at,
    };
  } finally {
    await relay.close();
    await services.close();
  }
}

export type Timing = Awaited<ReturnType<typeof runOnce>>;
export type Figure = Exclude<keyof Timing, "report" | "polite">;
export const middle = (runs: Timing[], figure: Figure): number => median(runs.map((run) => run[figure]));
export const ms = (runs: Timing[], figure: Figure): string => `${middle(runs, figure).toFixed(0)} ms`;

export function reportSpan(name: string, runs: Timing[], target?: number): void {
  const ratio = middle(runs, "ratio");
  const line = `${name}: ${ms(runs, "span")} from first request to last reply, ${ratio.toFixed(2)} times the floor of ${ms(runs, "floor")}`;
  if (target) check(ratio <= target, `${line} (at most ${target})`);
  else note(line);
  note(`${ms(runs, "before")} before that, ${ms(runs, "after")} after it, ${ms(runs, "whole")} in all`);
}
