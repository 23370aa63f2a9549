import { InputError } from "../domain/errors.js";
import { formatCount } from "../text/phrases.js";
import { FieldBag } from "./field-bag.js";
import { readLines } from "./lines.js";
import type { FileEntry } from "./reader.js";

export const MAX_RECORD_LENGTH = 10_000_000;
/** A field takes far more memory than its characters do. */
const MAX_FIELDS = 200_000;

export type TagSyntax = {
  /** Matches a line that starts a field, with the tag and the value as groups. */
  field: RegExp;
  opens: string;
  /** Absent where a record lasts until the next one. */
  closes?: string;
  /** Tags that stand between records. */
  outside?: string[];
  /** Joins the lines of a field. */
  join(tag: string, lines: string[]): string;
};

/** `unfinished` marks a file's last record if no tag closed it. */
export type TaggedRecord = { fields: FieldBag; line: number; unfinished: boolean };

/** The records of a RIS, MEDLINE or Web of Science file. Untagged text between records is passed over. */
export async function* readTaggedRecords(
  chunks: AsyncIterable<string>,
  syntax: TagSyntax,
): AsyncGenerator<TaggedRecord> {
  let fields: { tag: string; lines: string[] }[] = [];
  let start = 0;
  let length = 0;
  const finish = (unfinished: boolean): TaggedRecord => {
    const bag = new FieldBag();
    for (const { tag, lines } of fields) bag.add(tag, syntax.join(tag, lines));
    fields = [];
    length = 0;
    return { fields: bag, line: start, unfinished };
  };

  for await (const { text, line } of readLines(chunks)) {
    // Files that were joined together have a BOM in the middle.
    const [, tag, value = ""] = syntax.field.exec(text.startsWith("\uFEFF") ? text.slice(1) : text) ?? [];
    if (!tag) {
      if (text.trim()) fields.at(-1)?.lines.push(text.trim());
    } else if (tag === syntax.closes) {
      if (fields.length > 0) yield finish(false);
    } else if (fields.length > 0 || !syntax.outside?.includes(tag)) {
      if (tag === syntax.opens && fields.some((field) => !syntax.closes || field.tag === tag)) yield finish(false);
      if (fields.length === 0) start = line;
      fields.push({ tag, lines: [value.trim()] });
    }
    length += fields.length > 0 ? text.length : 0;
    if (length > MAX_RECORD_LENGTH) throw recordTooLong(start);
    if (fields.length > MAX_FIELDS) throw recordTooLong(start, `${formatCount(MAX_FIELDS)} fields`);
  }
  if (fields.length > 0) yield finish(true);
}

export function recordTooLong(line: number, limit = `${formatCount(MAX_RECORD_LENGTH)} characters`): InputError {
  return new InputError(`The record at line ${line} has more than ${limit}. Export the file again.`);
}

export function cutOff(line: number, missing: string): FileEntry {
  return {
    kind: "skipped",
    line,
    reason: `The record has no ${missing}, so it may be cut off. Export the file again.`,
  };
}
