import type { Evidence } from "../domain/evidence.js";

export type FileEntry =
  | { kind: "record"; evidence: Evidence; line: number }
  | { kind: "deleted"; pmid: string }
  | { kind: "skipped"; line: number; reason: string };

/** A file's content, unzipped. Each call starts from the beginning, and throws an `InputError` past the size limit. */
export type SourceFile = {
  /** Without its folder and without ".gz". */
  name: string;
  /** Decoded and without a BOM. */
  chunks(): AsyncIterable<string>;
  wholeText(): Promise<string>;
  wholeBytes(): Promise<Uint8Array>;
};

/** One file format. A new one is a file that exports a `Reader`, and a line in `record-file.ts`. */
export type Reader = {
  format: string;
  /** What users call the format. */
  label: string;
  /** Whether its records are a publisher's current text, which replaces any earlier copy. */
  revises?: boolean;
  /** A binary format is asked before the file is decoded: its `head` has one character for each byte. */
  binary?: boolean;
  /** Tells the format from the start of a file's text and, only where content cannot tell, from its name. */
  recognises(head: string, name: string): boolean;
  /**
   * Reports a bad record as skipped, and throws only if the rest of the file cannot be read.
   * `chunks` is `file.chunks()`; nothing is read or decoded until it is iterated.
   */
  read(chunks: AsyncIterable<string>, file: SourceFile): AsyncIterable<FileEntry>;
};
