// How a run's processor time and memory grow with its evidence: merging, judging, trials, pooling and the report.
// Usage: npm run bench -- evidence, or: npx tsx bench/evidence.ts [records ...]
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startServices } from "../test/support/stand-in-services.js";
import type { Cost } from "./evidence-run.js";
import { check, note } from "./figures.js";
import { literatureOfSize } from "./run-cases.js";

const RUN = fileURLToPath(new URL("evidence-run.ts", import.meta.url));
/** Sorting costs a little more than its input grows, and no two timings are alike. */
const ALLOWANCE = 1.2;

/** Processor time, since most of the clock's time goes in waiting on the services' rate limits. */
async function costOf(records: number): Promise<Cost> {
  const literature = literatureOfSize(records);
  const services = await startServices(literature);
  const home = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
  try {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ["--expose-gc", `--import=${import.meta.resolve("tsx")}`, RUN, `${records}`],
      { cwd: home, env: { DEEPCRITICAL_HOME: home, EMBEDDING_PROVIDER: "none", ...services.env } },
    );
    const cost: Cost = JSON.parse(stdout);
    check(
      cost.papers >= records && cost.trials === literature.trials.length && cost.pooled > 1,
      `${cost.papers} papers read, ${cost.trials} registered trials checked, ${cost.pooled} trials pooled`,
    );
    note(`${cost.cpuMs.toFixed(0)} ms; the run holds ${cost.heldMb.toFixed(1)} MB; peak ${cost.peakMb.toFixed(0)} MB`);
    return cost;
  } finally {
    await services.close();
    rmSync(home, { recursive: true });
  }
}

const [usual, ...larger] = process.argv.length > 3 ? process.argv.slice(2).map(Number) : [60, 600];
const base = await costOf(usual);
for (const records of larger) {
  const cost = await costOf(records);
  const times = records / usual;
  for (const [what, figure] of [
    ["processor time", "cpuMs"],
    ["memory held", "heldMb"],
  ] as const) {
    const ratio = cost[figure] / base[figure];
    check(
      ratio <= times * ALLOWANCE,
      `${times} times the evidence: ${ratio.toFixed(1)} times the ${what} (at most ${(times * ALLOWANCE).toFixed(0)})`,
    );
  }
}
