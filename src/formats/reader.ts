import type { Evidence } from "../domain/evidence.js";

export type FileEntry =
  | { kind: "record"; evidence: Evidence; line: number }
  | { kind: "deleted"; pmid: string }
  | { kind: "skipped"; line: number; reason: string };

/** One file format. A new one is a file that exports a `Reader`, and a line in `record-file.ts`. */
export type Reader = {
  format: string;
  /** What users call the format. */
  label: string;
  /** Whether its records are a publisher's current text, which replaces any earlier copy. */
  revises?: boolean;
  /** Tells the format from the start of a file's text. */
  recognises(head: string): boolean;
  /** Reports a bad record as skipped, and throws only if the rest of the file cannot be read. */
  read(chunks: AsyncIterable<string>): AsyncIterable<FileEntry>;
};
