import { type Kysely, sql } from "kysely";
import type { Migration } from "../io/database.js";

export type RecordRow = {
  /** Stays the same when a record is revised or gains a better id, so other tables refer to this. */
  key: number;
  id: string;
  pmid: string | null;
  doi: string | null;
  pmcid: string | null;
  date: string | null;
  /** The record as JSON; the columns above are copies for look-ups. */
  evidence: string;
};

export type IndexRow = {
  rowid: number;
  title: string;
  body: string;
  subjects: string;
  types: string;
  fulltext: string;
};

/** One part of a record. All rows have the same `model`. PostgreSQL takes the vector as text. */
export type VectorRow = { key: number; model: string; vector: Buffer | string };

export type LibraryDatabase = Kysely<{ records: RecordRow; record_index: IndexRow; record_vectors: VectorRow }>;

const createMatchTables: Migration = async (database) => {
  await sql`create table match_entries (key integer primary key, origin text not null, hashes text not null)`.execute(
    database,
  );
  await sql`create table match_hashes (
    hash integer not null, key integer not null, kinds integer not null, primary key (hash, key)
  ) without rowid`.execute(database);
  // Keys are used again, so whatever deletes a record must take these with it.
  await sql`create trigger forget_matches after delete on records begin
    delete from match_hashes where key = old.key
      and hash in (select value from match_entries, json_each(hashes) where match_entries.key = old.key);
    delete from match_entries where key = old.key;
  end`.execute(database);
};

/** For SQLite. A new step needs its twin in postgres-schema.ts. */
export const LIBRARY_MIGRATIONS: readonly Migration[] = [
  async (database) => {
    await database.schema
      .createTable("records")
      .addColumn("key", "integer", (column) => column.primaryKey())
      .addColumn("id", "text", (column) => column.notNull().unique())
      .addColumn("pmid", "text")
      .addColumn("doi", "text")
      .addColumn("pmcid", "text")
      .addColumn("date", "text")
      .addColumn("evidence", "text", (column) => column.notNull())
      .execute();
    for (const column of ["pmid", "doi", "pmcid"]) {
      await database.schema.createIndex(`records_${column}`).on("records").column(column).execute();
    }
    // The index is fed finished terms (see terms.ts), so its tokenizer has only to split at spaces.
    await sql`create virtual table record_index using fts5(
      title, body, subjects, types, fulltext, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '.,'"
    )`.execute(database);
    // A plain table, unlike sqlite-vec's own, takes vectors of any size and opens where that extension is missing.
    await database.schema
      .createTable("record_vectors")
      .addColumn("key", "integer", (column) => column.notNull())
      .addColumn("model", "text", (column) => column.notNull())
      .addColumn("vector", "blob", (column) => column.notNull())
      .execute();
    await database.schema.createIndex("record_vectors_key").on("record_vectors").column("key").execute();
  },
  createMatchTables,
];
