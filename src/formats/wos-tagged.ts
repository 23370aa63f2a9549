import { dateFrom, issnIn, pageRange } from "./citation-parts.js";
import { FieldBag } from "./field-bag.js";
import { readPmid } from "./identifiers.js";
import { type ImportedFields, importedEntry } from "./imported-record.js";
import { readLines } from "./lines.js";
import { fullNames, readName } from "./names.js";
import type { Reader } from "./reader.js";
import { cutOff, readTaggedRecords, type TagSyntax } from "./tagged-lines.js";

const ONE_ITEM_A_LINE = new Set(["AU", "AF", "BA", "BF", "BE", "CA", "GP", "C1", "CR"]);

const SYNTAX: TagSyntax = {
  field: /^([A-Z][A-Z0-9])(?: (.*))?$/s,
  opens: "PT",
  closes: "ER",
  outside: ["FN", "VR", "EF"],
  join: (tag, lines) => lines.join(ONE_ITEM_A_LINE.has(tag) ? "\n" : " "),
};

export const wosTaggedReader: Reader = {
  format: "wos-tagged",
  label: "Web of Science plain text",
  recognises: (head) => /^PT [A-Z][ \t]*$/m.test(head) && /^(?:FN|AU|TI) \S/m.test(head),
  async *read(chunks) {
    for await (const { fields, line, unfinished } of readTaggedRecords(chunks, SYNTAX)) {
      yield unfinished ? cutOff(line, 'closing "ER" line') : importedEntry(wosFields(fields), line);
    }
  },
};

const TABLE_HEADER = /^\uFEFF?PT(?:\t[A-Z][A-Z0-9]){5,}/;

/** The same fields as a table. Its cells are never quoted, and its "ID" holds keywords, so it is no CSV. */
export const wosTableReader: Reader = {
  format: "wos-table",
  label: "Web of Science tab-delimited",
  recognises: (head) => TABLE_HEADER.test(head.trimStart()),
  async *read(chunks) {
    let tags: string[] = [];
    for await (const { text, line } of readLines(chunks)) {
      const cells = text.trimEnd().split("\t");
      if (TABLE_HEADER.test(text)) tags = cells.map((tag) => tag.trim());
      else if (cells.length > tags.length && text.trim()) {
        yield { kind: "skipped", line, reason: "The row has more cells than the header. Export the file again." };
      } else if (text.trim()) {
        const bag = new FieldBag();
        for (const [at, tag] of tags.entries()) {
          bag.add(tag, ONE_ITEM_A_LINE.has(tag) ? cells[at]?.replaceAll("; ", "\n") : cells[at]);
        }
        yield importedEntry(wosFields(bag), line);
      }
    }
  },
};

function wosFields(bag: FieldBag): ImportedFields {
  const lines = (values: string[]): string[] => values.flatMap((value) => value.split("\n"));
  const written = lines(bag.takeFirstOf("AU", "AF", "BA"));
  const people = written.map(readName);
  bag.add("AU", fullNames(written, people));
  const recordId = bag.take("UT");
  return {
    title: bag.take("TI"),
    abstract: bag.takeAll("AB").join("\n"),
    authors: [...people, ...lines(bag.takeAll("CA"))],
    // A paper in early access has no year of publication yet.
    date: dateFrom(bag.take("PY"), bag.peek("PD", "EA")[0]),
    journal: bag.take("SO", "JI", "J9"),
    volume: bag.take("VL"),
    issue: bag.take("IS"),
    pages: pageRange(bag.take("BP"), bag.take("EP")) ?? bag.take("AR")?.replace(/^(?:UNSP|ARTN) /, ""),
    issn: bag.find(["SN", "EI"], issnIn),
    doi: bag.take("DI"),
    pmid: bag.take("PM") ?? (recordId?.startsWith("MEDLINE:") ? readPmid(recordId) : undefined),
    recordId,
    publicationTypes: bag.takeAll("DT").join(";"),
    keywords: bag.takeAll("DE", "ID").join(";"),
    otherFields: bag.rest(),
  };
}
