import type { EmbeddingService } from "../domain/embeddings.js";
import { InputError } from "../domain/errors.js";
import type { Evidence, Passage } from "../domain/evidence.js";
import { checkedQuery } from "../domain/query-limit.js";
import { withPassagesRead } from "../formats/passages.js";
import { closeDatabase } from "../io/database.js";
import { words } from "../text/words.js";
import type { EmbeddingOptions } from "./embed-records.js";
import type { ImportOptions as FileOptions, ImportedFile } from "./import-files.js";
import { openLibraryDatabase } from "./open-database.js";
import { anyWordOf, phrasesIn, type Query } from "./query.js";
import { parseRecord } from "./record-writer.js";
import { removeRecords } from "./remove.js";
import type { LibraryDatabase } from "./schema.js";
import { type RankOptions, SemanticSearch } from "./semantic-search.js";
import { countRecords, isAmong, storable } from "./statements.js";
import type { KeywordHit, MatchOptions } from "./text-engine.js";
import { TextIndex } from "./text-index.js";
import { checkYears, type Years } from "./years.js";

export type { ImportedFile };

export type ImportOptions = FileOptions & EmbeddingOptions;
export type ListOptions = { limit?: number; offset?: number };
export type Removal = { removed: number; notFound: string[] };

const PAGE_SIZE = 200;

// How many records each ranking offers to the fusion, at least.
const CANDIDATES = 200;

export type LibrarySearchOptions = Years &
  Omit<EmbeddingOptions, "onEmbedding"> & {
    /** Default: 10. */
    maxResults?: number;
    /** Ranks by keywords alone, and loads no model. */
    keyword?: boolean;
  };

/** Opens the library in PostgreSQL if there is a `databaseUrl`, else in `home`. Throws a `ConfigurationError` if it cannot be used. */
export async function openLibrary(home: string, embeddings?: EmbeddingService, databaseUrl?: string): Promise<Library> {
  return new Library(await openLibraryDatabase(home, databaseUrl), embeddings);
}

/** The user's own records. */
export class Library {
  private readonly index = new TextIndex();
  private readonly semantic: SemanticSearch | undefined;

  constructor(
    private readonly database: LibraryDatabase,
    embeddings?: EmbeddingService,
  ) {
    this.semantic = embeddings && new SemanticSearch(database, embeddings);
  }

  /**
   * Imports files and folders, then embeds every record that is still waiting. A file that cannot be read gets an
   * `error`, and the others still go in. On abort it throws the signal's reason, and what was saved stays.
   */
  async import(paths: readonly string[], options: ImportOptions = {}): Promise<{ files: ImportedFile[] }> {
    if (!Array.isArray(paths)) throw new InputError('Give the files to import as a list, such as ["papers.jsonl"].');
    // Every run opens the library, and only an import needs the readers of files.
    const { importFiles } = await import("./import-files.js");
    const files = await importFiles(this.database, this.index, paths, options);
    await this.index.settle(this.database);
    if (this.semantic && (await this.count()) > 0) await this.semantic.embedLibrary(options);
    return { files };
  }

  /** Ranks records against free text, by any of its words and by its meaning. Nothing in the text is syntax. */
  async search(text: string, options: LibrarySearchOptions = {}): Promise<Evidence[]> {
    const { maxResults = 10, since, until } = options;
    checkLimits(maxResults, options);
    checkedQuery(text);
    const semantic = options.keyword || words(text).length === 0 ? undefined : this.semantic;
    const limit = semantic ? Math.max(maxResults, CANDIDATES) : maxResults;
    const hits = await this.index.match(this.database, anyWordOf(text), limit, { since, until });
    const ranked = await semantic?.rank(text, hits, { ...options, download: true, widen: { since, until, limit } });
    return this.read((ranked ?? hits).slice(0, maxResults), text);
  }

  /** Only records that meet the query. Meaning has a say in their order, unless the newest are wanted. */
  async match(query: Query, maxResults: number, options: MatchOptions & RankOptions): Promise<Evidence[]> {
    checkLimits(maxResults, options);
    const topic = phrasesIn(query, { synonyms: false }).join(" ");
    const semantic = options.sort === "newest" || !topic ? undefined : this.semantic;
    const limit = semantic ? Math.max(maxResults, CANDIDATES) : maxResults;
    const hits = await this.index.match(this.database, query, limit, options);
    const ranked = hits.length > 1 ? await semantic?.rank(topic, hits, options) : undefined;
    return this.read((ranked ?? hits).slice(0, maxResults), phrasesIn(query).join(" "));
  }

  // Records are large, so only the winners are fetched.
  private async read(hits: readonly KeywordHit[], queryText: string): Promise<Evidence[]> {
    const keys = hits.map(({ key }) => key);
    const winners = this.database.selectFrom("records").where(isAmong(this.database, "key", keys));
    const rows = await winners.select(["key", "evidence"]).execute();
    const byKey = new Map(rows.map(({ key, evidence }) => [key, evidence]));
    return keys.flatMap((key) => byKey.get(key) ?? []).map((json) => withPassagesRead(parseRecord(json), queryText));
  }

  countMatches(query: Query, options: MatchOptions): Promise<number> {
    return this.index.count(this.database, query, options);
  }

  /** All the passages of the library's copy of a paper; none if it has no full text of it. */
  async passagesOf({ id, citation: { pmid, doi } }: Evidence): Promise<Passage[]> {
    const rows = await this.database
      .selectFrom("records")
      .select("evidence")
      .where((is) =>
        is.or([is("id", "=", storable(id)), is("pmid", "=", pmid ?? ""), is("doi", "=", doi?.toLowerCase() ?? "")]),
      )
      .orderBy("key")
      .execute();
    return rows.map((row) => parseRecord(row.evidence).passages).find((passages) => passages?.length) ?? [];
  }

  /** In the order asked for; those that the library lacks are left out. */
  async findByPmid(pmids: readonly string[]): Promise<Evidence[]> {
    if (pmids.length === 0) return [];
    const rows = await this.database.selectFrom("records").select("evidence").where("pmid", "in", pmids).execute();
    const place = ({ citation }: Evidence): number => pmids.indexOf(citation.pmid ?? "");
    const records = rows
      .map((row) => parseRecord(row.evidence))
      .map((record) => withPassagesRead(record, record.citation.title));
    return records.sort((one, other) => place(one) - place(other));
  }

  /** Every record whole, in the order of import, without holding them all in memory. */
  async *records({ offset = 0 }: Pick<ListOptions, "offset"> = {}): AsyncGenerator<Evidence> {
    checkPage(PAGE_SIZE, offset);
    for (let after: number | undefined = 0; after !== undefined; ) {
      const rows: { key: number; evidence: string }[] = await this.database
        .selectFrom("records")
        .select(["key", "evidence"])
        .where("key", ">", after)
        .orderBy("key")
        .limit(PAGE_SIZE)
        .offset(after === 0 ? offset : 0)
        .execute();
      for (const row of rows) yield parseRecord(row.evidence);
      after = rows.at(-1)?.key;
    }
  }

  /** Whole records, in the order of import. */
  async list({ limit = 50, offset = 0 }: ListOptions = {}): Promise<Evidence[]> {
    checkPage(limit, offset);
    const page = this.database.selectFrom("records").select("evidence").orderBy("key").limit(limit).offset(offset);
    return (await page.execute()).map((row) => parseRecord(row.evidence));
  }

  /** Takes evidence ids, PMIDs, PMCIDs or DOIs. */
  async remove(ids: readonly string[]): Promise<Removal> {
    if (!Array.isArray(ids)) throw new InputError('Give the records to remove as a list, such as ["pmid:32678530"].');
    return removeRecords(this.database, this.index, ids);
  }

  count(): Promise<number> {
    return countRecords(this.database);
  }

  async close(): Promise<void> {
    await Promise.all([this.index.close(), closeDatabase(this.database)]);
  }
}

function checkPage(limit: number, offset: number): void {
  if (!Number.isSafeInteger(limit) || limit < 1 || !Number.isSafeInteger(offset) || offset < 0) {
    throw new InputError("The limit must be a whole number of 1 or more, and the offset one of 0 or more.");
  }
}

function checkLimits(maxResults: number, years: Years): void {
  if (!Number.isSafeInteger(maxResults) || maxResults < 1) {
    throw new InputError("The number of results must be a whole number of 1 or more.");
  }
  checkYears(years);
}
