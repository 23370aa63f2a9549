import { sql } from "kysely";
import { isPostgres } from "../io/database.js";
import { postgresVectors } from "./postgres-vectors.js";
import type { LibraryDatabase, VectorRow } from "./schema.js";
import { sqliteVectors } from "./sqlite-vectors.js";
import { asOnlyWriter, isAmong } from "./statements.js";
import type { Neighbour, VectorEngine } from "./vector-engine.js";
import { isDated, withinYears, type Years } from "./years.js";

export type StoredRecord = { key: number; evidence: string };

const engineOf = (database: LibraryDatabase): VectorEngine => (isPostgres(database) ? postgresVectors : sqliteVectors);

/** Throws a `ConfigurationError` if this database cannot compare vectors. */
export async function prepareVectors(database: LibraryDatabase): Promise<void> {
  await engineOf(database).prepare?.(database);
}

/** Call once vectors are saved: an index is built faster than it is filled. */
export async function indexVectors(database: LibraryDatabase): Promise<void> {
  await engineOf(database).index?.create(database);
}

/** The name of the model that made the stored vectors, if there are any. */
export async function storedModel(database: LibraryDatabase): Promise<string | undefined> {
  return (await database.selectFrom("record_vectors").select("model").limit(1).executeTakeFirst())?.model;
}

export async function dropVectorsOfOtherModels(database: LibraryDatabase, model: string): Promise<void> {
  await asOnlyWriter(database, async (transaction) => {
    if ((await storedModel(transaction)) === model) return;
    await engineOf(database).index?.drop(transaction);
    await transaction.deleteFrom("record_vectors").execute();
  });
}

const LACKS_VECTORS = sql<boolean>`not exists (select 1 from record_vectors where record_vectors.key = records.key)`;

export async function countUnembedded(database: LibraryDatabase): Promise<number> {
  const { rows } = await sql<{ total: number }>`
    select (select count(*) from records) - (select count(distinct key) from record_vectors) as total`.execute(
    database,
  );
  return rows[0]?.total ?? 0;
}

export function nextUnembedded(database: LibraryDatabase, after: number, limit: number): Promise<StoredRecord[]> {
  const later = database.selectFrom("records").select(["key", "evidence"]).where("key", ">", after);
  return later.where(LACKS_VECTORS).orderBy("key").limit(limit).execute();
}

/** Leaves out a record that another process has changed, removed or embedded since it was read. */
export async function saveVectors(
  database: LibraryDatabase,
  model: string,
  records: readonly (StoredRecord & { vectors: Float32Array[] })[],
): Promise<void> {
  await asOnlyWriter(database, async (transaction) => {
    const stored = await storedModel(transaction);
    if ((stored ?? model) !== model) return;
    const { encode, index } = engineOf(database);
    // An index that outlived its last vector may be for another size.
    if (!stored) await index?.drop(transaction);
    const keys = records.map(({ key }) => key);
    const waiting = transaction.selectFrom("records").select(["key", "evidence"]).where("key", "in", keys);
    const now = new Map((await waiting.where(LACKS_VECTORS).execute()).map(({ key, evidence }) => [key, evidence]));
    const rows = records
      .filter(({ key, evidence }) => now.get(key) === evidence)
      .flatMap(({ key, vectors }) => vectors.map((vector): VectorRow => ({ key, model, vector: encode(vector) })));
    if (rows.length > 0) await transaction.insertInto("record_vectors").values(rows).execute();
  });
}

export async function nearest(
  database: LibraryDatabase,
  query: Float32Array,
  limit: number,
  years: Years,
): Promise<Neighbour[]> {
  const { exact, index } = engineOf(database);
  const filter = sql<boolean>`${isDated(years) ? sql`key in (select key from records where ${withinYears(years)})` : sql`true`}`;
  const indexed = await index?.search(database, query, filter, limit);
  // An index falls short when the years leave few of its parts, or when a few long papers hold them all.
  return indexed?.length === limit ? indexed : exact(database, query, filter, limit);
}

/** Records without vectors are left out. */
export function similaritiesOf(
  database: LibraryDatabase,
  query: Float32Array,
  keys: readonly number[],
): Promise<Neighbour[]> {
  return engineOf(database).exact(database, query, isAmong(database, "key", keys), keys.length);
}
