import { join } from "node:path";
import { sql } from "kysely";
import { InputError, UnknownRunError } from "../domain/errors.js";
import { isUnfinished, type Run } from "../domain/run.js";
import { closeDatabase, openDatabase } from "../io/database.js";
import { claimRun, takeLock } from "./claim.js";
import { fileLocks } from "./file-locks.js";
import type { RunLocks } from "./locks.js";
import { RUN_MIGRATIONS, type RunTables } from "./migrations.js";
import { type RunDatabase, readEvents, readJournal, readRun, runWriter, withoutNul } from "./run-rows.js";
import type { RunStore } from "./run-store.js";

/** Each claim holds a connection. The server's own limit comes first, and has a message that says what to do. */
const MOST_CLAIMS = 10_000;
const UNFINISHED = ["queued", "running"] as const;

/** Opens the runs in PostgreSQL, or else in `home`. Throws a `ConfigurationError` if the database cannot be used. */
export async function openRunStore(home: string, databaseUrl?: string): Promise<RunStore> {
  if (!databaseUrl) {
    const database = await openDatabase<RunTables>(join(home, "runs.db"), RUN_MIGRATIONS);
    return sqlRunStore(database, fileLocks(join(home, "locks"), database));
  }
  const [{ openPostgres }, { advisoryLocks }] = await Promise.all([
    import("../io/postgres.js"),
    import("./advisory-locks.js"),
  ]);
  const database = await openPostgres<RunTables>(databaseUrl, "runs", RUN_MIGRATIONS);
  const sessions = await openPostgres<RunTables>(databaseUrl, "runs", RUN_MIGRATIONS, MOST_CLAIMS);
  return sqlRunStore(database, advisoryLocks(sessions, database));
}

function sqlRunStore(database: RunDatabase, locks: RunLocks): RunStore {
  /**
   * The true status of those of `runs` that were saved as unfinished. It is worked out at each reading and never
   * written, so it is right on a full disk too.
   */
  async function trueStatuses(runs: readonly Pick<Run, "id" | "status">[]): Promise<Map<string, Run["status"]>> {
    const unfinished = runs.filter(isUnfinished).map(({ id }) => id);
    const held = unfinished.length > 0 ? await locks.heldAmong(unfinished) : new Set();
    const free = unfinished.filter((id) => !held.has(id));
    if (free.length === 0) return new Map();
    // Read again: a run may have ended, and let go of its lock, since it was first read.
    const rows = await database.selectFrom("runs").select(["id", "status", "shared"]).where("id", "in", free).execute();
    return new Map(
      rows.map((row) => [row.id, isUnfinished(row) ? (row.shared ? "queued" : "interrupted") : row.status]),
    );
  }

  async function statusOf(id: string): Promise<Run["status"] | undefined> {
    const row = await database.selectFrom("runs").select(["id", "status"]).where("id", "=", id).executeTakeFirst();
    return row && ((await trueStatuses([row])).get(id) ?? row.status);
  }

  async function get(given: string): Promise<Run> {
    const id = await wholeId(database, given);
    const status = await statusOf(id);
    const run = await readRun(database, id);
    if (!run) throw unknownRun(id);
    if (!isUnfinished(run)) return run;
    if (status === "interrupted") return { ...run, status, stopReason: "interrupted" };
    return status === "queued" ? { ...run, status } : run;
  }

  return {
    ...runWriter(database),
    get,
    statusOf,
    async list() {
      const rows = await database
        .selectFrom("runs")
        .select(["id", "question", "status", "created_at as createdAt", "previous_id as previousId", "mode", "answer"])
        .orderBy("created_at", "desc")
        .orderBy("id")
        .execute();
      const statuses = await trueStatuses(rows);
      return rows.map(({ previousId, mode, answer, ...row }) => ({
        ...row,
        status: statuses.get(row.id) ?? row.status,
        ...(previousId && { previousId }),
        ...(mode && { mode }),
        ...(answer && { answer }),
      }));
    },
    async delete(given) {
      const run = await get(given);
      const lock = await takeLock(locks, run.id);
      let isGone = false;
      try {
        await lock.database.transaction().execute(async (transaction) => {
          // A later version stays linked to the ones before.
          const earlier = transaction.selectFrom("runs").select("previous_id").where("id", "=", run.id);
          await transaction
            .updateTable("runs")
            .set({ previous_id: earlier })
            .where("previous_id", "=", run.id)
            .execute();
          await transaction.deleteFrom("journal").where("run_id", "=", run.id).execute();
          await transaction.deleteFrom("events").where("run_id", "=", run.id).execute();
          await transaction.deleteFrom("runs").where("id", "=", run.id).execute();
        });
        isGone = true;
      } finally {
        await lock.release(isGone);
      }
      return run;
    },
    readJournal: (runId) => readJournal(database, runId),
    readEvents: (runId, afterId = 0) => readEvents(database, runId, afterId),
    claim: (id) => claimRun(locks, id),
    async enqueue(run) {
      const claim = await claimRun(locks, run.id);
      await claim.queue(run, { shared: true }).finally(claim.release);
    },
    async listEnqueued() {
      const waiting = database
        .selectFrom("runs")
        .select("id")
        .where("shared", "=", 1)
        .where("status", "in", UNFINISHED);
      return (await waiting.orderBy("created_at").execute()).map(({ id }) => id);
    },
    async requestCancel(id) {
      await database
        .transaction()
        .execute((transaction) =>
          transaction
            .updateTable("runs")
            .set({ cancel: 1 })
            .where("id", "=", id)
            .where("status", "in", UNFINISHED)
            .execute(),
        );
    },
    adopt: ({ run, journal, events }) =>
      database.transaction().execute(async (transaction) => {
        if (await transaction.selectFrom("runs").select("id").where("id", "=", run.id).executeTakeFirst()) return false;
        const writer = runWriter(transaction);
        await writer.save(run);
        for (const entry of journal) await writer.appendToJournal(run.id, entry);
        for (const event of events) await writer.appendEvent(event);
        return true;
      }),
    async close() {
      await Promise.all([locks.close(), closeDatabase(database)]);
    },
  };
}

const unknownRun = (id: string): Error =>
  new UnknownRunError(`There is no run "${id}". See the ids with: deepcritical runs list`);

async function wholeId(database: RunDatabase, given: string): Promise<string> {
  const start = withoutNul(given).trim();
  const ids = database.selectFrom("runs").select("id");
  if (await ids.where("id", "=", start).executeTakeFirst()) return start;
  const [first, second] = await ids.where(sql<boolean>`substr(id, 1, length(${start})) = ${start}`).limit(2).execute();
  if (!first || !start) throw unknownRun(start);
  if (second) throw new InputError(`More than one run starts with "${start}". Give more of its id.`);
  return first.id;
}
