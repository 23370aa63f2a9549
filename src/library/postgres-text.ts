// A GIN index over each record's set of terms finds the candidates. Phrases are then counted in the terms themselves,
// because a tsvector forgets positions past 16,383, and its ts_rank knows nothing of how rare a word is.
import { type RawBuilder, sql } from "kysely";
import type { IndexRow, LibraryDatabase } from "./schema.js";
import { isAmong, usingIndexes } from "./statements.js";
import {
  B,
  COLUMNS_OF,
  type Column,
  K1,
  type KeywordHit,
  type MatchOptions,
  type Phrase,
  type TermQuery,
  type TextEngine,
  WEIGHTS,
} from "./text-engine.js";
import { isDated, withinYears } from "./years.js";

const COLUMNS = Object.keys(WEIGHTS) as Column[];

// A tsvector holds 1 MB, in lexemes of up to 2 kB. A record with more is a candidate for every search.
const LONGEST_LEXEME = 100;
const MOST_LEXEME_BYTES = 1_000_000;
const ANY_TERM = "_";
const ALWAYS_INDEXED_TERMS = Math.floor(MOST_LEXEME_BYTES / (3 * LONGEST_LEXEME + 1));
// What FTS5 gives a phrase that half the records hold, or more.
const LEAST_RARITY = 1e-6;

const split = (terms: string): string[] => (terms ? terms.split(" ") : []);
const lexemeOf = (term: string): string => term.slice(0, LONGEST_LEXEME);
/** Each term has a space of its own on both sides, so that a repeated word counts each time. */
const spaced = (terms: string): string => ` ${terms.replaceAll(" ", "  ")} `;

export const postgresText: TextEngine = {
  async insert(database, rows) {
    await sql`
      with added as (
        insert into record_index (key, length, terms, ${sql.join(COLUMNS.map((column) => sql.ref(column)))})
        values ${sql.join(rows.map(toValues))} returning length
      )
      update record_index_totals set records = records + (select count(*) from added),
        length = length + (select sum(length) from added)`.execute(database);
  },

  async remove(database, keys) {
    await sql`
      with gone as (delete from record_index where ${isAmong(database, "key", keys)} returning length)
      update record_index_totals set records = records - (select count(*) from gone),
        length = length - (select coalesce(sum(length), 0) from gone)`.execute(database);
  },

  // New entries wait in a list that every phrase would have to read through. Only the index's owner may empty it.
  async settle(database) {
    await sql`select gin_clean_pending_list(oid) from pg_class
      where oid = 'record_index_terms'::regclass and pg_has_role(relowner, 'usage')`.execute(database);
  },

  async match(database, query, limit, options) {
    const phrases = phrasesOf(query);
    const known = phrases.flatMap(({ holders }) => holders ?? []);
    const holders = known.length === phrases.length ? known : await countHolders(database, phrases);
    const saturation = sql`${sql.lit(K1)} * (${sql.lit(1 - B)} + ${sql.lit(B)} * hits.length / mean_length)`;
    const statement = sql<KeywordHit>`
      with ${sought(phrases)}, hits as materialized (${hitsOf(query)}),
      rarities as materialized (
        select phrase::integer, length::float8 / records as mean_length,
          greatest(ln((records - holders + 0.5) / (holders + 0.5))::float8, ${sql.lit(LEAST_RARITY)}) as rarity
        from unnest(${holders}::integer[]) with ordinality as counts (holders, phrase), record_index_totals
      ),
      scored as (
        select key, array_agg(phrase) as phrases,
          sum(rarity * frequency * ${sql.lit(K1 + 1)} / (frequency + ${saturation}) order by phrase) as keyword
        from hits join rarities using (phrase) group by key
      )
      select key, keyword from scored ${meeting(query, phrases, options)}
      order by ${options.sort === "newest" ? sql`date desc nulls last,` : sql``} keyword desc, key limit ${limit}`;
    return (await usingIndexes(database, (transaction) => statement.execute(transaction))).rows;
  },

  async count(database, query, years) {
    const phrases = phrasesOf(query);
    const statement = sql<{ total: number }>`
      with ${sought(phrases)}, found as (
        select key, array_agg(phrase) as phrases from (${hitsOf(query)}) as hits group by key
      )
      select count(*) as total from found ${meeting(query, phrases, years)}`;
    return (await usingIndexes(database, (transaction) => statement.execute(transaction))).rows[0]?.total ?? 0;
  },

  countHolders,
};

function toValues(row: IndexRow): RawBuilder<unknown> {
  const terms = COLUMNS.flatMap((column) => split(row[column]));
  const lexemes = [...new Set(terms.map(lexemeOf))].join(" ");
  const indexed = Buffer.byteLength(lexemes) > MOST_LEXEME_BYTES ? ANY_TERM : lexemes;
  return sql`(${row.rowid}, ${terms.length}, array_to_tsvector(string_to_array(${indexed}, ' ')),
    ${sql.join(COLUMNS.map((column) => spaced(row[column])))})`;
}

/** A phrase is known in SQL by its place in this list, from 1. */
function phrasesOf(query: TermQuery): Phrase[] {
  return "terms" in query ? [query] : query.parts.flatMap(phrasesOf);
}

function toTsquery(query: TermQuery): string {
  const parts = "terms" in query ? split(query.terms).map((term) => `'${lexemeOf(term)}'`) : query.parts.map(toTsquery);
  return `(${parts.join("operator" in query && query.operator === "OR" ? " | " : " & ")})`;
}

const orAnyTerm = (query: TermQuery): string => `${toTsquery(query)} | '${ANY_TERM}'`;

/** One whole lexeme, sought in every column but `types`. */
const isPlain = ({ terms, columns }: Phrase): boolean =>
  !terms.includes(" ") && terms.length < LONGEST_LEXEME && columns === COLUMNS_OF.text;

/** A row for each phrase. */
function sought(phrases: readonly Phrase[]): RawBuilder<unknown> {
  return sql`sought as materialized (
    select phrase::integer, lexemes, needle, columns::text[], is_plain from unnest(
      ${phrases.map(orAnyTerm)}::tsquery[], ${phrases.map(({ terms }) => spaced(terms))}::text[],
      ${phrases.map(({ columns }) => `{${columns.join()}}`)}::text[], ${phrases.map(isPlain)}::boolean[]
    ) with ordinality as given (lexemes, needle, columns, is_plain, phrase)
  )`;
}

/** Of the phrase in a row of `sought`, in a row of `record_index`. */
const WEIGHTED_FREQUENCY = sql`(${sql.join(
  COLUMNS.map(
    (column) => sql`case when ${sql.lit(column)} = any(columns) then ${sql.lit(WEIGHTS[column])}::float8
      * (octet_length(${sql.ref(column)}) - octet_length(replace(${sql.ref(column)}, needle, ''))) else 0 end`,
  ),
  sql` + `,
)}) / octet_length(needle)`;

// Unpacking the text is slow, so the index is taken at its word where it can be: not for a record that may be ANY_TERM.
const HOLDS_PHRASE = sql`case when is_plain and length < ${sql.lit(ALWAYS_INDEXED_TERMS)} and strpos(types, needle) = 0
  then true else ${WEIGHTED_FREQUENCY} > 0 end`;

/** Each phrase's weighted frequency in each record that holds it, and that may meet the query. */
function hitsOf(query: TermQuery): RawBuilder<unknown> {
  // "offset 0" keeps the subquery whole, so that a frequency is worked out once.
  return sql`
    select phrase, key, length, frequency from record_index,
    lateral (select phrase, ${WEIGHTED_FREQUENCY} as frequency from sought where terms @@ lexemes offset 0) as counted
    where terms @@ ${orAnyTerm(query)}::tsquery and frequency > 0`;
}

async function countHolders(database: LibraryDatabase, phrases: readonly Phrase[], most?: number): Promise<number[]> {
  const statement = sql<{ holders: number }>`
    with ${sought(phrases)}
    select (
      select count(*) from (select from record_index where terms @@ lexemes and (${HOLDS_PHRASE}) limit ${most ?? null}) as held
    ) as holders from sought order by phrase`;
  const { rows } = await usingIndexes(database, (transaction) => statement.execute(transaction));
  return rows.map(({ holders }) => holders);
}

/** Keeps the rows whose `phrases` meet the query, and whose record is of the years. */
function meeting(query: TermQuery, phrases: readonly Phrase[], options: MatchOptions): RawBuilder<unknown> {
  const isMet = (part: TermQuery): string =>
    "terms" in part
      ? `${phrases.indexOf(part) + 1} = any(phrases)`
      : `(${part.parts.map(isMet).join(` ${part.operator} `)})`;
  const joined = isDated(options) || options.sort === "newest";
  return sql`${joined ? sql`join records using (key)` : sql``}
    where ${sql.raw(isMet(query))} ${isDated(options) ? sql`and ${withinYears(options)}` : sql``}`;
}
