import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { Kysely, PostgresAdapter, sql } from "kysely";
import { ConfigurationError } from "../domain/errors.js";
import { explainFault, LibsqlDialect } from "./database-driver.js";

/** One step of a schema. Its number is its place in the list, so released steps are never edited or reordered. */
export type Migration = (database: Kysely<unknown>) => Promise<void>;

/**
 * Opens or creates a SQLite file and brings its schema up to date. Write to it in transactions: they wait their turn
 * behind other writers. Throws a `ConfigurationError` if the file cannot be written, is damaged or is from a newer
 * release.
 */
export async function openDatabase<Tables>(
  file: string,
  migrations: readonly Migration[],
  extensions: readonly string[] = [],
): Promise<Kysely<Tables>> {
  const database = new Kysely<unknown>({ dialect: new LibsqlDialect(file, extensions) });
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await sql`pragma journal_mode = wal`.execute(database);
    // Looking first lets an up-to-date file open while another process is writing to it.
    if ((await appliedMigrations(database)) !== migrations.length) await migrate(database, migrations, file);
    return database as Kysely<Tables>;
  } catch (error) {
    await database.destroy();
    throw error instanceof ConfigurationError ? error : explainFault(error, file);
  }
}

async function appliedMigrations(database: Kysely<unknown>): Promise<number> {
  const { rows } = await sql<{ user_version: number }>`pragma user_version`.execute(database);
  return rows[0]?.user_version ?? 0;
}

// Kysely's own migrator takes no lock on SQLite, so two processes would both apply a step.
async function migrate(database: Kysely<unknown>, migrations: readonly Migration[], file: string): Promise<void> {
  await database.transaction().execute(async (transaction) => {
    const applied = await appliedMigrations(transaction);
    if (applied > migrations.length) {
      throw new ConfigurationError(
        `The database ${file} was written by a newer release of DeepCritical. ` +
          "Upgrade, or set DEEPCRITICAL_HOME to another folder.",
      );
    }
    for (const migration of migrations.slice(applied)) await migration(transaction);
    await sql`pragma user_version = ${sql.lit(migrations.length)}`.execute(transaction);
  });
}

/** Copies a SQLite file as it stands at one moment, without migrating it. Other programs may be writing to it. */
export async function copyDatabase(file: string, copy: string): Promise<void> {
  const database = new Kysely<unknown>({ dialect: new LibsqlDialect(file, []) });
  try {
    await sql`vacuum into ${copy}`.execute(database);
  } catch (error) {
    throw error instanceof ConfigurationError ? error : explainFault(error, file);
  } finally {
    await database.destroy();
  }
}

export function isPostgres<Tables>(database: Kysely<Tables>): boolean {
  return database.getExecutor().adapter instanceof PostgresAdapter;
}

/** Closes the database. SQLite is left with everything in its main file, so that a copy of that file alone is whole. */
export async function closeDatabase<Tables>(database: Kysely<Tables>): Promise<void> {
  // libsql puts off its own checkpoint until its statements are collected. Skipping one loses nothing: the log stays.
  if (!isPostgres(database)) await sql`pragma wal_checkpoint(truncate)`.execute(database).catch(() => undefined);
  await database.destroy();
}
