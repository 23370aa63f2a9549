// Runs benchmarks in turn, and ends with those that missed a target.
// Usage: npm run bench [-- name ...]. With no name it runs the speed benchmarks, and `-- --list` names them all.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { sharedDataMissing } from "../test/support/shared-data.js";
import { check, note, skip, timed } from "./figures.js";

/** Says what is missing here, if anything is. */
type Need = () => string | undefined;
type Benchmark = { about: string; script?: string; needs?: Need[] };

const canRun = (program: string): boolean => spawnSync(program, ["--version"]).status === 0;
const data: Need = () => sharedDataMissing;
const python: Need = () => (canRun("python3") ? undefined : "needs python3 on the PATH");
const postgres: Need = () =>
  canRun(join(process.env.POSTGRES_BIN ?? "", "initdb"))
    ? undefined
    : "needs PostgreSQL's programs, on the PATH or in the folder that POSTGRES_BIN names";

const USUAL: Record<string, Benchmark> = {
  startup: { about: "--help against a bare Node" },
  run: { about: "a default run against slow sources" },
  deep: { about: "deep mode against slow sources" },
  evidence: { about: "a run's evidence at ten times the usual size" },
  scale: { about: "import, duplicates and search at ten times the usual size", needs: [data] },
  peers: { about: "beside Python packages that do the same jobs", script: "peers/main", needs: [data, python] },
};

const BY_NAME: Record<string, Benchmark> = {
  server: { about: "50 runs at once on one server" },
  workers: { about: "200 runs on workers that are killed, and 4 workers against 1", needs: [postgres] },
  limits: { about: "each stated limit, passed under a cap on memory" },
  meta: { about: "the meta command on large tables" },
  verdicts: { about: "the judge's answers against labelled questions", needs: [data] },
  verifier: { about: "the verifier on true and falsified claims", needs: [data] },
  appraisal: { about: "study designs and sizes against labels", needs: [data] },
  sections: { about: "the roles of an abstract's sentences", needs: [data] },
  "extract-counts": { about: "trials' counts read from whole articles", needs: [data] },
  retrieval: { about: "the library's ranking on SciFact", needs: [data] },
  dedupe: { about: "duplicates found in labelled sets", needs: [data] },
};

const ALL = new Map(Object.entries({ ...USUAL, ...BY_NAME }));

function list(heading: string, benchmarks: Record<string, Benchmark>): void {
  console.log(heading);
  for (const [name, { about }] of Object.entries(benchmarks)) console.log(`  ${name.padEnd(16)}${about}`);
}

/** Each has a process of its own, so that none inherits another's memory, caches or rate limits. */
async function runInTurn(names: string[]): Promise<void> {
  const outcomes: (() => void)[] = [];
  for (const [at, name] of names.entries()) {
    const { about, script = name, needs = [] } = ALL.get(name) as Benchmark;
    console.log(`\n[${at + 1}/${names.length}] ${name}: ${about}`);
    const missing = needs.flatMap((need) => need() ?? []).join(", and ");
    if (missing) {
      skip(missing);
      outcomes.push(() => skip(`${name}: ${missing}`));
      continue;
    }
    const path = fileURLToPath(new URL(`${script}.ts`, import.meta.url));
    const { value, ms } = await timed(() => spawnSync(process.execPath, ["--import=tsx", path], { stdio: "inherit" }));
    note(`Took ${(ms / 1000).toFixed(0)} s.`);
    outcomes.push(() => check(value.status === 0, name));
  }
  console.log("\nIn all:");
  for (const print of outcomes) print();
}

const { values: flags, positionals: names } = parseArgs({ allowPositionals: true, strict: false });
const unknown = [...names, ...Object.keys(flags).map((flag) => `--${flag}`)].filter(
  (word) => !ALL.has(word) && word !== "--list" && word !== "--help",
);
if (unknown.length > 0) {
  console.error(`There is no benchmark named "${unknown[0]}".`);
  process.exitCode = 2;
}
if (unknown.length > 0 || flags.list || flags.help) {
  list("Run by default:", USUAL);
  list("Run by name, as in `npm run bench -- server verdicts`:", BY_NAME);
} else await runInTurn(names.length > 0 ? names : Object.keys(USUAL));
