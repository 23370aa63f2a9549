// Submits 50 runs at once to `serve`, and watches their evidence, the sources' rate limits and /healthz meanwhile.
// Usage: npm run build && npx tsx bench/server.ts [runs at once]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Run } from "../src/domain/run.js";
import { study } from "../test/support/registered-trials.js";
import { busiestSecond } from "../test/support/stand-in.js";
import { startServices } from "../test/support/stand-in-services.js";
import { startCountingRelay } from "./counting-relay.js";
import { check, percentile, timed } from "./figures.js";
import { PER_SECOND } from "./run-floor.js";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const PAPERS_EACH = 20;
const LATENCY_MS = 100;
const PROBE_EVERY_MS = 20;
const HEALTH_LIMIT_MS = 100;

// Each run has a made-up drug and disease of its own, so a record shows whose it is.
const topics = ["bal", "cor", "dun", "fex", "gol", "jas", "kev", "lum", "mip", "vor"].flatMap((first) =>
  ["ab", "ek", "im", "ox", "ut"].map((second) => ({
    drug: `${first}${second}ravine`,
    disease: `${second}${first}iasis`,
  })),
);
const papers = topics.flatMap(({ drug, disease }, topic) =>
  Array.from({ length: PAPERS_EACH }, (_, at) => ({
    pmid: `${90_000_000 + topic * 100 + at}`,
    doi: `10.5555/${drug}.${at}`,
    title: `Treatment with ${drug} for ${disease} at site ${at}: a randomized controlled trial`,
    abstract: [
      `METHODS: We randomly assigned ${400 + 2 * at} adults with ${disease} to ${drug} or placebo.`,
      `RESULTS: Symptoms resolved in ${120 + at} of ${200 + at} patients with ${drug} and ${60 + at} of ${200 + at} with placebo (P<0.001).`,
      `CONCLUSIONS: In adults, ${drug} is effective for ${disease}.`,
    ].join("\n"),
    year: 2000 + at,
    authors: [`Author${at} A`],
    publication_types: ["Randomized Controlled Trial"],
  })),
);
const trials = topics.map(({ drug, disease }, topic) =>
  study(topic + 1, {
    title: `${drug} in ${disease}`,
    conditions: [disease],
    arms: [
      ["EXPERIMENTAL", drug],
      ["PLACEBO_COMPARATOR", "Placebo"],
    ],
  }),
);

const services = await startServices({ papers, trials, latencyMs: LATENCY_MS });
const relay = await startCountingRelay(services.env);
const home = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
const server = spawn(process.execPath, [CLI, "serve", "--port", "0"], {
  cwd: home,
  env: {
    DEEPCRITICAL_HOME: home,
    DEEPCRITICAL_RUNS_AT_ONCE: process.argv[2],
    EMBEDDING_PROVIDER: "none",
    ...relay.env,
  },
  stdio: ["ignore", "pipe", "inherit"],
});
const output = createInterface(server.stdout);

/** Probes go out by the clock, answered or not, so that a stall counts for as long as it lasts. */
async function probeDuring(url: string, work: Promise<unknown>): Promise<number[]> {
  const probe = async (): Promise<number> => {
    const { value, ms } = await timed(async () => (await fetch(`${url}/healthz`)).text());
    return value.includes('"ok"') ? ms : Number.POSITIVE_INFINITY;
  };
  const probes: Promise<number>[] = [];
  const clock = setInterval(() => probes.push(probe()), PROBE_EVERY_MS);
  await work.finally(() => clearInterval(clock));
  return Promise.all(probes);
}

async function research(url: string, { drug, disease }: (typeof topics)[number]) {
  const body = JSON.stringify({ question: `Is ${drug} effective for ${disease}?` });
  const headers = { "content-type": "application/json" };
  const { value: reply, ms } = await timed(() => fetch(`${url}/api/runs`, { method: "POST", headers, body }));
  if (reply.status !== 202) throw new Error(await reply.text());
  const address = `${url}/api/runs/${((await reply.json()) as Run).id}`;
  const events = await (await fetch(`${address}/events`)).text();
  const run = (await (await fetch(address)).json()) as Run;
  const whole = events + JSON.stringify(run);
  return {
    acceptedMs: ms,
    complete: run.status === "complete" && run.searches.every(({ error }) => !error),
    records: run.evidence.length,
    ownOnly:
      run.evidence.length > 0 &&
      run.evidence.every(({ citation }) => citation.title.includes(drug)) &&
      topics.every((other) => other.drug === drug || !whole.includes(other.drug)),
  };
}

try {
  const url = /http:\S+/.exec(String(await once(output, "line")))?.[0] as string;
  await probeDuring(url, sleep(500));
  const idle = percentile(await probeDuring(url, sleep(5000)), 0.99);
  const all = timed(() => Promise.all(topics.map((topic) => research(url, topic))));
  const probes = await probeDuring(url, all);
  const { value: runs, ms } = await all;

  const complete = runs.filter((run) => run.complete).length;
  const ownOnly = runs.filter((run) => run.ownOnly).length;
  const records = runs.reduce((sum, run) => sum + run.records, 0);
  check(complete === topics.length, `${complete} of ${topics.length} complete, in ${(ms / 1000).toFixed(0)} s`);
  check(ownOnly === topics.length, `${ownOnly} hold their own evidence alone (${records} records in all)`);
  const floors = Object.entries(PER_SECOND).map(([name, limit]) => {
    const sent = relay.arrivals.filter(({ service }) => service === name);
    const peak = busiestSecond(sent);
    check(peak <= limit, `${name}: ${sent.length} requests, at most ${peak} in a second (limit ${limit})`);
    return (sent.length / limit) * 1000;
  });
  const p99 = percentile(probes, 0.99);
  check(
    p99 <= HEALTH_LIMIT_MS,
    `/healthz: p99 ${p99.toFixed(1)} ms, ${(p99 / idle).toFixed(1)} times the idle server's ${idle.toFixed(1)} ms; ` +
      `slowest ${percentile(probes, 1).toFixed(0)} ms of ${probes.length} probes`,
  );
  console.log(`The last 202 came after ${Math.max(...runs.map((run) => run.acceptedMs)).toFixed(0)} ms.`);
  console.log(`The whole took ${(ms / Math.max(...floors)).toFixed(2)} times the floor that the rate limits set.`);
} finally {
  server.kill();
  await once(server, "exit");
  await relay.close();
  await services.close();
  rmSync(home, { recursive: true });
}
