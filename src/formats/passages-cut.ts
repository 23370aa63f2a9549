import { InputError } from "../domain/errors.js";
import type { Evidence, Passage } from "../domain/evidence.js";
import { formatCount } from "../text/phrases.js";
import { splitSentences } from "../text/sentences.js";
import { compact } from "./compact.js";
import { type ImportedFields, importedRecord } from "./imported-record.js";

const PASSAGE_LENGTH = 1200;
const MAX_TEXT_LENGTH = 5_000_000;

/** Throws an `InputError` if one document has more text than the library takes. */
export function checkTextLength(length: number): void {
  if (length <= MAX_TEXT_LENGTH) return;
  const limit = formatCount(MAX_TEXT_LENGTH);
  throw new InputError(`The document has more than ${limit} characters of text. Split it into smaller files.`);
}

/** A record of a full text, given in paragraphs. Its `content` is the abstract or, without one, the opening passage. */
export function fullTextRecord(fields: ImportedFields, paragraphs: readonly Passage[]): Evidence | { reason: string } {
  const passages = toPassages(paragraphs);
  const record = importedRecord({ ...fields, passages });
  if ("reason" in record) return record;
  const abstract = passages.filter(({ part }) => part === "abstract").map(({ text }) => text);
  const opening = passages.find(({ part }) => part !== "other" && part !== "references" && part !== "table");
  // The text is plain already, and must stay the same as its passages.
  return { ...record, content: abstract.join("\n") || (opening ?? passages[0])?.text || "" };
}

/** Joins short paragraphs of one place, and cuts long ones between sentences. An abstract is left whole. */
function toPassages(paragraphs: readonly Passage[]): Passage[] {
  const passages: Passage[] = [];
  for (const { location, part, text: whole } of paragraphs) {
    for (const text of part === "abstract" || part === "table" ? [whole] : cut(whole)) {
      const last = passages.at(-1);
      const fits = last && (part === "abstract" || last.text.length + text.length < PASSAGE_LENGTH);
      if (fits && last.location === location && last.part === part) last.text += `\n${text}`;
      else if (text) passages.push(compact({ location, text, part }));
    }
  }
  return passages;
}

function cut(text: string): string[] {
  if (text.length <= PASSAGE_LENGTH) return [text];
  const even = text.length / Math.ceil(text.length / PASSAGE_LENGTH);
  const starts = [0];
  for (const { start } of splitSentences(text)) if (start - (starts.at(-1) ?? 0) >= even) starts.push(start);
  // Text with no full stops is cut between words.
  return starts
    .flatMap((start, at) => text.slice(start, starts[at + 1]).match(/\S[\s\S]{0,3000}(?=\s|$)|\S{1,3000}/g) ?? [])
    .map((piece) => piece.trim());
}

/** A long table in pieces, each under the caption and the column heads. */
export function cutTable(top: readonly string[], rows: readonly string[]): string[] {
  const pieces: string[] = [];
  let piece = "";
  for (const row of rows) {
    if (piece.length > 2 * PASSAGE_LENGTH) {
      pieces.push(piece);
      piece = "";
    }
    piece += `\n${row}`;
  }
  return [...pieces, piece].map((body) => `${top.join("\n")}${body}`.trim());
}
