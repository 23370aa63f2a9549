import {
  Kysely,
  PostgresDialect,
  type PostgresPool,
  type PostgresPoolClient,
  type QueryExecutorProvider,
  sql,
} from "kysely";
import type { Pool } from "pg";
import { ConfigurationError } from "../domain/errors.js";
import type { Migration } from "./database.js";
import { DatabaseUnreachableError, databaseName, explainPostgresFault } from "./postgres-faults.js";

const POOL_SIZE = 8;
const CONNECT_TIMEOUT_MS = 10_000;

/**
 * Connects to PostgreSQL and brings the tables of the part called `name` up to date. A query that meets a restart of
 * the server rejects with a `DatabaseUnreachableError`, and later ones connect again. Throws a `ConfigurationError`
 * if the database refuses the user, is missing or is from a newer release.
 */
export async function openPostgres<Tables>(
  url: string,
  name: string,
  migrations: readonly Migration[],
  connections = POOL_SIZE,
): Promise<Kysely<Tables>> {
  const pool = explainingFaults(await createPool(url, connections), url);
  const database = new Kysely<unknown>({ dialect: new PostgresDialect({ pool }) });
  try {
    await migrate(database, name, migrations, url);
    return database as Kysely<Tables>;
  } catch (error) {
    await database.destroy();
    throw error;
  }
}

/** A pool that gives counts as numbers, and whose connections may be cut without ending the process. */
async function createPool(url: string, size = POOL_SIZE): Promise<Pool> {
  const { default: pg } = await import("pg");
  class Client extends pg.Client {
    constructor() {
      // Given to the pool, the timeout would also fail a query that only waits its turn.
      super({
        connectionString: url,
        connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
        keepAlive: true,
        fallback_application_name: "deepcritical",
      });
      this.setTypeParser(pg.types.builtins.INT8, Number);
      this.setTypeParser(pg.types.builtins.NUMERIC, Number);
      // The query under way, or the next one, reports a lost connection.
      this.on("error", () => undefined);
    }
  }
  return new pg.Pool({ Client, max: size, allowExitOnIdle: true }).on("error", () => undefined);
}

/** Holds the lock called `name`, among all users of this database, until the transaction ends. */
export async function takeTransactionLock(transaction: QueryExecutorProvider, name: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtextextended(${`deepcritical ${name}`}, 0))`.execute(transaction);
}

function explainingFaults(pool: Pool, url: string): PostgresPool {
  return {
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect().catch((error: unknown) => {
        throw explainPostgresFault(error, url);
      });
      let isLost = false;
      const query = (text: string, values: unknown[]): Promise<unknown> =>
        client.query(text, values.map(withoutNul)).catch((error: unknown) => {
          const fault = explainPostgresFault(error, url);
          isLost ||= fault instanceof DatabaseUnreachableError;
          throw fault;
        });
      return { query, release: (discard?: boolean) => client.release(isLost || discard) } as PostgresPoolClient;
    },
  };
}

/** PostgreSQL's text cannot hold NUL. JSON escapes it, so only the plain copies made for look-ups are changed. */
function withoutNul(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNul);
  return typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value;
}

async function appliedMigrations(database: Kysely<unknown>, name: string): Promise<number> {
  const table = await sql<{ oid: unknown }>`select to_regclass('schema_versions') as oid`.execute(database);
  if (!table.rows[0]?.oid) return 0;
  const { rows } = await sql<{ version: number }>`select version from schema_versions where name = ${name}`.execute(
    database,
  );
  return rows[0]?.version ?? 0;
}

async function migrate(
  database: Kysely<unknown>,
  name: string,
  migrations: readonly Migration[],
  url: string,
): Promise<void> {
  if ((await appliedMigrations(database, name)) === migrations.length) return;
  await database.transaction().execute(async (transaction) => {
    // One lock for all parts, since the first of them creates the table of versions.
    await takeTransactionLock(transaction, "migrations");
    await sql`create table if not exists schema_versions (name text primary key, version integer not null)`.execute(
      transaction,
    );
    const applied = await appliedMigrations(transaction, name);
    if (applied > migrations.length) {
      throw new ConfigurationError(
        `The PostgreSQL database ${databaseName(url)} was written by a newer release of DeepCritical. ` +
          "Upgrade, or set DEEPCRITICAL_DATABASE_URL to another database.",
      );
    }
    for (const migration of migrations.slice(applied)) await migration(transaction);
    await sql`
      insert into schema_versions values (${name}, ${migrations.length})
      on conflict (name) do update set version = excluded.version
    `.execute(transaction);
  });
}
