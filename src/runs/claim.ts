import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, RunCancelled, RunElsewhereError, RunHandedBack } from "../domain/errors.js";
import type { Run } from "../domain/run.js";
import type { RunLock, RunLocks } from "./locks.js";
import { type RunDatabase, readJournal, readRun, runWriter } from "./run-rows.js";
import type { RunClaim } from "./run-store.js";

const NEWS_MS = 500;
// A lock is also held for a moment by a process that only looks, or whose run has just ended.
const TRIES = 10;
const RETRY_MS = 50;

export async function takeLock(locks: RunLocks, id: string): Promise<RunLock> {
  for (let tried = 0; tried < TRIES; tried++) {
    const lock = await locks.take(id);
    if (lock) return lock;
    await sleep(RETRY_MS);
  }
  throw new RunElsewhereError(`Run ${id} is under way in another process. Wait for it to end, or stop it there.`);
}

export async function claimRun(locks: RunLocks, id: string): Promise<RunClaim> {
  const { database, release } = await takeLock(locks, id);
  const stop = new AbortController();
  const readState = () =>
    database.selectFrom("runs").select(["status", "cancel"]).where("id", "=", id).executeTakeFirst();
  const timer = setInterval(() => {
    readState().then(
      (state) => state?.cancel && stop.abort(new RunCancelled("The run was cancelled.")),
      (cause) => stop.abort(new RunHandedBack(messageOf(cause), { cause })),
    );
  }, NEWS_MS).unref();

  const dropEvents = (transaction: RunDatabase): Promise<unknown> =>
    transaction.deleteFrom("events").where("run_id", "=", id).execute();
  let released: Promise<void> | undefined;
  return {
    ...runWriter(database),
    signal: stop.signal,
    read: () => readRun(database, id),
    queue: (run, { shared = false } = {}) =>
      database.transaction().execute(async (transaction) => {
        const latest = (await readRun(transaction, id)) ?? run;
        if (latest.status === "complete") return latest;
        if (wasUnheard(latest)) await forgetFailures(transaction, id);
        const queued: Run = { ...latest, status: "queued", stopReason: null };
        await runWriter(transaction).save(queued);
        await transaction
          .updateTable("runs")
          .set({ shared: Number(shared), cancel: 0 })
          .where("id", "=", id)
          .execute();
        await dropEvents(transaction);
        return queued;
      }),
    async rewind() {
      await database.transaction().execute(dropEvents);
      return readJournal(database, id);
    },
    release() {
      clearInterval(timer);
      released ??= readState().then(
        (state) => release(!state || state.status === "complete"),
        () => release(false),
      );
      return released;
    },
  };
}

/** It failed because no source answered, in time or at all. Its journal as it stands could only end the same way. */
const wasUnheard = ({ status, stopReason }: Run): boolean => status === "failed" && stopReason !== "error";

async function forgetFailures(transaction: RunDatabase, id: string): Promise<void> {
  for (const { key, kind, outcome } of await readJournal(transaction, id)) {
    if (kind !== "clock" && "value" in outcome) continue;
    await transaction.deleteFrom("journal").where("run_id", "=", id).where("key", "=", key).execute();
  }
}
