import { sql } from "kysely";
import type { Evidence } from "../domain/evidence.js";
import type { SearchOptions } from "../domain/search.js";
import type { Query } from "./query.js";
import type { IndexRow, LibraryDatabase } from "./schema.js";
import { createTermWriter } from "./terms.js";

export type MatchOptions = Pick<SearchOptions, "since" | "sort"> & { until?: number };

// BM25 with weights for title, body, subjects and types. Lower is better.
const SCORE = sql`bm25(record_index, 3, 1, 0.5, 1)`;

/** The full-text index, and the only code that speaks FTS5. */
export class TextIndex {
  private readonly termsOf = createTermWriter();

  async add(database: LibraryDatabase, records: readonly { key: number; evidence: Evidence }[]): Promise<void> {
    if (records.length === 0) return;
    const rows = records.map(
      ({ key, evidence }): IndexRow => ({
        rowid: key,
        title: this.termsOf(evidence.citation.title),
        body: this.termsOf(evidence.content),
        subjects: this.termsOf((evidence.mesh ?? []).map(inReadingOrder).join(" ")),
        types: this.termsOf((evidence.publicationTypes ?? []).join(" ")),
      }),
    );
    await database.insertInto("record_index").values(rows).execute();
  }

  async remove(database: LibraryDatabase, keys: readonly number[]): Promise<void> {
    if (keys.length > 0) await database.deleteFrom("record_index").where("rowid", "in", keys).execute();
  }

  /** The stored JSON of the best matches, in order. */
  async match(database: LibraryDatabase, query: Query, limit: number, options: MatchOptions): Promise<string[]> {
    const expression = this.toExpression(query);
    if (!expression) return [];
    const date = options.sort === "newest" ? sql`date` : sql`null`;
    // Records are large, so only the winners are fetched.
    const { rows } = await sql<{ evidence: string }>`
      select evidence from (
        select record_index.rowid as hit, ${date} as newest, ${SCORE} as score ${matches(expression, options)}
        order by newest desc, score, hit limit ${limit}
      ) join records on key = hit order by newest desc, score, hit`.execute(database);
    return rows.map((row) => row.evidence);
  }

  async count(database: LibraryDatabase, query: Query, { since }: MatchOptions): Promise<number> {
    const expression = this.toExpression(query);
    if (!expression) return 0;
    const { rows } = await sql<{ total: number }>`
      select count(*) as total ${matches(expression, { since })}`.execute(database);
    return rows[0]?.total ?? 0;
  }

  /** Empty if the query has no words. Terms hold only letters and numbers, so no text becomes FTS5 syntax. */
  private toExpression(query: Query): string {
    if ("phrase" in query) {
      const terms = this.termsOf(query.phrase);
      return terms && `${query.field ?? "{title body subjects}"}: "${terms}"`;
    }
    const [parts, operator] = "all" in query ? [query.all, " AND "] : [query.any, " OR "];
    const expressions = [...new Set(parts.map((part) => this.toExpression(part)))].filter(Boolean);
    return expressions.length > 1 ? `(${expressions.join(operator)})` : expressions.join("");
  }
}

function matches(expression: string, { since, until, sort }: MatchOptions): ReturnType<typeof sql> {
  const dated = since !== undefined || until !== undefined || sort === "newest";
  return sql`from record_index ${dated ? sql`cross join records on key = record_index.rowid` : sql``}
    where record_index match ${expression} ${since === undefined ? sql`` : sql`and date >= ${String(since)}`}
    ${until === undefined ? sql`` : sql`and date < ${String(until + 1)}`}`;
}

/** MeSH inverts its headings: "Diabetes Mellitus, Type 1/therapy" is to be found by "type 1 diabetes". */
function inReadingOrder(heading: string): string {
  const [descriptor = "", ...qualifiers] = heading.split("/");
  return [...descriptor.split(", ").reverse(), ...qualifiers].join(" ");
}
