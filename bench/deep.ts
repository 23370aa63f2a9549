// How long deep mode takes at 300 ms a request, against the floor that the services' rate limits set.
// Usage: npx tsx bench/deep.ts
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DeepCritical } from "../src/app/deep-critical.js";
import { loadSettings } from "../src/app/settings.js";
import { study } from "../test/support/registered-trials.js";
import { startServices } from "../test/support/stand-in-services.js";

const LATENCY_MS = 300;
const RUNS = 3;
const PER_SECOND = { pubmed: 3, europepmc: 5, clinicaltrials: 1, crossref: 5 };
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

const services = await startServices({ papers, trials: [study(1), study(2)], latencyMs: LATENCY_MS });
const home = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
Object.assign(process.env, services.env, { LLM_PROVIDER: "none", EMBEDDING_PROVIDER: "none", NCBI_API_KEY: "" });
const app = new DeepCritical(loadSettings(), { home });

for (let turn = 0; turn < RUNS; turn++) {
  services.requests.length = 0;
  const start = performance.now();
  const sources = ["pubmed", "europepmc", "clinicaltrials"];
  const run = await app.research("Is sumatriptan effective for acute migraine?", {
    mode: "deep",
    judge: "builtin",
    sources,
  });
  const took = performance.now() - start;
  const loads = Object.entries(PER_SECOND).map(([name, limit]) => {
    const sent = services.requests.filter(({ service }) => service === name);
    // The busiest service's last request can leave no sooner than this, and then takes its time.
    return { name, sent, floor: (Math.ceil(sent.length / limit) - 1) * 1000 + LATENCY_MS };
  });
  const floor = Math.max(...loads.map((load) => load.floor));
  console.log(
    `${run.subQuestions?.length} sub-questions: ${took.toFixed(0)} ms, ${(took / floor).toFixed(2)} times the floor of ${floor} ms`,
  );
  const lastReply = Math.max(...services.requests.map(({ at }) => at)) + LATENCY_MS - start;
  console.log(`  to the last reply, before the report is computed: ${(lastReply / floor).toFixed(2)} times the floor`);
  for (const { name, sent } of loads)
    console.log(`  ${name}: sent at ${sent.map(({ at }) => ((at - start) / 1000).toFixed(1)).join(" ")} s`);
  await sleep(1100);
}
await app.close();
await services.close();
rmSync(home, { recursive: true });
