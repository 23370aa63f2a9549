// A default run of the built command, with no model, against stand-ins that take 300 ms a request.
// Usage: npm run bench -- run, or: npx tsx bench/run.ts [--trace] [case ...]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { embeddingsFor } from "../src/app/embeddings.js";
import { loadSettings } from "../src/app/settings.js";
import { messageOf } from "../src/domain/errors.js";
import { check, note, skip } from "./figures.js";
import { CASES, type Case } from "./run-cases.js";
import { type Figure, middle, ms, reportSpan, runOnce, type Timing } from "./run-once.js";

const REPEATS = 3;
const MOST_REQUESTS = 30;
const TARGET_RATIO = 1.4;
const FIRST_LINE_MS = 300;

const { values: flags, positionals: names } = parseArgs({
  options: { trace: { type: "boolean" } },
  allowPositionals: true,
});

async function measureCase(asked: Case, home: string): Promise<Timing[]> {
  const runs: Timing[] = [];
  while (runs.length < (flags.trace ? 1 : REPEATS)) runs.push(await runOnce(asked, home, flags));
  const requests = Math.max(...runs.map((run) => run.requests));
  // A run that is quick because it skipped its work must not pass.
  const isWhole = runs.every(({ report, rounds }) => rounds === asked.rounds && /\b5 registered trials/.test(report));
  if (!isWhole) check(false, `${asked.name}: the run did not search ${asked.rounds} times and list 5 trials`);
  check(
    requests <= MOST_REQUESTS && runs.every(({ polite }) => polite),
    `${asked.name}: ${requests} requests (at most ${MOST_REQUESTS}, and none past a rate limit)`,
  );
  reportSpan(asked.name, runs, TARGET_RATIO);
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
    plain.push(await runOnce(asked, home));
    embedded.push(await runOnce(asked, home, { env: { DEEPCRITICAL_MODEL_DIR: settings.DEEPCRITICAL_MODEL_DIR } }));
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
