import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { InputError, messageOf } from "../domain/errors.js";
import { jsonLinesReader } from "./json-lines.js";
import { pubmedReader } from "./pubmed-reader.js";
import type { FileEntry, Reader } from "./reader.js";

const READERS: readonly Reader[] = [pubmedReader, jsonLinesReader];
const HEAD_LENGTH = 16_384;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

/** Opens a file of records, gzipped or not, and tells its format from its content. See `describeFileFault`. */
export async function openRecordFile(path: string): Promise<{ reader: Reader; entries: AsyncIterable<FileEntry> }> {
  let head = "";
  for await (const chunk of readText(path)) {
    head += chunk;
    if (head.length >= HEAD_LENGTH) break;
  }
  if (!head.trim()) throw new InputError("The file is empty. Export or download it again.");
  const reader = READERS.find((candidate) => candidate.recognises(head));
  if (!reader) {
    const labels = READERS.map(({ label }) => label).join(" or ");
    throw new InputError(`The file is in no format that can be imported. Save it as ${labels}.`);
  }
  return { reader, entries: reader.read(readText(path)) };
}

async function* readText(path: string): AsyncGenerator<string> {
  const gzipped = GZIP_MAGIC.equals(await buffer(createReadStream(path, { start: 0, end: 1 })));
  const file = createReadStream(path);
  // A failure anywhere in the pipeline reaches the loop below, so the callback has nothing to do.
  const bytes: Readable = gzipped ? pipeline(file, createGunzip(), () => undefined) : file;
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

const FAULTS: [RegExp, string][] = [
  [/^(?:ENOENT|ENOTDIR)$/, "There is no such file or folder. Check the path."],
  [/^(?:EACCES|EPERM)$/, "You have no permission to read it. Change its permissions, or import a copy."],
  [/^Z_/, "The gzip data is damaged or cut short. Download the file again."],
  [/^ERR_ENCODING_INVALID_ENCODED_DATA$/, "The file is not UTF-8 text. Save it as UTF-8."],
];

/** The cause and the fix for an error that came from opening or reading a file. */
export function describeFileFault(error: unknown): string {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const known = error instanceof InputError ? error.message : FAULTS.find(([pattern]) => pattern.test(code))?.[1];
  return known ?? `Reading stopped (${messageOf(error).replace(/\.$/, "")}). Export or download the file again.`;
}
