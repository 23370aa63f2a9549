import { setTimeout as sleep } from "node:timers/promises";
import {
  createPostgresBackend,
  DelayedError,
  type Job,
  type PostgresPoolConfig,
  type PostgresQueueBackend,
  Queue,
  Worker,
} from "bullmq";
import { explainPostgresFault } from "../io/postgres-faults.js";

const NAME = "runs";
const RETRY_MS = 1000;

// A killed worker's job is free when its lock runs out. A live worker that is too busy to renew in time loses nothing,
// since it keeps its claim on the run; so the lock can be short, and BullMQ's count of such stalls means little.
const WORKER_OPTIONS = {
  lockDuration: 5000,
  lockRenewTime: 1500,
  stalledInterval: 1000,
  maxStalledCount: 1_000_000,
  runRetryDelay: RETRY_MS,
  drainDelay: 1,
};

/** How many workers in a row have died with the run when its journal had `steps` entries. */
export type Deaths = { count: number; steps: number };
type JobData = { deaths?: Deaths };

export type RunJob = { runId: string; deaths?: Deaths; noteDeaths(deaths: Deaths): Promise<void> };

/** "later" puts the job back in the queue. */
export type JobHandler = (job: RunJob) => Promise<"done" | "later">;

export type JobQueue = {
  /** A run has one job at most, and may have another once that is done. */
  add(runIds: readonly string[]): Promise<void>;
  /** The runs that have a job. */
  runIds(): Promise<string[]>;
  /** How many jobs workers hold. */
  activeCount(): Promise<number>;
  /** Takes jobs until it is closed, which waits for the handlers. */
  work(handler: JobHandler, options: { concurrency: number; onError(error: unknown): void }): Promise<Closable>;
  close(): Promise<void>;
};
type Closable = { close(): Promise<void> };

class PatientWorker extends Worker<JobData, void, string, PostgresQueueBackend, number, PostgresPoolConfig> {
  /** BullMQ pauses only after a refused connection, and would ask a database that is starting up without a break. */
  protected override async moveToActive(token: string, name?: string): Promise<Job<JobData, void, string, number>> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(RETRY_MS);
      throw error;
    }
  }
}

/** The queue of runs in a PostgreSQL database, in the schema `bullmq`. A job names a run; the run store holds the rest. */
export async function openJobQueue(url: string): Promise<JobQueue> {
  const connection = { connectionString: url, migrate: true, max: 2, connectionTimeoutMillis: 10_000, keepAlive: true };
  const explain = (error: unknown): never => {
    throw explainPostgresFault(error, url);
  };
  async function whenReady<Part extends Closable & { waitUntilReady(): Promise<unknown> }>(part: Part): Promise<Part> {
    await part.waitUntilReady().catch((error: unknown) => part.close().then(() => explain(error)));
    return part;
  }

  // A call that meets a lost connection reports it itself.
  const queue = await whenReady(new Queue(NAME, { connection }, createPostgresBackend).on("error", () => {}));
  return {
    async add(runIds) {
      const opts = { removeOnComplete: true, removeOnFail: true };
      await queue.addBulk(runIds.map((jobId) => ({ name: "run", data: {}, opts: { ...opts, jobId } }))).catch(explain);
    },
    runIds: () => queue.getRanges(["waiting", "delayed", "active"], 0, -1).catch(explain),
    activeCount: () => queue.getActiveCount().catch(explain),
    async work(handler, { concurrency, onError }) {
      const options = { ...WORKER_OPTIONS, connection, concurrency };
      const worker = new PatientWorker(NAME, (job) => handle(job, handler), options, createPostgresBackend);
      return whenReady(worker.on("error", (error) => onError(explainPostgresFault(error, url))));
    },
    close: () => queue.close(),
  };
}

async function handle(job: Job<JobData, void, string, number>, handler: JobHandler): Promise<void> {
  const noteDeaths = (deaths: Deaths): Promise<void> => job.updateData({ deaths });
  if ((await handler({ runId: job.id as string, deaths: job.data.deaths, noteDeaths })) === "done") return;
  // If this fails, the job's lock runs out, which frees it as well.
  await job.moveToDelayed(Date.now() + RETRY_MS, job.token).catch(() => {});
  throw new DelayedError();
}
