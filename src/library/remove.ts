import { InputError } from "../domain/errors.js";
import type { LibraryDatabase } from "./schema.js";
import { asOnlyWriter, storable } from "./statements.js";
import type { TextIndex } from "./text-index.js";

/** Removes all the records named or, if a name fits several, none. */
export function removeRecords(
  database: LibraryDatabase,
  index: TextIndex,
  ids: readonly string[],
): Promise<{ removed: number; notFound: string[] }> {
  return asOnlyWriter(database, async (transaction) => {
    const keys = new Set<number>();
    const notFound: string[] = [];
    for (const id of new Set(ids.map(String))) {
      const key = await keyOf(transaction, id.trim());
      if (key === undefined) notFound.push(id);
      else keys.add(key);
    }
    for (const key of keys) {
      await transaction.deleteFrom("records").where("key", "=", key).execute();
      await index.remove(transaction, [key]);
    }
    return { removed: keys.size, notFound };
  });
}

async function keyOf(database: LibraryDatabase, id: string): Promise<number | undefined> {
  const bare = id.replace(/^(?:(?:pmid|doi|pmc|pmcid):\s*|https?:\/\/(?:dx\.)?doi\.org\/)/i, "");
  const names = { id, pmid: bare, doi: bare.toLowerCase(), pmcid: bare.toUpperCase() };
  for (const column of ["id", "pmid", "doi", "pmcid"] as const) {
    const forms = [names[column], storable(names[column])];
    const named = database.selectFrom("records").select(["key", "id"]).where(column, "in", forms);
    const rows = await named.orderBy("key").execute();
    // A journal may give one DOI to all the abstracts of a meeting.
    if (rows.length > 1) {
      const choices = rows.map((row) => row.id).join(", ");
      throw new InputError(`${id} names ${rows.length} records, so nothing was removed. Choose among: ${choices}`);
    }
    if (rows[0]) return rows[0].key;
  }
  return undefined;
}
