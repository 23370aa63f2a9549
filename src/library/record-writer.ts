import { type Evidence, EvidenceSchema } from "../domain/evidence.js";
import { MatchBatch, probeOf, type Source, type Work } from "./match-batch.js";
import { findCandidates, identifierKinds, type Probe, saveMatchEntries } from "./match-store.js";
import type { LibraryDatabase, RecordRow } from "./schema.js";
import { asOnlyWriter, isAmong, storable } from "./statements.js";
import type { TextIndex } from "./text-index.js";

const ROWS_A_STATEMENT = 1000;

type Keyed = { key: number; evidence: Evidence; json?: string };

export const parseRecord = (json: string): Evidence => EvidenceSchema.parse(JSON.parse(json));

/** Adds a file's records in one transaction, merging each into any copy that is there. Returns how many were new. */
export function addRecords(
  database: LibraryDatabase,
  index: TextIndex,
  records: readonly Evidence[],
  source: Source,
): Promise<number> {
  const probes = records.map(probeOf);
  return mergeBatch(database, index, probes, (batch) => probes.filter((probe) => batch.add(probe, source)).length);
}

/** In one transaction, lets `merge` put the probes among their stored copies, and saves what that changed. */
export function mergeBatch<Result>(
  database: LibraryDatabase,
  index: TextIndex,
  probes: readonly Probe[],
  merge: (batch: MatchBatch) => Result,
): Promise<Result> {
  return asOnlyWriter(database, async (transaction) => {
    const batch = new MatchBatch(await findCandidates(transaction, probes), await highestKey(transaction));
    const result = merge(batch);
    await write(transaction, index, batch.works);
    return result;
  });
}

/** Returns how many of the PMIDs were in the library. */
export function deleteRecords(database: LibraryDatabase, index: TextIndex, pmids: readonly string[]): Promise<number> {
  return asOnlyWriter(database, async (transaction) => {
    const rows = await transaction.deleteFrom("records").where("pmid", "in", pmids).returning("key").execute();
    await index.remove(
      transaction,
      rows.map(({ key }) => key),
    );
    return rows.length;
  });
}

async function highestKey(database: LibraryDatabase): Promise<number> {
  const row = await database.selectFrom("records").select("key").orderBy("key", "desc").limit(1).executeTakeFirst();
  return row?.key ?? 0;
}

async function write(database: LibraryDatabase, index: TextIndex, works: readonly Work[]): Promise<void> {
  const gone = works.filter(({ absorbed, stored }) => absorbed && stored).map(({ key }) => key);
  if (gone.length > 0) await database.deleteFrom("records").where("key", "in", gone).execute();
  const changed = works.filter((work) => work.changed && !work.absorbed);
  if (changed.length === 0) return;

  const records = await withFreeIds(database, changed);
  await upsert(database, records.map(toRow));
  await saveMatchEntries(
    database,
    changed.map(({ key, origin, hashes, profile }) => ({
      key,
      origin,
      hashes: [...hashes],
      kinds: identifierKinds(profile),
    })),
  );
  // A record that only gained an origin keeps its place in the index, and its vectors.
  const reworded = changed.filter(
    ({ stored, profile }) => !stored || wording(JSON.parse(stored)) !== wording(profile.record),
  );
  await index.remove(database, [...gone, ...reworded.filter(({ stored }) => stored).map(({ key }) => key)]);
  await index.add(
    database,
    reworded.map(({ key, profile }) => ({ key, evidence: profile.record })),
  );
}

function wording({ citation, content, passages, mesh, keywords, publicationTypes }: Evidence): string {
  return JSON.stringify([citation.title, citation.date, content, passages, mesh, keywords, publicationTypes]);
}

/** Different works may claim one id, as a supplement's abstracts do with its DOI. The later ones get a suffix. */
async function withFreeIds(database: LibraryDatabase, works: readonly Work[]): Promise<Keyed[]> {
  const wanted = works.map(({ profile }) => storable(profile.record.id));
  const rows = await database
    .selectFrom("records")
    .select(["id", "key"])
    .where(isAmong(database, "id", wanted))
    .execute();
  const holders = new Map(rows.map(({ id, key }) => [id, key]));
  return works.map(({ key, json, profile: { record, ownId } }) => {
    const id = (holders.get(storable(record.id)) ?? key) === key ? record.id : `${ownId}~${key}`;
    holders.set(storable(id), key);
    return id === record.id ? { key, evidence: record, json } : { key, evidence: { ...record, id } };
  });
}

async function upsert(database: LibraryDatabase, rows: readonly RecordRow[]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_A_STATEMENT) {
    await database
      .insertInto("records")
      .values(rows.slice(start, start + ROWS_A_STATEMENT))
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
  }
}

function toRow({ key, evidence, json }: Keyed): RecordRow {
  const { pmid = null, doi, pmcid = null, date = null } = evidence.citation;
  return {
    key,
    id: storable(evidence.id),
    pmid,
    doi: doi?.toLowerCase() ?? null,
    pmcid,
    date,
    evidence: json ?? JSON.stringify(evidence),
  };
}
