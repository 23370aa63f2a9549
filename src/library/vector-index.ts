import { type RawBuilder, sql } from "kysely";
import type { LibraryDatabase, VectorRow } from "./schema.js";
import { isDated, withinYears, type Years } from "./years.js";

export type StoredRecord = { key: number; evidence: string };
export type Neighbour = { key: number; similarity: number };

const bytesOf = (vector: Float32Array): Buffer => Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);

/** The name of the model that made the stored vectors, if there are any. */
export async function storedModel(database: LibraryDatabase): Promise<string | undefined> {
  return (await database.selectFrom("record_vectors").select("model").limit(1).executeTakeFirst())?.model;
}

export async function dropVectorsOfOtherModels(database: LibraryDatabase, model: string): Promise<void> {
  await database.transaction().execute(async (transaction) => {
    if ((await storedModel(transaction)) !== model) await transaction.deleteFrom("record_vectors").execute();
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
  await database.transaction().execute(async (transaction) => {
    if (((await storedModel(transaction)) ?? model) !== model) return;
    const keys = records.map(({ key }) => key);
    const waiting = transaction.selectFrom("records").select(["key", "evidence"]).where("key", "in", keys);
    const now = new Map((await waiting.where(LACKS_VECTORS).execute()).map(({ key, evidence }) => [key, evidence]));
    const rows = records
      .filter(({ key, evidence }) => now.get(key) === evidence)
      .flatMap(({ key, vectors }) => vectors.map((vector): VectorRow => ({ key, model, vector: bytesOf(vector) })));
    if (rows.length > 0) await transaction.insertInto("record_vectors").values(rows).execute();
  });
}

/** An exact search. A record is as near as the nearest of its parts. */
export function nearest(database: LibraryDatabase, query: Float32Array, limit: number, years: Years) {
  const filter = isDated(years) ? sql`key in (select key from records where ${withinYears(years)})` : sql`true`;
  return neighbours(database, query, filter, limit);
}

/** Records without vectors are left out. */
export function similaritiesOf(database: LibraryDatabase, query: Float32Array, keys: readonly number[]) {
  return neighbours(database, query, sql`key in (select value from json_each(${JSON.stringify(keys)}))`, keys.length);
}

async function neighbours(
  database: LibraryDatabase,
  query: Float32Array,
  filter: RawBuilder<unknown>,
  limit: number,
): Promise<Neighbour[]> {
  const { rows } = await sql<Neighbour>`
    select key, 1 - min(vec_distance_cosine(vector, ${bytesOf(query)})) as similarity from record_vectors
    where ${filter} group by key order by similarity desc, key limit ${limit}`.execute(database);
  return rows;
}
