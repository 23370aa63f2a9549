import { type Kysely, sql } from "kysely";
import type { Migration } from "../io/database.js";
import { createMatchTables } from "./match-store.js";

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

/** One part of a record. All rows have the same `model`. */
export type VectorRow = { key: number; model: string; vector: Buffer };

export type LibraryDatabase = Kysely<{ records: RecordRow; record_index: IndexRow; record_vectors: VectorRow }>;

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
