import { join } from "node:path";
import { InputError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import { closeDatabase, openDatabase } from "../io/database.js";
import { type ImportedFile, type ImportOptions, importFiles } from "./import-files.js";
import { anyWordOf, type Query } from "./query.js";
import { parseRecord } from "./record-writer.js";
import { LIBRARY_MIGRATIONS, type LibraryDatabase } from "./schema.js";
import { type MatchOptions, TextIndex } from "./text-index.js";

export type { ImportedFile, ImportOptions };

const MAX_QUERY_LENGTH = 10_000;

export type LibrarySearchOptions = {
  /** Default: 10. */
  maxResults?: number;
  /** Ranks by keywords alone, which is the only ranking so far. */
  keyword?: boolean;
  /** First year of publication. Records with no year are left out. */
  since?: number;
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
  async search(query: string, { maxResults = 10, since }: LibrarySearchOptions = {}): Promise<Evidence[]> {
    return this.match(anyWordOf(checkedQuery(query)), maxResults, { since });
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
