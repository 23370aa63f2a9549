import { availableParallelism } from "node:os";
import { sql } from "kysely";
import type { Evidence } from "../domain/evidence.js";
import type { SearchOptions } from "../domain/search.js";
import { fullTextOf } from "./full-text.js";
import type { Field, Query } from "./query.js";
import type { IndexRow, LibraryDatabase } from "./schema.js";
import { createTermWriter } from "./terms.js";
import { TermsThread } from "./terms-thread.js";
import { isDated, withinYears, type Years } from "./years.js";

export type MatchOptions = Years & Pick<SearchOptions, "sort">;
export type KeywordHit = { key: number; keyword: number };

export const TITLE_WEIGHT = 3;
// BM25 with weights for title, body, subjects, types and full text. FTS5 gives it a minus sign.
const SCORE = sql`-bm25(record_index, ${sql.lit(TITLE_WEIGHT)}, 1, 0.5, 1, 1)`;
const COLUMNS: Record<Field | "text", string> = {
  title: "title",
  types: "types",
  summary: "{title body subjects}",
  text: "-types",
};

// A batch this large means a long file, which is worth a second thread's start.
const THREAD_FROM = 1000;
const PART = 500;

/** The full-text index, and the only code that speaks FTS5. */
export class TextIndex {
  private readonly termsOf = createTermWriter();
  private thread: TermsThread | undefined;

  async add(database: LibraryDatabase, records: readonly { key: number; evidence: Evidence }[]): Promise<void> {
    if (records.length >= THREAD_FROM && availableParallelism() > 1) this.thread ??= new TermsThread();
    const parts = Array.from({ length: Math.ceil(records.length / PART) }, (_, place) =>
      records.slice(place * PART, (place + 1) * PART),
    );
    // This thread writes the first part's terms itself, sooner than wait.
    const ahead = parts.map((part, place) => (place > 0 ? this.thread?.termsOf(part.map(textsOf)) : undefined));
    // If an insert fails, nobody waits for the rest.
    void Promise.allSettled(ahead);
    for (const [place, part] of parts.entries()) {
      const terms = (await ahead[place]) ?? part.map((record) => textsOf(record).map(this.termsOf));
      const rows = part.map(({ key }, index): IndexRow => {
        const [title = "", body = "", subjects = "", types = "", fulltext = ""] = terms[index] ?? [];
        return { rowid: key, title, body, subjects, types, fulltext };
      });
      await database.insertInto("record_index").values(rows).execute();
    }
  }

  async close(): Promise<void> {
    await this.thread?.close();
  }

  /** Drops the records' vectors too: they stand for the same text. */
  async remove(database: LibraryDatabase, keys: readonly number[]): Promise<void> {
    if (keys.length === 0) return;
    await database.deleteFrom("record_index").where("rowid", "in", keys).execute();
    await database.deleteFrom("record_vectors").where("key", "in", keys).execute();
  }

  /** The best matches, in order. */
  async match(database: LibraryDatabase, query: Query, limit: number, options: MatchOptions): Promise<KeywordHit[]> {
    const expression = this.toExpression(query);
    if (!expression) return [];
    const { rows } = await sql<KeywordHit>`
      select record_index.rowid as key, ${SCORE} as keyword ${matches(expression, options)}
      order by ${options.sort === "newest" ? sql`date desc,` : sql``} keyword desc, 1 limit ${limit}`.execute(database);
    return rows;
  }

  async count(database: LibraryDatabase, query: Query, { since, until }: Years): Promise<number> {
    const expression = this.toExpression(query);
    if (!expression) return 0;
    const { rows } = await sql<{ total: number }>`
      select count(*) as total ${matches(expression, { since, until })}`.execute(database);
    return rows[0]?.total ?? 0;
  }

  /** Empty if the query has no words. Terms hold only letters and numbers, so no text becomes FTS5 syntax. */
  private toExpression(query: Query): string {
    if ("phrase" in query) {
      const terms = this.termsOf(query.phrase);
      return terms && `${COLUMNS[query.field ?? "text"]}: "${terms}"`;
    }
    const [parts, operator] = "all" in query ? [query.all, " AND "] : [query.any, " OR "];
    const expressions = [...new Set(parts.map((part) => this.toExpression(part)))].filter(Boolean);
    return expressions.length > 1 ? `(${expressions.join(operator)})` : expressions.join("");
  }
}

function textsOf({ evidence }: { evidence: Evidence }): string[] {
  const { citation, content, mesh = [], publicationTypes = [] } = evidence;
  return [
    citation.title,
    content,
    mesh.map(inReadingOrder).join(" "),
    publicationTypes.join(" "),
    fullTextOf(evidence),
  ];
}

function matches(expression: string, options: MatchOptions): ReturnType<typeof sql> {
  const joined = isDated(options) || options.sort === "newest";
  return sql`from record_index ${joined ? sql`cross join records on records.key = record_index.rowid` : sql``}
    where record_index match ${expression} ${isDated(options) ? sql`and ${withinYears(options)}` : sql``}`;
}

/** MeSH inverts its headings: "Diabetes Mellitus, Type 1/therapy" is to be found by "type 1 diabetes". */
function inReadingOrder(heading: string): string {
  const [descriptor = "", ...qualifiers] = heading.split("/");
  return [...descriptor.split(", ").reverse(), ...qualifiers].join(" ");
}
