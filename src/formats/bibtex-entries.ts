import { readLines } from "./lines.js";
import { MAX_RECORD_LENGTH, recordTooLong } from "./tagged-lines.js";

// General BibTeX parsers reject or drop what databases write: spaces in names and keys, quotes inside quoted values.
const ENTRY_START = /^[\s\uFEFF]*@([a-z]+)[ \t]*[{(]/i;
const FIELD_NAME = /(?:[\s,]|%.*)*([^\s=,{}"%][^=,{}"\n]{0,100})=\s*/y;
const ENTRY_END = /(?:[\s,]|%.*)*[})]/y;
const BARE_VALUE = /[^,#})\n]*/y;
const AFTER_QUOTED = /\s*(?:#|,?\s*[})]\s*(?:$|[\n@%])|,\s*(?:%|[\w-]+\s*=))/y;
const JOINER = /\s*#\s*/y;

/** `fields` is absent if the entry does not close. Values are still LaTeX. */
export type BibtexEntry = { type: string; key: string; line: number; fields?: [string, string][] };

/** Streams the entries of a file, with its `@string` abbreviations filled in. A broken entry spoils no other. */
export async function* readBibtexEntries(chunks: AsyncIterable<string>): AsyncGenerator<BibtexEntry> {
  const strings = new Map<string, string>();
  let text = "";
  let start = 0;
  for await (const { text: next, line } of readLines(chunks)) {
    if (ENTRY_START.test(next)) {
      yield* parseEntries(text, start, strings);
      text = next;
      start = line;
    } else if (text) text += `\n${next}`;
    if (text.length > MAX_RECORD_LENGTH) throw recordTooLong(start);
  }
  yield* parseEntries(text, start, strings);
}

function* parseEntries(text: string, line: number, strings: Map<string, string>): Generator<BibtexEntry> {
  let at = 0;
  const eat = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) at = pattern.lastIndex;
    return found;
  };
  const readValue = (): string | undefined => {
    let value = "";
    do {
      if (text[at] === "{" || text[at] === '"') {
        const end = closingOf(text, at);
        if (end < 0) return undefined;
        value += text.slice(at + 1, end);
        at = end + 1;
      } else {
        const word = eat(BARE_VALUE)?.[0].trim() ?? "";
        value += strings.get(word.toLowerCase()) ?? word;
      }
    } while (eat(JOINER));
    return value;
  };
  const readFields = (): [string, string][] | undefined => {
    const fields: [string, string][] = [];
    while (!eat(ENTRY_END)) {
      const name = eat(FIELD_NAME)?.[1]?.trim().toLowerCase();
      const value = name && readValue();
      if (!name || value === undefined) return undefined;
      fields.push([name, value]);
    }
    return fields;
  };

  // IEEE Xplore starts an entry on the line where the last one ends.
  const opening = /[\s\uFEFF,]*@([a-z]+)[ \t]*[{(]/iy;
  let counted = 0;
  for (let found = eat(opening); found; found = eat(opening)) {
    line += text.slice(counted, at).split("\n").length - 1;
    counted = at;
    const type = (found[1] ?? "").toLowerCase();
    if (type === "comment" || type === "preamble") return;
    const key = type === "string" ? "" : (eat(/\s*([^,=\n]*),/y)?.[1]?.trim() ?? "");
    const fields = readFields();
    if (type === "string") for (const [name, value] of fields ?? []) strings.set(name, value);
    else yield { type, key, line, fields };
    // Look for the next entry on this line, past a broken one.
    if (!fields) eat(/.*?\}\s*(?=@[a-z]+\{)/isy);
  }
}

/** Where the value that opens at `start` closes, or -1. */
function closingOf(text: string, start: number): number {
  const quoted = text[start] === '"';
  let depth = 0;
  for (let at = start + 1; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === "{") depth++;
    else if (character === "}" && --depth < 0 && !quoted) return at;
    else if (character === '"' && quoted && depth <= 0) {
      AFTER_QUOTED.lastIndex = at + 1;
      if (AFTER_QUOTED.test(text)) return at;
    }
  }
  return -1;
}
