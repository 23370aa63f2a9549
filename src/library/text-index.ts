import { availableParallelism } from "node:os";
import type { Evidence } from "../domain/evidence.js";
import { isPostgres } from "../io/database.js";
import { fullTextOf } from "./full-text.js";
import { postgresText } from "./postgres-text.js";
import type { Query } from "./query.js";
import { matchRareFirst } from "./rare-first.js";
import type { IndexRow, LibraryDatabase } from "./schema.js";
import { sqliteText } from "./sqlite-text.js";
import { createTermWriter } from "./terms.js";
import { TermsThread } from "./terms-thread.js";
import { COLUMNS_OF, type KeywordHit, type MatchOptions, type TermQuery, type TextEngine } from "./text-engine.js";
import type { Years } from "./years.js";

const engineOf = (database: LibraryDatabase): TextEngine => (isPostgres(database) ? postgresText : sqliteText);

// A batch this large means a long file, which is worth a second thread's start.
const THREAD_FROM = 1000;
const PART = 500;

/** The full-text index. Records and queries become the same terms for either database. */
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
      await engineOf(database).insert(database, rows);
    }
  }

  /** Call when an import has ended. */
  async settle(database: LibraryDatabase): Promise<void> {
    await engineOf(database).settle?.(database);
  }

  async close(): Promise<void> {
    await this.thread?.close();
  }

  /** Drops the records' vectors too: they stand for the same text. */
  async remove(database: LibraryDatabase, keys: readonly number[]): Promise<void> {
    if (keys.length === 0) return;
    await engineOf(database).remove(database, keys);
    await database.deleteFrom("record_vectors").where("key", "in", keys).execute();
  }

  /** The best matches, in order. */
  async match(database: LibraryDatabase, query: Query, limit: number, options: MatchOptions): Promise<KeywordHit[]> {
    const terms = this.inTerms(query);
    if (!terms) return [];
    const alternatives = "parts" in terms && terms.operator === "OR" ? terms.parts : undefined;
    return alternatives?.every((part) => "terms" in part) && options.sort !== "newest"
      ? matchRareFirst(engineOf(database), database, alternatives, limit, options)
      : engineOf(database).match(database, terms, limit, options);
  }

  async count(database: LibraryDatabase, query: Query, { since, until }: Years): Promise<number> {
    const terms = this.inTerms(query);
    return terms ? engineOf(database).count(database, terms, { since, until }) : 0;
  }

  /** Undefined if the query has no words. Terms hold only letters and numbers, so no text becomes syntax. */
  private inTerms(query: Query): TermQuery | undefined {
    if ("phrase" in query) {
      const terms = this.termsOf(query.phrase);
      return terms ? { terms, columns: COLUMNS_OF[query.field ?? "text"] } : undefined;
    }
    const given = ("all" in query ? query.all : query.any).flatMap((part) => this.inTerms(part) ?? []);
    const parts = [...new Map(given.map((part) => [JSON.stringify(part), part])).values()];
    return parts.length > 1 ? { operator: "all" in query ? "AND" : "OR", parts } : parts[0];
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

/** MeSH inverts its headings: "Diabetes Mellitus, Type 1/therapy" is to be found by "type 1 diabetes". */
function inReadingOrder(heading: string): string {
  const [descriptor = "", ...qualifiers] = heading.split("/");
  return [...descriptor.split(", ").reverse(), ...qualifiers].join(" ");
}
