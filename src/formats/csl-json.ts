import { z } from "zod";
import { InputError, messageOf } from "../domain/errors.js";
import { issnIn, noticesInNotes, pmcidInNote, pmidInNote } from "./citation-parts.js";
import { FieldBag } from "./field-bag.js";
import { type ImportedFields, importedEntry } from "./imported-record.js";
import { readJsonLine } from "./json-lines.js";
import { fullNames, personName, readName } from "./names.js";
import type { FileEntry, Reader } from "./reader.js";
import { cutOff, MAX_RECORD_LENGTH, recordTooLong } from "./tagged-lines.js";

const part = z.string().nullish();
const NameSchema = z.union([
  z.string().transform((name) => ({ short: readName(name), full: name })),
  z
    .object({ family: part, given: part, literal: part, name: part, "non-dropping-particle": part })
    .transform(({ family, given, literal, name, "non-dropping-particle": particle }) => {
      const surname = [particle, family].filter(Boolean).join(" ");
      const whole = literal ?? name ?? given ?? "";
      if (!surname) return { short: whole, full: whole };
      return { short: personName(surname, given ?? ""), full: [surname, given].filter(Boolean).join(", ") };
    }),
]);
const DateSchema = z.union([
  z.union([z.string(), z.number()]).transform(String),
  z
    .object({ "date-parts": z.array(z.array(z.unknown())).optional(), raw: part, literal: part })
    .transform((date) => date["date-parts"]?.[0]?.join("-") || date.raw || date.literal || undefined),
]);
const CSL_KEY = /"(?:type|issued|author|container-title|DOI)"\s*:/;

export const cslJsonReader: Reader = {
  format: "csl-json",
  label: "CSL-JSON",
  recognises: (head) => /^\s*\[\s*(?:\{|\]\s*$)/.test(head) || (/^\s*\{[ \t]*[\r\n]/.test(head) && CSL_KEY.test(head)),
  async *read(chunks) {
    for await (const { json, line, closed } of readObjects(chunks)) {
      yield closed ? readItem(json, line) : cutOff(line, 'closing "}"');
    }
  },
};

/** Streams the outermost objects of a JSON text, so that a bad or cut-off one spoils no other and has a line. */
async function* readObjects(
  chunks: AsyncIterable<string>,
): AsyncGenerator<{ json: string; line: number; closed: boolean }> {
  let json = "";
  let line = 1;
  let start = 1;
  let depth = 0;
  let inString = false;
  let escaped = false;
  let inList = false;
  let previous: string | undefined;
  for await (const chunk of chunks) {
    let from = 0;
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk[at];
      if (character === "\r" || (character === "\n" && previous !== "\r")) line++;
      previous = character;
      if (escaped) escaped = false;
      else if (inString) {
        escaped = character === "\\";
        inString = character !== '"' && character !== "\n";
      } else if (character === '"') inString = true;
      else if (character === "{") {
        if (depth++ === 0) [from, start] = [at, line];
      } else if (depth === 0) inList = character === "[" || (inList && character !== "]");
      else if (character === "}" && --depth === 0) {
        yield { json: json + chunk.slice(from, at + 1), line: start, closed: true };
        json = "";
      }
    }
    if (depth > 0) json += chunk.slice(from);
    if (json.length > MAX_RECORD_LENGTH) throw recordTooLong(start);
  }
  if (depth > 0) yield { json, line: start, closed: false };
  else if (inList) throw new InputError(`The list stops at line ${line} with no closing "]". Export the file again.`);
}

function readItem(json: string, line: number): FileEntry {
  let item: Record<string, unknown>;
  try {
    item = JSON.parse(json);
  } catch (error) {
    return { kind: "skipped", line, reason: `The record is not valid JSON (${messageOf(error)}).` };
  }
  // A list of our own records, as `--json` prints it, or of rows with plain names.
  if ("citation" in item || !CSL_KEY.test(json) || "authors" in item) return readJsonLine(json, line);
  return importedEntry(cslFields(item), line);
}

function cslFields({ author, issued, custom, ...item }: Record<string, unknown>): ImportedFields {
  const bag = new FieldBag();
  const names = z.array(NameSchema).safeParse(author).data;
  const date = DateSchema.safeParse(issued).data;
  for (const [name, value] of Object.entries({
    ...(typeof custom === "object" ? custom : { custom }),
    ...item,
    author: names ? null : author,
    issued: date ? null : issued,
  })) {
    for (const each of [value].flat()) {
      if (each !== null && each !== undefined)
        bag.add(name, typeof each === "object" ? JSON.stringify(each) : String(each));
    }
  }
  const authors = names?.map(({ short }) => short) ?? [];
  bag.add("author", fullNames(names?.map(({ full }) => full) ?? [], authors));
  bag.find(["type"], (type) => (type === "article-journal" ? type : undefined));
  return {
    title: bag.take("title"),
    abstract: bag.take("abstract"),
    authors,
    date: date ?? bag.take("year"),
    journal: bag.take("container-title", "container-title-short", "journalAbbreviation", "journal"),
    volume: bag.take("volume"),
    issue: bag.take("issue"),
    pages: bag.take("page"),
    issn: bag.find(["ISSN"], issnIn),
    doi: bag.take("DOI", "doi"),
    pmid: bag.take("PMID", "pmid") ?? bag.find(["note"], pmidInNote),
    pmcid: bag.take("PMCID") ?? bag.find(["note"], pmcidInNote),
    url: bag.take("URL", "url"),
    recordId: bag.take("id"),
    publicationTypes: bag.takeAll("genre").join(";"),
    keywords: bag.takeAll("keyword").flatMap((list) => list.split(list.includes(";") ? ";" : ",")),
    retracted: bag.find(["status"], (status) => /^retracted$/i.exec(status)?.[0]) !== undefined,
    notices: noticesInNotes(bag.peek("note")),
    otherFields: bag.rest(),
  };
}
