// A default run of the built command, with no model, against stand-ins that take 300 ms a request.
// Usage: npm run bench -- run, or: npx tsx bench/run.ts [--trace] [case ...]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { embeddingsFor } from "../src/app/embeddings.js";
import { loadSettings } from "../src/app/settings.js";
import { messageOf } from "../src/domain/errors.js";
import { startServices } from "../test/support/stand-in-services.js";
import { check, median, note, skip } from "./figures.js";
import { CASES, type Case } from "./run-cases.js";
import { keepsRateLimits, LATENCY_MS, rateFloorMs } from "./run-floor.js";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const REPEATS = 3;
const MOST_REQUESTS = 30;
const IN_A_ROW = 7;
const TARGET_RATIO = 1.4;
const FIRST_LINE_MS = 300;

const { values: flags, positionals: names } = parseArgs({
  options: { trace: { type: "boolean" } },
  allowPositionals: true,
});

/** Times are in milliseconds from the command's start. */
async function runOnce({ question, papers, trials }: Case, home: string, env: Record<string, string>) {
  const services = await startServices({ papers, trials, latencyMs: LATENCY_MS });
  try {
    const start = performance.now();
    const child = spawn(process.execPath, [CLI, "research", question], {
      cwd: home,
      env: { DEEPCRITICAL_HOME: home, ...services.env, ...env },
    });
    const lines: { at: number; line: string }[] = [];
    createInterface(child.stderr).on("line", (line) => lines.push({ at: performance.now() - start, line }));
    const [report, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
    const end = performance.now() - start;
    const fault = lines.find(({ line }) => /^(?:Error|Warning)/.test(line));
    if (status !== 0 || fault) throw new Error(`The run did not go cleanly. ${fault?.line ?? ""}`);

    const requests = services.requests.map((request) => ({ ...request, at: request.at - start }));
    const [first, last] = [requests[0].at, Math.max(...requests.map(({ at }) => at)) + LATENCY_MS];
    if (flags.trace) {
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
      polite: keepsRateLimits(requests),
      floor,
      ratio: (last - first) / floor,
      span: last - first,
      before: first,
      after: end - last,
      whole: end,
      firstLine: lines[0].at,
    };
  } finally {
    await services.close();
  }
}

type Timing = Awaited<ReturnType<typeof runOnce>>;
type Figure = Exclude<keyof Timing, "report" | "polite">;
const middle = (runs: Timing[], figure: Figure): number => median(runs.map((run) => run[figure]));
const ms = (runs: Timing[], figure: Figure): string => `${middle(runs, figure).toFixed(0)} ms`;
const NO_EMBEDDINGS = { EMBEDDING_PROVIDER: "none" };

async function measureCase(asked: Case, home: string): Promise<Timing[]> {
  const runs: Timing[] = [];
  while (runs.length < (flags.trace ? 1 : REPEATS)) runs.push(await runOnce(asked, home, NO_EMBEDDINGS));
  const requests = Math.max(...runs.map((run) => run.requests));
  const ratio = middle(runs, "ratio");
  // A run that is quick because it skipped its work must not pass.
  const isWhole = runs.every(({ report, rounds }) => rounds === asked.rounds && /\b5 registered trials/.test(report));
  if (!isWhole) check(false, `${asked.name}: the run did not search ${asked.rounds} times and list 5 trials`);
  check(
    requests <= MOST_REQUESTS && runs.every(({ polite }) => polite),
    `${asked.name}: ${requests} requests (at most ${MOST_REQUESTS}, and none past a rate limit)`,
  );
  check(
    ratio <= TARGET_RATIO,
    `${asked.name}: ${ms(runs, "span")} from first request to last reply, ${ratio.toFixed(2)} times the floor of ${ms(runs, "floor")} (at most ${TARGET_RATIO})`,
  );
  note(`${ms(runs, "before")} before that, ${ms(runs, "after")} after it, ${ms(runs, "whole")} in all`);
  return runs;
}

async function measureEmbeddings(asked: Case, home: string): Promise<void> {
  const settings = { ...loadSettings(), EMBEDDING_PROVIDER: "local" as const };
  try {
    await embeddingsFor(settings)?.prepare({ download: "never" });
  } catch (error) {
    return skip(`what embeddings add: ${messageOf(error)}`);
  }
  const [plain, embedded]: Timing[][] = [[], []];
  while (plain.length < REPEATS) {
    plain.push(await runOnce(asked, home, NO_EMBEDDINGS));
    embedded.push(await runOnce(asked, home, { DEEPCRITICAL_MODEL_DIR: settings.DEEPCRITICAL_MODEL_DIR }));
  }
  const added = (figure: Figure): string => (middle(embedded, figure) - middle(plain, figure)).toFixed(0);
  note(`The local embedding model adds ${added("whole")} ms to "${asked.name}", ${added("span")} ms of it in the span`);
}

const home = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
try {
  const runs: Timing[] = [];
  for (const asked of CASES.filter(({ name }) => names.length === 0 || names.includes(name))) {
    runs.push(...(await measureCase(asked, home)));
  }
  check(
    middle(runs, "firstLine") <= FIRST_LINE_MS,
    `The first progress line came after ${ms(runs, "firstLine")} (at most ${FIRST_LINE_MS})`,
  );
  if (names.length === 0 && !flags.trace) await measureEmbeddings(CASES[0], home);
} finally {
  rmSync(home, { recursive: true });
}
