import { setImmediate as nextTurn } from "node:timers/promises";
import { InputError } from "../domain/errors.js";
import { type Evidence, publicId } from "../domain/evidence.js";
import { combineCopies, withOrigin } from "../evidence/duplicates/combine.js";
import { groupDuplicates } from "../evidence/duplicates/group.js";
import { describeFileFault, openRecordFile } from "../formats/record-file.js";
import { formatCount } from "../text/phrases.js";

/** All records are held in memory. */
const MAX_RECORDS = 300_000;

export type DedupeOptions = { encoding?: string; signal?: AbortSignal; onProgress?: (message: string) => void };

export type DedupedFile = {
  path: string;
  format: string;
  read: number;
  /** Copies of a record that came earlier, in this file or in one before it. */
  duplicates: number;
  skipped: { where: string; reason: string }[];
};

/** A record as it was read. Its `recordId` is unique among all the files. */
export type Copy = { recordId: string; evidence: Evidence; file: DedupedFile; line: number };

export type Deduped = {
  files: DedupedFile[];
  /** How many were read. */
  records: number;
  /** The `recordId`s of each work that has two copies or more. */
  groups: string[][];
  /** Pairs that were left apart, for a person to look at. */
  doubtful: { copies: [Copy, Copy]; reason: string }[];
  /** One record for each work, in the order first seen. */
  merged: Evidence[];
};

/** Throws an `InputError` if a file cannot be read whole, since every count would then be wrong. */
export async function dedupeFiles(paths: readonly string[], options: DedupeOptions = {}): Promise<Deduped> {
  const copies: Copy[] = [];
  const files: DedupedFile[] = [];
  for (const path of paths) {
    options.onProgress?.(`Reading ${path}`);
    files.push(await readFile(path, copies, options));
  }
  nameCopies(copies);
  options.onProgress?.(`Comparing ${formatCount(copies.length)} records`);
  const { groups, doubtful } = groupDuplicates(copies.map(({ evidence }) => evidence));
  // Lets a Ctrl-C that came meanwhile be heard.
  await nextTurn();
  options.signal?.throwIfAborted();

  const at = (position: number): Copy => copies[position] as Copy;
  const works = groups.map((group) => group.map(at));
  for (const { file } of works.flatMap((work) => work.slice(1))) file.duplicates += 1;
  return {
    files,
    records: copies.length,
    groups: works.filter((work) => work.length > 1).map((work) => work.map(({ recordId }) => recordId)),
    doubtful: doubtful.map(({ pair: [one, other], reason }) => ({ copies: [at(one), at(other)], reason })),
    merged: works.map(mergeWork),
  };
}

async function readFile(path: string, copies: Copy[], { encoding, signal }: DedupeOptions): Promise<DedupedFile> {
  const file: DedupedFile = { path, format: "unknown", read: 0, duplicates: 0, skipped: [] };
  try {
    const { reader, entries } = await openRecordFile(path, { encoding });
    file.format = reader.format;
    for await (const entry of entries) {
      signal?.throwIfAborted();
      if (entry.kind === "skipped") file.skipped.push({ where: `${path}:${entry.line}`, reason: entry.reason });
      if (entry.kind !== "record") continue;
      if (copies.length >= MAX_RECORDS) {
        const limit = formatCount(MAX_RECORDS);
        throw new InputError(`That makes more than ${limit} records. Import them into the library, which merges too.`);
      }
      copies.push({
        recordId: entry.evidence.citation.recordId ?? "",
        evidence: entry.evidence,
        file,
        line: entry.line,
      });
      file.read += 1;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw new InputError(`${path}: ${describeFileFault(error)}`, { cause: error });
  }
  const [first] = file.skipped;
  if (first && file.read === 0) throw new InputError(`No record could be read. ${first.where}: ${first.reason}`);
  return file;
}

/** A record's own id where no other has it; else "file#id", or "file:line" for a record with none. */
function nameCopies(copies: readonly Copy[]): void {
  const uses = new Map<string, number>();
  for (const { recordId } of copies) uses.set(recordId, (uses.get(recordId) ?? 0) + 1);
  for (const copy of copies) {
    const { recordId, file, line } = copy;
    if (recordId && uses.get(recordId) === 1) continue;
    const name = recordId ? `${file.path}#${recordId}` : `${file.path}:${line}`;
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    copy.recordId = use === 1 ? name : `${name}~${use}`;
  }
}

function mergeWork(work: readonly Copy[]): Evidence {
  const merged = work
    .map(({ evidence, recordId, file }) => {
      const named = { ...evidence, citation: { ...evidence.citation, recordId } };
      return work.length > 1 ? withOrigin(named, file.path) : named;
    })
    .reduce((first, second) => combineCopies(first, second));
  return merged.registration ? merged : { ...merged, id: publicId(merged.citation) ?? merged.id };
}
