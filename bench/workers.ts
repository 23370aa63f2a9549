// "faults": 200 runs on 4 workers that are killed at random, with PostgreSQL crashed and started again once.
// "speed": the same runs on 1 worker and on 4, with a model that takes 500 ms a call and the library as the source.
// Usage: npm run build && POSTGRES_BIN=/path/to/bin npx tsx bench/workers.ts [faults | speed [runs at once on a worker]]
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "../src/domain/run.js";
import { busiestSecond } from "../test/support/stand-in.js";
import { startServices } from "../test/support/stand-in-services.js";
import { startCountingRelay } from "./counting-relay.js";
import { check } from "./figures.js";
import { type Cluster, query, startCluster } from "./workers-cluster.js";
import { PAPERS, startModel, TOPICS } from "./workers-stand-ins.js";
import { createTeam, type Team } from "./workers-team.js";

const WORKERS = 4;
/** With a key, which keeps the 200 runs to minutes. */
const PUBMED_LIMIT = 10;
const MEAN_KILL_GAP_MS = 8000;
const OUTAGE_MS = 5000;
const GIVE_UP_MS = 15 * 60_000;
const MODEL_MS = 500;
const TARGET_RATIO = 3.4;

// The database itself notes each write of a finished run, whatever the workers believe.
const NOTE_FINISHES = `
  create table finishes (id text);
  create function note_finish() returns trigger language plpgsql as
    $$ begin insert into finishes values (new.id); return new; end $$;
  create trigger note_finish after insert or update on runs
    for each row when (new.status = 'complete') execute function note_finish()`;

/** Resolves when at most `left` runs are unfinished, or it is time to give up. */
async function untilLeft(url: string, left: number): Promise<void> {
  const unfinished = "select count(*)::int from runs where status in ('queued', 'running')";
  for (const start = performance.now(); performance.now() - start < GIVE_UP_MS; await sleep(200)) {
    const [row] = await query<{ count: number }>(url, unfinished).catch(() => []);
    if (row && row.count <= left) return;
  }
}

async function storedRuns(url: string): Promise<Map<string, Run>> {
  const rows = await query<{ id: string; body: string }>(url, "select id, body from runs");
  return new Map(rows.map(({ id, body }) => [id, JSON.parse(body)]));
}

const isAnswered = (run: Run | undefined, { drug }: (typeof TOPICS)[number]): boolean =>
  run?.status === "complete" &&
  run.report?.answer === "yes" &&
  run.searches.every(({ error }) => !error) &&
  run.evidence.every(({ citation }) => citation.title.includes(drug));

const startWorkers = (team: Team, count: number, ...flags: string[]) =>
  Promise.all(Array.from({ length: count }, async () => (await team.start("worker", ...flags)).child));

async function surviveFaults(cluster: Cluster): Promise<void> {
  const url = await cluster.createDatabase("faults");
  const services = await startServices({ papers: PAPERS, latencyMs: 100 });
  const relay = await startCountingRelay(services.env);
  const team = createTeam({ DEEPCRITICAL_DATABASE_URL: url, NCBI_API_KEY: "stand-in-key", ...relay.env });
  try {
    const ask = await team.serve();
    await query(url, NOTE_FINISHES);
    const ids: string[] = [];
    for (const { question } of TOPICS) ids.push(await ask({ question, sources: ["pubmed"] }));
    const start = performance.now();
    const workers = await startWorkers(team, WORKERS);

    let kills = 0;
    async function killUntil(goal: Promise<void>): Promise<void> {
      while (await Promise.race([goal, sleep(Math.random() * 2 * MEAN_KILL_GAP_MS, true, { ref: false })])) {
        const victim = Math.floor(Math.random() * WORKERS);
        await team.end(workers[victim]);
        kills += 1;
        [workers[victim]] = await startWorkers(team, 1);
      }
    }
    await killUntil(untilLeft(url, ids.length / 2));
    await cluster.stop();
    await sleep(OUTAGE_MS);
    await cluster.start();
    await killUntil(untilLeft(url, 0));
    const seconds = (performance.now() - start) / 1000;

    const runs = await storedRuns(url);
    const answered = ids.filter((id, at) => isAnswered(runs.get(id), TOPICS[at])).length;
    const finishes = await query<{ count: number }>(url, "select count(*)::int from finishes group by id");
    const once = finishes.filter(({ count }) => count === 1).length;
    const sent = relay.arrivals.filter(({ service }) => service === "pubmed");
    const peak = busiestSecond(sent);
    const isServing = await ask({ question: TOPICS[0].question }).then(Boolean, () => false);
    console.log(`${kills} workers were killed, and PostgreSQL crashed once, in ${seconds.toFixed(0)} s.`);
    check(
      answered === ids.length,
      `${answered} of ${ids.length} answered from their own evidence, with no failed search`,
    );
    check(once === ids.length, `${once} finished once, ${finishes.length - once} more often`);
    check(peak <= PUBMED_LIMIT, `PubMed: ${sent.length} requests, at most ${peak} in a second (limit ${PUBMED_LIMIT})`);
    check(isServing && team.crashes.length === 0, `${team.crashes.length} processes ended unasked ${team.crashes}`);
    console.log(`The whole took ${(seconds / (sent.length / PUBMED_LIMIT)).toFixed(2)} times the limit's floor.`);
  } finally {
    await team.close();
    await relay.close();
    await services.close();
  }
}

/** From the first question to the last answer, on workers that are already up. */
async function secondsWith(cluster: Cluster, workers: number, atOnce: number): Promise<number> {
  const url = await cluster.createDatabase(`speed_${workers}`);
  const model = await startModel(MODEL_MS);
  const team = createTeam({ DEEPCRITICAL_DATABASE_URL: url, ...model.env });
  try {
    writeFileSync(join(team.folder, "papers.jsonl"), PAPERS.map((paper) => JSON.stringify(paper)).join("\n"));
    await once((await team.start("library", "import", "papers.jsonl")).child, "close");
    const ask = await team.serve();
    await startWorkers(team, workers, "--concurrency", `${atOnce}`);
    const start = performance.now();
    const ids: string[] = [];
    for (const { question } of TOPICS) ids.push(await ask({ question, sources: ["library"] }));
    await untilLeft(url, 0);
    const seconds = (performance.now() - start) / 1000;
    const runs = await storedRuns(url);
    const answered = ids.filter((id, at) => isAnswered(runs.get(id), TOPICS[at])).length;
    const calls = `${model.requests.length} model calls`;
    check(answered === ids.length, `${workers} × ${atOnce}: ${answered} answered, ${calls}, ${seconds.toFixed(1)} s`);
    return seconds;
  } finally {
    await team.close();
    await model.close();
  }
}

async function compareSpeed(cluster: Cluster, atOnce: number): Promise<void> {
  const ratio = (await secondsWith(cluster, 1, atOnce)) / (await secondsWith(cluster, WORKERS, atOnce));
  check(
    ratio >= TARGET_RATIO,
    `${WORKERS} workers were ${ratio.toFixed(2)} times as fast as 1 (target ${TARGET_RATIO})`,
  );
}

const [part, atOnce = "1"] = process.argv.slice(2);
const printLoad = (): void => console.log(`Load ${loadavg()[0].toFixed(1)} on ${availableParallelism()} cores.`);
const cluster = await startCluster();
try {
  printLoad();
  if (part !== "speed") await surviveFaults(cluster);
  if (part !== "faults") await compareSpeed(cluster, Number(atOnce));
  printLoad();
} finally {
  await cluster.remove();
}
