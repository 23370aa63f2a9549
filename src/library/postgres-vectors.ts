import { type RawBuilder, sql } from "kysely";
import { ConfigurationError, messageOf } from "../domain/errors.js";
import { takeTransactionLock } from "../io/postgres.js";
import { DatabaseUnreachableError } from "../io/postgres-faults.js";
import type { LibraryDatabase } from "./schema.js";
import { asOnlyWriter } from "./statements.js";
import type { Neighbour, VectorEngine } from "./vector-engine.js";

// The limits of pgvector's HNSW index: the size of a vector, and how many one search gives.
const MOST_DIMENSIONS = 2000;
const MOST_PARTS = 1000;

const indexed = (dimensions: number): RawBuilder<unknown> => sql`(vector::vector(${sql.lit(dimensions)}))`;
const distanceTo = (query: Float32Array): RawBuilder<number> =>
  sql`${indexed(query.length)} <=> ${`[${query.join()}]`}::vector`;

/** Enables pgvector if need be, and gives its version. Throws a `ConfigurationError` if it cannot be had. */
export async function enablePgvector(database: LibraryDatabase): Promise<string> {
  const { rows } = await sql<{ version: string }>`
    select extversion as version from pg_extension where extname = 'vector'`.execute(database);
  if (rows[0]) return rows[0].version;
  try {
    await database.transaction().execute(async (transaction) => {
      await takeTransactionLock(transaction, "pgvector");
      await sql`create extension if not exists vector`.execute(transaction);
    });
  } catch (error) {
    if (error instanceof DatabaseUnreachableError) throw error;
    const reason = messageOf(error instanceof ConfigurationError ? error.cause : error);
    throw new ConfigurationError(
      `Search by meaning needs pgvector, which could not be enabled (${reason}). ` +
        'Install it on the PostgreSQL server, and run "create extension vector" in this database as a superuser.',
      { cause: error },
    );
  }
  return enablePgvector(database);
}

async function hasIndex(database: LibraryDatabase): Promise<boolean> {
  const { rows } = await sql<{ oid: unknown }>`select to_regclass('record_vectors_hnsw') as oid`.execute(database);
  return Boolean(rows[0]?.oid);
}

/** With pgvector. */
export const postgresVectors: VectorEngine = {
  encode: (vector) => `{${vector.join()}}`,

  async prepare(database) {
    await enablePgvector(database);
  },

  async exact(database, query, filter, limit) {
    const { rows } = await sql<Neighbour>`
      select key, 1 - min(${distanceTo(query)}) as similarity from record_vectors
      where ${filter} group by key order by similarity desc, key limit ${limit}`.execute(database);
    return rows;
  },

  index: {
    async create(database) {
      if (await hasIndex(database)) return;
      await asOnlyWriter(database, async (transaction) => {
        const { rows } = await sql<{ size: number }>`
          select cardinality(vector) as size from record_vectors limit 1`.execute(transaction);
        if (!rows[0] || rows[0].size > MOST_DIMENSIONS) return;
        // A parallel build needs more shared memory than a container has by default.
        await sql`set local max_parallel_maintenance_workers = 0`.execute(transaction);
        await sql`create index if not exists record_vectors_hnsw on record_vectors
          using hnsw (${indexed(rows[0].size)} vector_cosine_ops)`.execute(transaction);
      });
    },

    async drop(database) {
      await sql`drop index if exists record_vectors_hnsw`.execute(database);
    },

    search(database, query, filter, limit) {
      return database.transaction().execute(async (transaction) => {
        await sql`set local hnsw.ef_search = ${sql.lit(MOST_PARTS)}`.execute(transaction);
        const { rows } = await sql<Neighbour>`
          select key, 1 - min(distance) as similarity from (
            select key, ${distanceTo(query)} as distance from record_vectors order by 2 limit ${sql.lit(MOST_PARTS)}
          ) as parts where ${filter} group by key order by similarity desc, key limit ${limit}`.execute(transaction);
        return rows;
      });
    },
  },
};
