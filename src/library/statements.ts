import { type RawBuilder, sql } from "kysely";
import { isPostgres } from "../io/database.js";
import { takeTransactionLock } from "../io/postgres.js";
import type { LibraryDatabase } from "./schema.js";

// Every statement here has an index made for it. Left to itself, PostgreSQL misjudges a table that is filling up.
const USE_INDEXES = sql`select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),
  set_config('work_mem', '64MB', true)`;

/** A transaction in which PostgreSQL keeps to its indexes. */
export function usingIndexes<Result>(
  database: LibraryDatabase,
  work: (transaction: LibraryDatabase) => Promise<Result>,
): Promise<Result> {
  return database.transaction().execute(async (transaction) => {
    if (isPostgres(database)) await USE_INDEXES.execute(transaction);
    return work(transaction);
  });
}

/** A transaction that no other writer runs beside: two importers must each see what the other has added. */
export function asOnlyWriter<Result>(
  database: LibraryDatabase,
  work: (transaction: LibraryDatabase) => Promise<Result>,
): Promise<Result> {
  return usingIndexes(database, async (transaction) => {
    if (isPostgres(database)) await takeTransactionLock(transaction, "library");
    return work(transaction);
  });
}

/** `column in (values)` with one parameter, which binds far faster than thousands and has no limit. */
export function isAmong(
  database: LibraryDatabase,
  column: string,
  values: readonly (string | number)[],
): RawBuilder<boolean> {
  return isPostgres(database)
    ? sql`${sql.ref(column)} = any(${values})`
    : sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`;
}

export async function countRecords(database: LibraryDatabase): Promise<number> {
  const { rows } = await sql<{ total: number }>`select count(*) as total from records`.execute(database);
  return rows[0]?.total ?? 0;
}

/** An id as its column holds it: neither database gives back a NUL or half a surrogate pair. */
export function storable(id: string): string {
  return id.replace(/[\0\p{Cs}]/gu, "\uFFFD");
}
