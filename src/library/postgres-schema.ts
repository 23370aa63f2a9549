import { sql } from "kysely";
import type { Migration } from "../io/database.js";

// A B-tree refuses a value of over 2,700 bytes, so what comes from a file is indexed by its hash.
const FIRST_TABLES = `
  create table records (
    key integer primary key, id text not null, pmid text, doi text, pmcid text, date text collate "C",
    evidence text not null, exclude using hash (id with =)
  );
  create index records_pmid on records using hash (pmid);
  create index records_doi on records using hash (doi);
  create index records_pmcid on records using hash (pmcid);

  create table record_index (
    key integer primary key, length integer not null, title text not null, body text not null, subjects text not null,
    types text not null, fulltext text not null, terms tsvector not null
  ) with (toast_tuple_target = 8160);
  create index record_index_terms on record_index using gin (terms);
  create table record_index_totals (records bigint not null, length bigint not null);
  insert into record_index_totals values (0, 0);

  create table record_vectors (key integer not null, model text not null, vector real[] not null);
  create index record_vectors_key on record_vectors (key);

  create table match_entries (key integer primary key, origin text not null, hashes text not null);
  create table match_hashes (hash bigint, key integer, kinds integer not null, primary key (hash, key));
  create function forget_matches() returns trigger language plpgsql as $$ begin
    delete from match_hashes where key = old.key
      and hash = any(array(select json_array_elements_text(hashes::json)::bigint from match_entries where key = old.key));
    delete from match_entries where key = old.key;
    return null;
  end $$;
  create trigger forget_matches after delete on records for each row execute function forget_matches();
`;

/** The tables of schema.ts. Vectors are plain arrays, so that the library opens where pgvector is missing. */
export const POSTGRES_LIBRARY_MIGRATIONS: readonly Migration[] = [
  async (database) => {
    await sql.raw(FIRST_TABLES).execute(database);
  },
];
