import PQueue from "p-queue";
import type { Run } from "../domain/run.js";
import { openJobQueue } from "../runs/job-queue.js";
import type { DeepCritical } from "./deep-critical.js";
import { type Dispatcher, QueueFullError } from "./local-dispatcher.js";

/** Leaves each run to the workers of this PostgreSQL database. Refuses one while `mostWaiting` wait for a worker. */
export async function openSharedDispatcher(
  app: DeepCritical,
  databaseUrl: string,
  mostWaiting = Number.POSITIVE_INFINITY,
): Promise<Dispatcher> {
  const store = await app.queueing.store();
  const jobs = await openJobQueue(databaseUrl);
  // One at a time, or every run of a burst would find room.
  const turns = new PQueue({ concurrency: 1 });

  async function enqueue(run: Run): Promise<void> {
    const unfinished = (await store.listEnqueued()).length;
    if (unfinished >= mostWaiting && unfinished - (await jobs.activeCount()) >= mostWaiting) {
      throw new QueueFullError(
        `${mostWaiting} runs are waiting for a worker. Ask again later, or start more workers: deepcritical worker`,
      );
    }
    await store.enqueue(run);
    // The run is safe once it is stored: workers add any job that is missing.
    await jobs.add([run.id]).catch(() => {});
  }

  return {
    dispatch: ({ run }) => turns.add(() => enqueue(run)),
    close: () => turns.onIdle().then(jobs.close),
  };
}
