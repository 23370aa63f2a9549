import { sql } from "kysely";
import type { Tally } from "../domain/embeddings.js";
import { ConfigurationError } from "../domain/errors.js";
import { DatabaseUnreachableError } from "../io/postgres-faults.js";
import { textsOf } from "./embed-records.js";
import { probeOf } from "./match-batch.js";
import { mergeBatch, parseRecord } from "./record-writer.js";
import type { LibraryDatabase } from "./schema.js";
import { vectorOf } from "./sqlite-vectors.js";
import { countRecords, isAmong } from "./statements.js";
import { TextIndex } from "./text-index.js";
import { indexVectors, prepareVectors, saveVectors, storedModel } from "./vector-index.js";

// A record may be a whole paper, with 61 vectors.
const PAGE_SIZE = 200;

type SourceRow = { key: number; evidence: string; origin: string | null; hashes: string | null };
/** A record of the source, and the key of the record that it became or joined. */
type Placed = SourceRow & { target: number | undefined };

export type CopyOptions = {
  signal?: AbortSignal;
  onRecords?: (progress: Tally) => void;
  /** Called before the last step, which can take minutes. */
  onIndexing?: () => void;
  onWarning?: (message: string) => void;
};

/** How many there were to copy, and how many of them the target lacked. */
export type Copied = { read: number; added: number };

/** Adds a SQLite library's records, with their vectors, to another library. A copy of a record that is there is merged. */
export async function copyLibrary(
  source: LibraryDatabase,
  target: LibraryDatabase,
  options: CopyOptions = {},
): Promise<Copied> {
  const total = await countRecords(source);
  const startedEmpty = (await countRecords(target)) === 0;
  const model = await modelToCopy(source, target, options);
  const index = new TextIndex();
  const copied = { read: 0, added: 0 };
  for await (const rows of pagesOf(source)) {
    options.signal?.throwIfAborted();
    const { added, placed } = await copyRecords(target, index, rows, startedEmpty);
    if (model) await copyVectors(source, target, model, placed);
    copied.read += rows.length;
    copied.added += added;
    options.onRecords?.({ done: copied.read, total });
  }
  options.onIndexing?.();
  await index.settle(target);
  if (model) await indexIfPossible(target, options);
  return copied;
}

async function modelToCopy(
  source: LibraryDatabase,
  target: LibraryDatabase,
  { onWarning }: CopyOptions,
): Promise<string | undefined> {
  const [model, present] = await Promise.all([storedModel(source), storedModel(target)]);
  if (!model || !present || model === present) return model;
  onWarning?.(
    `These records were embedded with ${model}, and the database's with ${present}, so their vectors were left out. ` +
      "Import any of your files again to embed them.",
  );
  return undefined;
}

async function* pagesOf(source: LibraryDatabase): AsyncGenerator<SourceRow[]> {
  for (let after = 0; ; ) {
    const { rows } = await sql<SourceRow>`
      select key, evidence, origin, hashes from records left join match_entries using (key)
      where key > ${after} order by key limit ${PAGE_SIZE}`.execute(source);
    const last = rows.at(-1);
    if (!last) return;
    yield rows;
    after = last.key;
  }
}

function copyRecords(
  target: LibraryDatabase,
  index: TextIndex,
  rows: readonly SourceRow[],
  areDistinct: boolean,
): Promise<{ added: number; placed: Placed[] }> {
  const probed = rows.map((row) => {
    const probe = probeOf(JSON.parse(row.evidence));
    // With the hashes of the copies that went into it, the files that they came from are still known.
    const keyHashes = [...new Set<number>([...probe.keyHashes, ...JSON.parse(row.hashes ?? "[]")])];
    return { row, probe: { ...probe, keyHashes } };
  });
  const probes = probed.map(({ probe }) => probe);
  return mergeBatch(target, index, probes, (batch) => ({
    added: probed.filter(({ row, probe }) => batch.adopt(probe, row.key, row.origin ?? "library", areDistinct)).length,
    placed: probed.map(({ row, probe }) => ({ ...row, target: batch.workWith(probe.copyHash)?.key })),
  }));
}

/** Leaves out a record whose text a merge has changed: it waits to be embedded. */
async function copyVectors(
  source: LibraryDatabase,
  target: LibraryDatabase,
  model: string,
  placed: readonly Placed[],
): Promise<void> {
  const [sourceKeys, targetKeys] = [placed.map(({ key }) => key), placed.flatMap((row) => row.target ?? [])];
  const [parts, records] = await Promise.all([
    source
      .selectFrom("record_vectors")
      .select(["key", "vector"])
      .where(isAmong(source, "key", sourceKeys))
      .execute(),
    target
      .selectFrom("records")
      .select(["key", "evidence"])
      .where(isAmong(target, "key", targetKeys))
      .execute(),
  ]);
  const embeddedText = (json: string): string => textsOf(parseRecord(json)).join("\n");
  const embedded = records.map((record) => {
    const readsAlike = ({ evidence }: Placed): boolean =>
      evidence === record.evidence || embeddedText(evidence) === embeddedText(record.evidence);
    const twin = placed.find((row) => row.target === record.key && readsAlike(row));
    const vectors = parts.filter(({ key }) => key === twin?.key).map(({ vector }) => vectorOf(vector as Buffer));
    return { ...record, vectors };
  });
  if (embedded.length > 0) await saveVectors(target, model, embedded);
}

async function indexIfPossible(target: LibraryDatabase, { onWarning }: CopyOptions): Promise<void> {
  try {
    await prepareVectors(target);
  } catch (error) {
    if (!(error instanceof ConfigurationError) || error instanceof DatabaseUnreachableError) throw error;
    return onWarning?.(`${error.message} The vectors are copied; run this command again then to index them.`);
  }
  await indexVectors(target);
}
