import { join } from "node:path";
import { InputError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import { closeDatabase, openDatabase } from "../io/database.js";
import { type ImportOptions as FileOptions, type ImportedFile, importFiles } from "./import-files.js";
import { anyWordOf, type Query } from "./query.js";
import { parseRecord } from "./record-writer.js";
import { removeRecords } from "./remove.js";
import { LIBRARY_MIGRATIONS, type LibraryDatabase } from "./schema.js";
import { type MatchOptions, TextIndex } from "./text-index.js";

export type { ImportedFile };

export type ImportOptions = FileOptions & {
  /** The files' text encoding. Default: UTF-8. */
  encoding?: string;
  /** Called as records are embedded, which starts once all are saved. */
  onEmbedding?: (progress: { done: number; total: number }) => void;
  onWarning?: (message: string) => void;
};

export type ListOptions = { limit?: number; offset?: number };
export type Removal = { removed: number; notFound: string[] };

const MAX_QUERY_LENGTH = 10_000;
const PAGE_SIZE = 200;

export type LibrarySearchOptions = {
  /** Default: 10. */
  maxResults?: number;
  /** Ranks by keywords alone, which is the only ranking so far. */
  keyword?: boolean;
  /** First year of publication. Records with no year are left out. */
  since?: number;
  /** Last year of publication. Records with no year are left out. */
  until?: number;
  onWarning?: (message: string) => void;
};

/** Opens the library kept in `home`. Throws a `ConfigurationError` if its file cannot be used. */
export async function openLibrary(home: string): Promise<Library> {
  return new Library(await openDatabase(join(home, "library.db"), LIBRARY_MIGRATIONS));
}

/** The user's own records. */
export class Library {
  private readonly index = new TextIndex();

  constructor(private readonly database: LibraryDatabase) {}

  /**
   * Imports files and folders. A file that cannot be read gets an `error`, and the others still go in.
   * On abort it throws the signal's reason, and what was saved until then stays.
   */
  async import(paths: readonly string[], options: ImportOptions = {}): Promise<{ files: ImportedFile[] }> {
    if (!Array.isArray(paths)) throw new InputError('Give the files to import as a list, such as ["papers.jsonl"].');
    return { files: await importFiles(this.database, this.index, paths, options) };
  }

  /** Ranks records against free text, of which any word may match. Nothing in the text is syntax. */
  async search(query: string, { maxResults = 10, since, until }: LibrarySearchOptions = {}): Promise<Evidence[]> {
    return this.match(anyWordOf(checkedQuery(query)), maxResults, { since, until });
  }

  async match(query: Query, maxResults: number, options: MatchOptions): Promise<Evidence[]> {
    if (!Number.isSafeInteger(maxResults) || maxResults < 1) {
      throw new InputError("The number of results must be a whole number of 1 or more.");
    }
    return (await this.index.match(this.database, query, maxResults, options)).map(parseRecord);
  }

  countMatches(query: Query, options: MatchOptions): Promise<number> {
    return this.index.count(this.database, query, options);
  }

  /** In the order asked for; those that the library lacks are left out. */
  async findByPmid(pmids: readonly string[]): Promise<Evidence[]> {
    if (pmids.length === 0) return [];
    const rows = await this.database.selectFrom("records").select("evidence").where("pmid", "in", pmids).execute();
    const place = ({ citation }: Evidence): number => pmids.indexOf(citation.pmid ?? "");
    return rows.map((row) => parseRecord(row.evidence)).sort((one, other) => place(one) - place(other));
  }

  /** Every record whole, in the order of import, without holding them all in memory. */
  async *records(): AsyncGenerator<Evidence> {
    for (let after: number | undefined = 0; after !== undefined; ) {
      const rows: { key: number; evidence: string }[] = await this.database
        .selectFrom("records")
        .select(["key", "evidence"])
        .where("key", ">", after)
        .orderBy("key")
        .limit(PAGE_SIZE)
        .execute();
      for (const row of rows) yield parseRecord(row.evidence);
      after = rows.at(-1)?.key;
    }
  }

  /** Whole records, in the order of import. */
  async list({ limit = 50, offset = 0 }: ListOptions = {}): Promise<Evidence[]> {
    if (!Number.isSafeInteger(limit) || limit < 1 || !Number.isSafeInteger(offset) || offset < 0) {
      throw new InputError("The limit must be a whole number of 1 or more, and the offset one of 0 or more.");
    }
    const page = this.database.selectFrom("records").select("evidence").orderBy("key").limit(limit).offset(offset);
    return (await page.execute()).map((row) => parseRecord(row.evidence));
  }

  /** Takes evidence ids, PMIDs, PMCIDs or DOIs. */
  async remove(ids: readonly string[]): Promise<Removal> {
    if (!Array.isArray(ids)) throw new InputError('Give the records to remove as a list, such as ["pmid:32678530"].');
    return removeRecords(this.database, this.index, ids);
  }

  async count(): Promise<number> {
    const { total } = await this.database
      .selectFrom("records")
      .select(({ fn }) => fn.countAll().as("total"))
      .executeTakeFirstOrThrow();
    return Number(total);
  }

  close(): Promise<void> {
    return closeDatabase(this.database);
  }
}

export function checkedQuery(query: string): string {
  if (query.length <= MAX_QUERY_LENGTH) return query;
  throw new InputError(
    `The query is too long. Shorten it to ${MAX_QUERY_LENGTH.toLocaleString("en")} characters or fewer.`,
  );
}
