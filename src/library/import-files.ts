import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import type { FileEntry } from "../formats/reader.js";
import { describeFileFault, openRecordFile } from "../formats/record-file.js";
import { asLibraryRecord } from "./copies.js";
import { addRecords, deleteRecords } from "./record-writer.js";
import type { LibraryDatabase } from "./schema.js";
import type { TextIndex } from "./text-index.js";

// A commit rewrites every index page that it touched, so batches grow once a file proves long.
const FIRST_BATCH = 500;
const LARGEST_BATCH = 2000;
const BATCH_CHARACTERS = 8_000_000;
// Hidden files, what Office, Windows and macOS leave in folders, and the checksums of PubMed's bulk files.
const NOT_A_DOCUMENT = /^(?:\.|~\$)|^(?:thumbs\.db|desktop\.ini|__macosx)$|\.md5$/i;

export type ImportOptions = {
  signal?: AbortSignal;
  /** The files' text encoding. Default: UTF-8. */
  encoding?: string;
  /** Called each time that some of a file's records have been saved. */
  onProgress?: (progress: { path: string; read: number }) => void;
};

export type ImportedFile = {
  path: string;
  /** Such as "ris" or "pubmed-xml"; "unknown" if it could not be told. */
  format: string;
  /** Usable records: `added` plus `duplicates`. */
  read: number;
  added: number;
  duplicates: number;
  /** Records that the file's deletions took out of the library, if any. */
  deleted?: number;
  skipped: { where: string; reason: string }[];
  /** Why the file, or the rest of it, could not be read, and what to do. */
  error?: string;
};

export async function importFiles(
  database: LibraryDatabase,
  index: TextIndex,
  paths: readonly string[],
  options: ImportOptions,
): Promise<ImportedFile[]> {
  const files: ImportedFile[] = [];
  for (const given of paths) {
    const before = files.length;
    for await (const { path, error } of findFiles(given, new Set())) {
      options.signal?.throwIfAborted();
      files.push(error ? { ...nothingRead(path), error } : await importFile(database, index, path, options));
    }
    if (files.length === before) {
      files.push({ ...nothingRead(given), error: "The folder holds no files. Check the path." });
    }
  }
  return files;
}

function textLength({ content, passages = [] }: Evidence): number {
  return passages.reduce((length, { text }) => length + text.length, content.length);
}

function nothingRead(path: string): ImportedFile {
  return { path, format: "unknown", read: 0, added: 0, duplicates: 0, skipped: [] };
}

/** Goes through a folder in order of name, which is the order in which PubMed's update files apply. */
async function* findFiles(path: string, visited: Set<string>): AsyncGenerator<{ path: string; error?: string }> {
  try {
    const found = await stat(path);
    if (found.isFile()) return yield { path };
    if (!found.isDirectory()) throw new InputError("This is a pipe or a device. Save its content to a file first.");
    const folder = await realpath(path);
    if (visited.has(folder)) return;
    visited.add(folder);
    const names = (await readdir(path)).filter((name) => !NOT_A_DOCUMENT.test(name));
    for (const name of names.sort(new Intl.Collator("en", { numeric: true }).compare)) {
      yield* findFiles(join(path, name), visited);
    }
  } catch (error) {
    yield { path, error: describeFileFault(error) };
  }
}

async function importFile(
  database: LibraryDatabase,
  index: TextIndex,
  path: string,
  { signal, onProgress, encoding }: ImportOptions,
): Promise<ImportedFile> {
  const file = nothingRead(path);
  let revises = false;
  let records: Evidence[] = [];
  let deletions: string[] = [];
  let characters = 0;

  // Only the file's own faults end here. One of the database stops the whole import.
  async function* entriesUntilFault(): AsyncGenerator<FileEntry> {
    try {
      const { reader, entries } = await openRecordFile(path, { encoding });
      file.format = reader.format;
      revises = reader.revises ?? false;
      yield* entries;
    } catch (error) {
      file.error = describeFileFault(error);
    }
  }

  async function save(): Promise<void> {
    if (records.length > 0) {
      file.added += await addRecords(database, index, records, { revises, from: basename(path) });
      file.read += records.length;
      file.duplicates = file.read - file.added;
      onProgress?.({ path, read: file.read });
    }
    const deleted = deletions.length > 0 ? await deleteRecords(database, index, deletions) : 0;
    if (deleted > 0) file.deleted = (file.deleted ?? 0) + deleted;
    records = [];
    deletions = [];
    characters = 0;
  }

  for await (const entry of entriesUntilFault()) {
    signal?.throwIfAborted();
    if (entry.kind === "skipped") file.skipped.push({ where: `${path}:${entry.line}`, reason: entry.reason });
    else if (entry.kind === "deleted") deletions.push(entry.pmid);
    else {
      // A deletion must not reach a record that comes after it.
      if (deletions.length > 0) await save();
      records.push(asLibraryRecord(entry.evidence));
      characters += textLength(entry.evidence);
    }
    const batchSize = Math.min(LARGEST_BATCH, Math.max(FIRST_BATCH, file.read));
    if (records.length + deletions.length >= batchSize || characters >= BATCH_CHARACTERS) await save();
  }
  await save();
  const [first] = file.skipped;
  if (first && file.read === 0) file.error ??= `No record could be read. ${first.where}: ${first.reason}`;
  return file;
}
