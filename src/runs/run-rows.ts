import { type Kysely, sql } from "kysely";
import { z } from "zod";
import { ConfigurationError } from "../domain/errors.js";
import type { NumberedEvent, ResearchEvent } from "../domain/events.js";
import { type Run, RunSchema } from "../domain/run.js";
import { JOURNAL_VERSION, type JournalEntry, JournalEntrySchema } from "./journal-entry.js";
import type { RunTables } from "./migrations.js";
import type { RunWriter } from "./run-store.js";

export type RunDatabase = Kysely<RunTables>;
type Stored = { version: number; body: string };

// An event is only passed on, so no more of it is checked than every type has.
const StoredEventSchema = z.looseObject({ type: z.string(), runId: z.string(), message: z.string() });

const stored = (value: unknown): Stored => ({ version: JOURNAL_VERSION, body: JSON.stringify(value) });

/** PostgreSQL takes no NUL in text. A body has it escaped. */
export const withoutNul = (text: string): string => text.replaceAll("\0", " ");

/** Writes through `database`. Inside a transaction each write is a part of it, and otherwise has one of its own. */
export function runWriter(database: RunDatabase): RunWriter {
  async function write(statement: (target: RunDatabase) => { execute(): Promise<unknown> }): Promise<void> {
    if (database.isTransaction) await statement(database).execute();
    else await database.transaction().execute((transaction) => statement(transaction).execute());
  }
  return {
    save(run) {
      const { id, status, createdAt, previousId = null } = run;
      const row = {
        question: withoutNul(run.question),
        status,
        created_at: createdAt,
        previous_id: previousId,
        mode: run.mode,
        answer: run.report?.answer ?? null,
        ...stored(run),
      };
      return write((target) =>
        target
          .insertInto("runs")
          .values({ id, ...row })
          .onConflict((conflict) =>
            conflict.column("id").doUpdateSet((it) => ({ ...row, body: it.ref("excluded.body") })),
          ),
      );
    },
    appendToJournal(runId, entry) {
      const position = sql<number>`(select coalesce(max(position) + 1, 0) from journal where run_id = ${runId})`;
      return write((target) =>
        target
          .insertInto("journal")
          .values({ run_id: runId, key: withoutNul(entry.key), position, ...stored(entry) })
          .onConflict((conflict) =>
            conflict
              .columns(["run_id", "key"])
              .doUpdateSet((it) => ({ version: JOURNAL_VERSION, body: it.ref("excluded.body") })),
          ),
      );
    },
    appendEvent: ({ id, event }) =>
      write((target) => target.insertInto("events").values({ run_id: event.runId, id, ...stored(event) })),
  };
}

export async function readRun(database: RunDatabase, id: string): Promise<Run | undefined> {
  const row = await database.selectFrom("runs").select(["version", "body"]).where("id", "=", id).executeTakeFirst();
  return row && parseStored(RunSchema, row, `Run ${id}`);
}

export async function readJournal(database: RunDatabase, runId: string): Promise<JournalEntry[]> {
  const rows = await database
    .selectFrom("journal")
    .select(["version", "body"])
    .where("run_id", "=", runId)
    .orderBy("position")
    .execute();
  return rows.map((row) => parseStored(JournalEntrySchema, row, `The journal of run ${runId}`));
}

export async function readEvents(database: RunDatabase, runId: string, afterId: number): Promise<NumberedEvent[]> {
  const rows = await database
    .selectFrom("events")
    .selectAll()
    .where("run_id", "=", runId)
    .where("id", ">", afterId)
    .orderBy("id")
    .execute();
  return rows.map((row) => ({
    id: row.id,
    event: parseStored(StoredEventSchema, row, `An event of run ${runId}`) as ResearchEvent,
  }));
}

function parseStored<Value>(schema: z.ZodType<Value>, { version, body }: Stored, what: string): Value {
  if (version > JOURNAL_VERSION) {
    throw new ConfigurationError(`${what} was saved by a newer release of DeepCritical. Upgrade to open it.`);
  }
  try {
    return schema.parse(JSON.parse(body));
  } catch (cause) {
    throw new ConfigurationError(`${what} is damaged. Restore the database from a backup, or ask the question again.`, {
      cause,
    });
  }
}
