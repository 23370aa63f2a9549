import { isDeepStrictEqual } from "node:util";
import { type Evidence, EvidenceSchema } from "../domain/evidence.js";
import { areDifferentWorks, mergeCopies, namesOf } from "./copies.js";
import type { LibraryDatabase, RecordRow } from "./schema.js";
import type { TextIndex } from "./text-index.js";

type Kept = { key: number; evidence: Evidence; stored?: Evidence };

export const parseRecord = (json: string): Evidence => EvidenceSchema.parse(JSON.parse(json));

/** Adds records in one transaction, merging each into any copy that is there. Returns how many were new. */
export function addRecords(
  database: LibraryDatabase,
  index: TextIndex,
  records: readonly Evidence[],
  { revises }: { revises: boolean },
): Promise<number> {
  return database.transaction().execute(async (transaction) => {
    const kept = await storedCopies(transaction, records);
    const copiesBefore = kept.length;
    const byName = new Map<string, Kept[]>();
    const remember = (copy: Kept): void => {
      for (const name of new Set(namesOf(copy.evidence))) {
        const others = (byName.get(name) ?? []).filter((other) => other !== copy);
        // The record that holds a name as its id comes first, so that no other takes that id.
        byName.set(name, name === copy.evidence.id ? [copy, ...others] : [...others, copy]);
      }
    };
    kept.forEach(remember);

    let lastKey = await highestKey(transaction);
    for (const record of records) {
      let copy = namesOf(record)
        .flatMap((name) => byName.get(name) ?? [])
        .find(({ evidence }) => !areDifferentWorks(evidence.citation, record.citation));
      if (copy) {
        copy.evidence = revises ? mergeCopies(record, copy.evidence) : mergeCopies(copy.evidence, record);
      } else {
        copy = { key: ++lastKey, evidence: record };
        kept.push(copy);
      }
      remember(copy);
    }
    await write(transaction, index, kept.filter(hasChanged));
    return kept.length - copiesBefore;
  });
}

/** Returns how many of the PMIDs were in the library. */
export function deleteRecords(database: LibraryDatabase, index: TextIndex, pmids: readonly string[]): Promise<number> {
  return database.transaction().execute(async (transaction) => {
    const rows = await transaction.deleteFrom("records").where("pmid", "in", pmids).returning("key").execute();
    await index.remove(
      transaction,
      rows.map(({ key }) => key),
    );
    return rows.length;
  });
}

async function storedCopies(database: LibraryDatabase, records: readonly Evidence[]): Promise<Kept[]> {
  const names = records.flatMap(namesOf);
  const dois = records.flatMap(({ citation }) => citation.doi?.toLowerCase() ?? []);
  const pmcids = records.flatMap(({ citation }) => citation.pmcid ?? []);
  const wanted = [["id", names] as const, ["doi", dois] as const, ["pmcid", pmcids] as const];
  const rows = await database
    .selectFrom("records")
    .select(["key", "evidence"])
    .where((where) =>
      where.or(wanted.flatMap(([column, values]) => (values.length > 0 ? [where(column, "in", values)] : []))),
    )
    .execute();
  return rows.map(({ key, evidence }) => {
    const stored = parseRecord(evidence);
    return { key, evidence: stored, stored };
  });
}

async function highestKey(database: LibraryDatabase): Promise<number> {
  const row = await database.selectFrom("records").select("key").orderBy("key", "desc").limit(1).executeTakeFirst();
  return row?.key ?? 0;
}

// Going through JSON drops the fields that are undefined, as storing does.
function hasChanged({ evidence, stored }: Kept): boolean {
  return !stored || !isDeepStrictEqual(stored, JSON.parse(JSON.stringify(evidence)));
}

async function write(database: LibraryDatabase, index: TextIndex, records: readonly Kept[]): Promise<void> {
  if (records.length === 0) return;
  await database
    .insertInto("records")
    .values(records.map(toRow))
    .onConflict((conflict) =>
      conflict.column("key").doUpdateSet(({ ref }) => ({
        id: ref("excluded.id"),
        pmid: ref("excluded.pmid"),
        doi: ref("excluded.doi"),
        pmcid: ref("excluded.pmcid"),
        date: ref("excluded.date"),
        evidence: ref("excluded.evidence"),
      })),
    )
    .execute();
  await index.remove(
    database,
    records.flatMap(({ key, stored }) => (stored ? [key] : [])),
  );
  await index.add(database, records);
}

function toRow({ key, evidence }: Kept): RecordRow {
  const { pmid = null, doi, pmcid = null, date = null } = evidence.citation;
  return {
    key,
    id: evidence.id,
    pmid,
    doi: doi?.toLowerCase() ?? null,
    pmcid,
    date,
    evidence: JSON.stringify(evidence),
  };
}
