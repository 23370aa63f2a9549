import type { SearchOptions } from "../domain/search.js";
import type { Field } from "./query.js";
import type { IndexRow, LibraryDatabase } from "./schema.js";
import type { Years } from "./years.js";

export type MatchOptions = Years & Pick<SearchOptions, "sort">;
export type KeywordHit = { key: number; keyword: number };

export type Column = Exclude<keyof IndexRow, "rowid">;
/** Index terms in a row, joined by spaces, and where to seek them. Terms hold only letters, digits, "." and ",". */
export type Phrase = {
  terms: string;
  columns: readonly Column[];
  /** What `countHolders` gave, if it has been asked. */
  holders?: number;
};
/** A query in index terms. No group is empty. */
export type TermQuery = Phrase | { operator: "AND" | "OR"; parts: TermQuery[] };

// BM25's usual constants, which FTS5 has too.
export const K1 = 1.2;
export const B = 0.75;
/** In the order of the index's columns. */
export const WEIGHTS: Record<Column, number> = { title: 3, body: 1, subjects: 0.5, types: 1, fulltext: 1 };

export const COLUMNS_OF: Record<Field | "text", readonly Column[]> = {
  title: ["title"],
  types: ["types"],
  summary: ["title", "body", "subjects"],
  text: ["title", "body", "subjects", "fulltext"],
};

/** One database's way to keep terms and to rank them by BM25. */
export type TextEngine = {
  insert(database: LibraryDatabase, rows: readonly IndexRow[]): Promise<void>;
  remove(database: LibraryDatabase, keys: readonly number[]): Promise<void>;
  /** Readies the index for searches after many inserts. */
  settle?(database: LibraryDatabase): Promise<void>;
  match(database: LibraryDatabase, query: TermQuery, limit: number, options: MatchOptions): Promise<KeywordHit[]>;
  count(database: LibraryDatabase, query: TermQuery, years: Years): Promise<number>;
  /** How many records hold each phrase. Counting stops at `most`. */
  countHolders(database: LibraryDatabase, phrases: readonly Phrase[], most: number): Promise<number[]>;
};
