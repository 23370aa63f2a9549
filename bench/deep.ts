// Deep mode on 60 papers, against stand-ins that take 300 ms a request.
// Usage: npm run bench -- deep, or: npx tsx bench/deep.ts [--trace]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { study } from "../test/support/registered-trials.js";
import { check } from "./figures.js";
import { middle, reportSpan, runOnce, type Timing } from "./run-once.js";

const trace = process.argv.includes("--trace");
const REPEATS = trace ? 1 : 3;
const FINDINGS = [
  "Sumatriptan relieved headache in 62% of patients, against 27% with placebo (P<0.001).",
  "Adverse events with sumatriptan included chest tightness in 4% of patients.",
  "Sumatriptan inhibited the release of CGRP through a receptor mechanism.",
  "Sumatriptan relieved headache in children and in every other subgroup.",
  "High-dose sumatriptan gave no more relief than low-dose sumatriptan.",
];
const papers = Array.from({ length: 60 }, (_, at) => ({
  pmid: `${90_000_000 + at}`,
  doi: `10.5555/made-up.${at}`,
  title: `Sumatriptan for acute migraine at site ${at}: a randomized controlled trial`,
  abstract: `METHODS: We randomly assigned ${300 + at} adults with acute migraine to sumatriptan or placebo.\nRESULTS: ${FINDINGS[at % FINDINGS.length]}\nCONCLUSIONS: Sumatriptan is effective for acute migraine.`,
  year: 1965 + at,
  authors: [`Author${at} A`],
  publication_types: [at % 11 === 0 ? "Systematic Review" : "Randomized Controlled Trial"],
}));

const asked = { question: "Is sumatriptan effective for acute migraine?", papers, trials: [study(1), study(2)] };

const home = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
try {
  const runs: Timing[] = [];
  while (runs.length < REPEATS) runs.push(await runOnce(asked, home, { mode: "deep", trace }));
  check(
    runs.every(({ polite }) => polite),
    `deep: ${middle(runs, "requests")} requests (none past a rate limit)`,
  );
  reportSpan("deep", runs);
} finally {
  rmSync(home, { recursive: true });
}
