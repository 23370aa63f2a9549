// How long `deepcritical meta` takes, leave-one-out included, against the program's own start-up.
// Usage: npm run build && npx tsx bench/meta.ts
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const RUNS = 3;

function medianMs(args: string[]): number {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    execFileSync(process.execPath, [CLI, ...args], { stdio: "ignore" });
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? 0;
}

/** Trials of 20 to 5,000 per arm whose true effects differ, so that REML has a peak to find. */
function trial(at: number): string {
  const share = (step: number): number => (at * step) % 1;
  const n = Math.round(20 * 250 ** share(Math.SQRT2));
  const risk = 0.05 + 0.3 * share(Math.PI);
  return [`Trial ${at}`, Math.round(n * risk * (0.4 + share(Math.E))), n, Math.round(n * risk), n].join();
}

const folder = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
const startUp = medianMs(["--help"]);
console.log(`--help: ${startUp.toFixed(0)} ms`);
for (const studies of [10, 1000]) {
  const path = join(folder, "studies.csv");
  writeFileSync(
    path,
    ["study,events_t,n_t,events_c,n_c", ...Array.from({ length: studies }, (_, at) => trial(at))].join("\n"),
  );
  const time = medianMs(["meta", path]);
  console.log(`${studies} studies: ${time.toFixed(0)} ms, ${(time / startUp).toFixed(1)} times --help`);
}
rmSync(folder, { recursive: true });
