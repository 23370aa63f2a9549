import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { TextDecoder } from "node:util";
import { createGunzip } from "node:zlib";
import { InputError } from "../domain/errors.js";
import { formatCount } from "../text/phrases.js";
import type { SourceFile } from "./reader.js";

const MB = 1_000_000;
const MAX_STREAMED_BYTES = 4000 * MB;
const MAX_WHOLE_BYTES = 250 * MB;
// Exports shrink 3 to 15 times. The ratio of a small file says little.
const MAX_GZIP_RATIO = 300;
const GZIP_RATIO_FROM_BYTES = 5 * MB;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);
const HEAD_BYTES = 65_536;

/** Throws an `InputError` for a name that is no encoding. */
export function createDecoder(encoding = "utf-8"): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`"${encoding}" is not an encoding. Give --encoding a name such as windows-1252 or utf-16le.`);
  }
}

export function sourceFile(path: string, encoding?: string): SourceFile {
  return {
    name: basename(path).replace(/\.gz$/i, ""),
    chunks: () => decode(readBytes(path, MAX_STREAMED_BYTES), encoding),
    async wholeText() {
      let text = "";
      for await (const chunk of decode(readBytes(path, MAX_WHOLE_BYTES), encoding)) text += chunk;
      return text;
    },
    wholeBytes: async () => new Uint8Array(await buffer(readBytes(path, MAX_WHOLE_BYTES))),
  };
}

/** Enough of a file's start to tell its format. */
export async function readHead(path: string): Promise<Buffer> {
  let head = Buffer.alloc(0);
  for await (const chunk of readBytes(path, MAX_STREAMED_BYTES)) {
    head = Buffer.concat([head, chunk]);
    if (head.length >= HEAD_BYTES) break;
  }
  return head.subarray(0, HEAD_BYTES);
}

/** `bytes` may end inside a character. */
export function decodeHead(bytes: Uint8Array, encoding?: string): string {
  return decodePart(createDecoder(encoding), bytes);
}

async function* decode(bytes: AsyncIterable<Uint8Array>, encoding?: string): AsyncGenerator<string> {
  const decoder = createDecoder(encoding);
  for await (const chunk of bytes) yield decodePart(decoder, chunk);
  yield decodePart(decoder);
}

function decodePart(decoder: TextDecoder, bytes?: Uint8Array): string {
  try {
    return decoder.decode(bytes, { stream: bytes !== undefined });
  } catch {
    throw wrongEncoding(decoder.encoding);
  }
}

export function wrongEncoding(encoding = "utf-8"): InputError {
  return new InputError(
    `The file is not ${encoding.toUpperCase()} text. Save it as UTF-8, or name its encoding: --encoding windows-1252 ` +
      "or --encoding utf-16le, for example.",
  );
}

async function* readBytes(path: string, maxBytes: number): AsyncGenerator<Buffer> {
  const tooLarge = () =>
    new InputError(`The file holds more than ${formatCount(maxBytes / MB)} MB. Split it into smaller files.`);
  if ((await stat(path)).size > maxBytes) throw tooLarge();
  const gzipped = GZIP_MAGIC.equals(await buffer(createReadStream(path, { start: 0, end: 1 })));
  const file = createReadStream(path);
  const gunzip = gzipped ? createGunzip() : undefined;
  // A failure anywhere in the pipeline reaches the loop below, so the callback has nothing to do.
  const bytes: Readable = gunzip ? pipeline(file, gunzip, () => undefined) : file;
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    if (gunzip && size > GZIP_RATIO_FROM_BYTES && size > gunzip.bytesWritten * MAX_GZIP_RATIO) {
      throw new InputError(
        `The gzip data unpacks to more than ${MAX_GZIP_RATIO} times its size. If it is an export, unzip it first.`,
      );
    }
    yield chunk;
  }
}
