import { expect, onTestFinished, test, vi } from "vitest";
import { createDeepCritical } from "../../src/app/deep-critical.js";
import { QueueFullError, RunQueue } from "../../src/app/run-queue.js";
import { QUESTION, temporaryFolder } from "../support/cli.js";

/** A queue whose only source answers nothing, and only once `release` is called. */
function createQueue(limits) {
  let release: () => void;
  const released = new Promise<never[]>((resolve) => {
    release = () => resolve([]);
  });
  const app = createDeepCritical({ home: temporaryFolder(), tools: [{ name: "gate", search: () => released }] });
  const queue = new RunQueue(app, limits);
  onTestFinished(() => queue.close().then(() => app.close()));
  const statuses = (runs) => Promise.all(runs.map(async ({ id }) => (await app.runs.get(id)).status));
  async function eventsOf({ id }, signal?: AbortSignal) {
    const events = [];
    for await (const { event } of queue.events(id, 0, signal)) events.push(event);
    return events;
  }
  return { app, queue, release, statuses, eventsOf };
}

test("no more runs work than the limit allows, and each has its own events", async () => {
  const { queue, release, statuses, eventsOf } = createQueue({ running: 2, waiting: 1 });
  const runs = [await queue.start(QUESTION), await queue.start(QUESTION), await queue.start(QUESTION)];
  await expect(queue.start(QUESTION)).rejects.toThrow(QueueFullError);
  await vi.waitFor(async () => expect(await statuses(runs)).toEqual(["running", "running", "queued"]));
  expect(await eventsOf(runs[2], AbortSignal.timeout(10))).toEqual([]);
  release();
  for (const run of runs) expect(new Set((await eventsOf(run)).map(({ runId }) => runId))).toEqual(new Set([run.id]));
  expect(await statuses(runs)).toEqual(["complete", "complete", "complete"]);
});

test("closing interrupts runs even if their source ignores it, and takes no more", async () => {
  const { queue, statuses } = createQueue({ running: 1 });
  const runs = [await queue.start(QUESTION), await queue.start(QUESTION)];
  await queue.close();
  expect(await statuses(runs)).toEqual(["interrupted", "interrupted"]);
  await expect(queue.start(QUESTION)).rejects.toThrow(/stopping/);
});

test("a run that is conducted outside the queue reads as running, and a cancel reaches it", async () => {
  const { app, queue, statuses } = createQueue({});
  const outside = app.research(QUESTION);
  await vi.waitFor(async () => expect(await statuses(await app.runs.list())).toEqual(["running"]), { timeout: 30_000 });
  expect((await queue.cancel((await app.runs.list())[0].id)).status).toBe("cancelled");
  expect((await outside).status).toBe("cancelled");
});

test("a cancelled run is queued again and finished, with its events told once", async () => {
  const { queue, release, statuses, eventsOf } = createQueue({});
  const run = await queue.start(QUESTION);
  await queue.cancel(run.id);
  release();
  await queue.resume(run.id);
  const types = (await eventsOf(run)).map(({ type }) => type);
  expect(types.filter((type) => ["started", "complete"].includes(type))).toEqual(["started", "complete"]);
  expect(await statuses([run])).toEqual(["complete"]);
});
