import { type RawBuilder, sql } from "kysely";
import { type KeywordHit, type MatchOptions, type TermQuery, type TextEngine, WEIGHTS } from "./text-engine.js";
import { isDated, withinYears } from "./years.js";

// FTS5 gives BM25 a minus sign.
const SCORE = sql`-bm25(record_index, ${sql.join(Object.values(WEIGHTS).map((weight) => sql.lit(weight)))})`;

/** The only code that speaks FTS5. */
export const sqliteText: TextEngine = {
  async insert(database, rows) {
    await database.insertInto("record_index").values(rows).execute();
  },

  async remove(database, keys) {
    await database.deleteFrom("record_index").where("rowid", "in", keys).execute();
  },

  async match(database, query, limit, options) {
    const { rows } = await sql<KeywordHit>`
      select record_index.rowid as key, ${SCORE} as keyword ${matches(query, options)}
      order by ${options.sort === "newest" ? sql`date desc,` : sql``} keyword desc, 1 limit ${limit}`.execute(database);
    return rows;
  },

  async count(database, query, years) {
    const { rows } = await sql<{ total: number }>`select count(*) as total ${matches(query, years)}`.execute(database);
    return rows[0]?.total ?? 0;
  },

  async countHolders(database, phrases, most) {
    const { rows } = await sql<{ holders: number }>`
      select (select count(*) from (select 1 from record_index where record_index match value limit ${most})) as holders
      from json_each(${JSON.stringify(phrases.map(toExpression))}) order by key`.execute(database);
    return rows.map(({ holders }) => holders);
  },
};

function toExpression(query: TermQuery): string {
  if ("terms" in query) return `{${query.columns.join(" ")}}: "${query.terms}"`;
  return `(${query.parts.map(toExpression).join(` ${query.operator} `)})`;
}

function matches(query: TermQuery, options: MatchOptions): RawBuilder<unknown> {
  const joined = isDated(options) || options.sort === "newest";
  return sql`from record_index ${joined ? sql`cross join records on records.key = record_index.rowid` : sql``}
    where record_index match ${toExpression(query)} ${isDated(options) ? sql`and ${withinYears(options)}` : sql``}`;
}
