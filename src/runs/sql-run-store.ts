import { join } from "node:path";
import { type Kysely, sql } from "kysely";
import { z } from "zod";
import { ConfigurationError, InputError, UnknownRunError } from "../domain/errors.js";
import type { NumberedEvent, ResearchEvent } from "../domain/events.js";
import { type Run, RunSchema, type RunSummary } from "../domain/run.js";
import { closeDatabase, openDatabase } from "../io/database.js";
import { JOURNAL_VERSION, type JournalEntry, JournalEntrySchema } from "./journal-entry.js";
import { RUN_MIGRATIONS, type RunTables } from "./migrations.js";
import type { RunStore } from "./run-store.js";

// An event is only passed on, so no more of it is checked than every type has.
const StoredEventSchema = z.looseObject({ type: z.string(), runId: z.string(), message: z.string() });

/** Opens the runs kept in `home`. Throws a `ConfigurationError` if their file cannot be used. */
export async function openRunStore(home: string): Promise<RunStore> {
  return new SqlRunStore(await openDatabase<RunTables>(join(home, "runs.db"), RUN_MIGRATIONS));
}

class SqlRunStore implements RunStore {
  constructor(private readonly database: Kysely<RunTables>) {}

  async save(run: Run): Promise<void> {
    const { id, question, status, createdAt } = run;
    const row = {
      question,
      status,
      created_at: createdAt,
      version: JOURNAL_VERSION,
      body: JSON.stringify(run),
      pid: process.pid,
    };
    await this.database.transaction().execute((transaction) =>
      transaction
        .insertInto("runs")
        .values({ id, ...row })
        .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
        .execute(),
    );
  }

  async get(id: string): Promise<Run> {
    return parseRun(await findRun(this.database, id));
  }

  list(): Promise<RunSummary[]> {
    return this.database
      .selectFrom("runs")
      .select(["id", "question", "status", "created_at as createdAt"])
      .orderBy("created_at", "desc")
      .orderBy("id")
      .execute();
  }

  delete(id: string): Promise<Run> {
    return this.database.transaction().execute(async (transaction) => {
      const row = await findRun(transaction, id);
      const run = parseRun(row);
      await transaction.deleteFrom("journal").where("run_id", "=", row.id).execute();
      await transaction.deleteFrom("events").where("run_id", "=", row.id).execute();
      await transaction.deleteFrom("runs").where("id", "=", row.id).execute();
      return run;
    });
  }

  /** An entry with a key that the run already has replaces the earlier one, in its place. */
  async appendToJournal(runId: string, entry: JournalEntry): Promise<void> {
    const stored = { version: JOURNAL_VERSION, body: JSON.stringify(entry) };
    const position = sql<number>`(select count(*) from journal where run_id = ${runId})`;
    await this.database.transaction().execute((transaction) =>
      transaction
        .insertInto("journal")
        .values({ run_id: runId, key: entry.key, position, ...stored })
        .onConflict((conflict) => conflict.columns(["run_id", "key"]).doUpdateSet(stored))
        .execute(),
    );
  }

  async readJournal(runId: string): Promise<JournalEntry[]> {
    const rows = await this.database
      .selectFrom("journal")
      .select(["version", "body"])
      .where("run_id", "=", runId)
      .orderBy("position")
      .execute();
    return rows.map((row) => parseStored(JournalEntrySchema, row, `The journal of run ${runId}`));
  }

  async appendEvent({ id, event }: NumberedEvent): Promise<void> {
    const row = { run_id: event.runId, id, version: JOURNAL_VERSION, body: JSON.stringify(event) };
    await this.database.transaction().execute((transaction) => transaction.insertInto("events").values(row).execute());
  }

  async readEvents(runId: string): Promise<NumberedEvent[]> {
    const rows = await this.database
      .selectFrom("events")
      .selectAll()
      .where("run_id", "=", runId)
      .orderBy("id")
      .execute();
    return rows.map((row) => ({
      id: row.id,
      event: parseStored(StoredEventSchema, row, `An event of run ${runId}`) as ResearchEvent,
    }));
  }

  listUnfinished(): Promise<{ id: string; pid: number | null }[]> {
    return this.database
      .selectFrom("runs")
      .select(["id", "pid"])
      .where("status", "in", ["queued", "running"])
      .execute();
  }

  close(): Promise<void> {
    return closeDatabase(this.database);
  }
}

type StoredRun = Pick<RunTables["runs"], "id" | "version" | "body">;

async function findRun(database: Kysely<RunTables>, given: string): Promise<StoredRun> {
  const start = given.trim();
  // A whole id sorts before the longer ids that start with it.
  const [first, second] = await database
    .selectFrom("runs")
    .select(["id", "version", "body"])
    .where(sql<boolean>`substr(id, 1, length(${start})) = ${start}`)
    .orderBy("id")
    .limit(2)
    .execute();
  if (!first || !start)
    throw new UnknownRunError(`There is no run "${start}". See the ids with: deepcritical runs list`);
  if (second && first.id !== start) {
    throw new InputError(`More than one run starts with "${start}". Give more of its id.`);
  }
  return first;
}

function parseRun(row: StoredRun): Run {
  return parseStored(RunSchema, row, `Run ${row.id}`);
}

function parseStored<Value>(schema: z.ZodType<Value>, { version, body }: Omit<StoredRun, "id">, what: string): Value {
  if (version > JOURNAL_VERSION) {
    throw new ConfigurationError(`${what} was saved by a newer release of DeepCritical. Upgrade to open it.`);
  }
  try {
    return schema.parse(JSON.parse(body));
  } catch (cause) {
    throw new ConfigurationError(`${what} is damaged. Restore runs.db from a backup, or ask the question again.`, {
      cause,
    });
  }
}
