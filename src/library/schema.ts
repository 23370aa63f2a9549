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

export type IndexRow = { rowid: number; title: string; body: string; subjects: string; types: string };

export type LibraryDatabase = Kysely<{ records: RecordRow; record_index: IndexRow }>;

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
      title, body, subjects, types, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '.,'"
    )`.execute(database);
  },
];
