import { SaxesParser } from "saxes";
import { InputError } from "../domain/errors.js";
import { FieldBag } from "./field-bag.js";
import { importedEntry } from "./imported-record.js";
import { flatten } from "./markup-tree.js";
import type { FileEntry, Reader } from "./reader.js";
import { type FieldNames, referenceFields } from "./reference-record.js";
import { MAX_RECORD_LENGTH, recordTooLong } from "./tagged-lines.js";

const NAMES: FieldNames = {
  title: ["title", "short-title", "translated-title"],
  abstract: ["abstract"],
  authors: ["authors"],
  year: ["year"],
  date: ["pub-dates"],
  journal: ["secondary-title", "full-title", "alt-title", "abbr-1"],
  volume: ["volume"],
  issue: ["number", "issue"],
  firstPage: ["pages"],
  lastPage: [],
  articleNumber: ["custom7"],
  issn: ["isbn", "issn"],
  doi: ["electronic-resource-num"],
  pmid: [],
  url: ["related-urls", "web-urls"],
  links: [],
  id: ["rec-number"],
  accession: ["accession-num"],
  database: ["remote-database-name", "remote-database-provider"],
  types: ["work-type"],
  keywords: ["keywords"],
  notes: ["notes"],
  custom2: ["custom2"],
  custom3: ["custom3"],
  custom5: ["custom5"],
};

// Their parents say what they are: an editor is an <author> too.
const LIST_ITEMS = new Set(["author", "keyword", "url", "date"]);
const MAX_DEPTH = 50;

export const endnoteXmlReader: Reader = {
  format: "endnote-xml",
  label: "EndNote XML",
  recognises: (head) => /^\s*</.test(head) && /<records>\s*<record[\s>]/.test(head),
  async *read(chunks) {
    const ready: FileEntry[] = [];
    const parser = createParser(ready);
    let started = false;
    let unfinishedLength = 0;
    try {
      for await (const chunk of chunks) {
        // XML allows nothing before its declaration.
        parser.write(started ? chunk : chunk.trimStart());
        started = true;
        unfinishedLength = ready.length > 0 ? 0 : unfinishedLength + chunk.length;
        if (unfinishedLength > MAX_RECORD_LENGTH) throw recordTooLong(parser.line);
        yield* ready.splice(0);
      }
      parser.close();
    } catch (error) {
      yield* ready;
      throw error;
    }
  },
};

function createParser(ready: FileEntry[]): SaxesParser {
  const parser = new SaxesParser();
  const open: { name: string; face: string; text: string }[] = [];
  let record: { bag: FieldBag; line: number; kind?: string } | undefined;
  let count = 0;

  const fail = (problem: string): never => {
    throw new InputError(
      `The XML is malformed or cut off at line ${parser.line}, after ${count} records (${problem}). Export it again.`,
    );
  };
  const addText = (text: string): void => {
    const element = open.at(-1);
    if (record && element) element.text += text;
  };
  parser.on("error", ({ message }) => {
    // EndNote copies control characters from PDFs into its XML, and they do no harm.
    if (!/disallowed character\.|malformed character entity/.test(message))
      fail(message.replace(/^\d+:\d+: |\.$/g, ""));
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "record") record = { bag: new FieldBag(), line: parser.line };
    if (name === "ref-type" && record) record.kind = attributes.name;
    if (open.push({ name, face: attributes.face ?? "", text: "" }) > MAX_DEPTH) fail("elements are nested too deep");
  });
  parser.on("closetag", () => {
    const { name = "", face = "", text = "" } = open.pop() ?? {};
    if (!record || name === "ref-type") return;
    if (name === "record") {
      const entry = importedEntry(referenceFields(record.bag, NAMES, record.kind), record.line);
      count++;
      // The whole file may be one line.
      ready.push(entry.kind === "skipped" ? { ...entry, reason: `Record ${count}: ${entry.reason}` } : entry);
      record = undefined;
    } else if (/^(?:style|i|b|sup|sub)$/.test(name)) {
      const shift = /superscript|subscript/.exec(face)?.[0].slice(0, 3);
      addText(flatten({ name: shift ?? name, attributes: {}, children: [text] }));
    } else {
      record.bag.add(LIST_ITEMS.has(name) ? (open.at(-1)?.name ?? name) : name, text.replace(/\r\n?/g, "\n"));
    }
  });
  return parser;
}
