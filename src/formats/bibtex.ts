import { type BibtexEntry, readBibtexEntries } from "./bibtex-entries.js";
import { dateFrom, issnIn, noticesInNotes, pmcidInNote, pmidInNote } from "./citation-parts.js";
import { FieldBag } from "./field-bag.js";
import { readPmid } from "./identifiers.js";
import { type ImportedFields, importedEntry } from "./imported-record.js";
import { latexToMarkup } from "./latex.js";
import { fullNames, personName, readGivenFirstName } from "./names.js";
import { opensWith } from "./preamble.js";
import type { Reader } from "./reader.js";
import { isRemainder } from "./remainder.js";

const VERBATIM = new Set(["url", "doi", "file", "eprint"]);
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const KINDS = new Map([
  ["book", "Book"],
  ["incollection", "Book Section"],
  ["inbook", "Book Section"],
  ["inproceedings", "Conference Paper"],
  ["conference", "Conference Paper"],
  ["phdthesis", "Thesis"],
  ["mastersthesis", "Thesis"],
  ["techreport", "Report"],
]);
const BROKEN = "The entry is cut off, or its braces or quotes do not pair up. Mend it, or export the file again.";

export const bibtexReader: Reader = {
  format: "bibtex",
  label: "BibTeX",
  recognises: (head, name) => opensWith(/^[ \t]*@[a-z]+[ \t]*[{(](?:[^,\n]*,)?\s*[\w-]+\s*=/im, head, name),
  async *read(chunks) {
    for await (const entry of readBibtexEntries(chunks)) {
      const { line, fields } = entry;
      yield fields ? importedEntry(bibtexFields(entry), line) : { kind: "skipped", line, reason: BROKEN };
    }
  },
};

function bibtexFields({ type, key, fields = [] }: BibtexEntry): ImportedFields {
  const bag = new FieldBag();
  let written: string[] = [];
  for (const [name, value] of fields) {
    if (name === "author") written = splitAuthors(value);
    else if (isRemainder(value)) bag.add(name, value);
    else if (VERBATIM.has(name)) bag.add(name, value.replace(/\\(?=[_%&#~])|[{}]/g, ""));
    // EBSCO writes "null" for a missing value.
    else if (value !== "null") bag.add(name, latexToMarkup(name === "abstract" ? unwrap(value) : value));
  }
  const authors = written.map(readAuthor);
  bag.add("author", fullNames(written.map(latexToMarkup), authors));
  if (type !== "article" && !KINDS.has(type)) bag.add("entry type", type);
  const notes = bag.peek("note", "annote");
  const month = [bag.take("month")?.replace(/^\d\d?$/, (number) => MONTHS[Number(number) - 1] ?? ""), bag.take("day")];
  const isPubmedEprint = /^pubmed$/i.test(bag.peek("eprinttype")[0] ?? "");
  return {
    title: bag.take("title", "booktitle"),
    abstract: bag.take("abstract"),
    authors,
    date: dateFrom(bag.take("year"), bag.take("date") ?? month.join(" ").trim()),
    journal: bag.take("journal", "journaltitle", "booktitle", "shortjournal"),
    volume: bag.take("volume"),
    issue: bag.take("number", "issue"),
    pages: bag.take("pages", "art_number", "article-number", "eid")?.replace(/\s*[–—-]+\s*/g, "-"),
    issn: bag.find(["issn", "eissn"], issnIn),
    doi: bag.take("doi"),
    pmid:
      bag.take("pmid", "pubmed_id", "pubmed-id") ??
      bag.find(isPubmedEprint ? ["eprint"] : [], readPmid) ??
      bag.find(["note"], pmidInNote),
    pmcid: bag.take("pmcid") ?? bag.find(["note"], pmcidInNote),
    url: bag.take("url"),
    recordId: key,
    publicationTypes: [...bag.takeAll("type", "document_type"), KINDS.get(type)].join(";"),
    keywords: bag
      .takeAll("keywords", "keyword", "author_keywords", "keywords-plus")
      .flatMap((list) => list.split(list.includes(";") ? ";" : ",")),
    notices: noticesInNotes(notes),
    otherFields: bag.rest(),
  };
}

/** Joins wrapped lines. Only an unindented line after the end of a sentence starts a paragraph. */
function unwrap(text: string): string {
  return text.replace(/\n[ \t]+|(?<![.!?\n])\n(?!\n)/g, " ");
}

function splitAuthors(value: string): string[] {
  const names = [""];
  let depth = 0;
  for (const part of value.split(/(\s+and\s+|[{}])/i)) {
    if (part === "{") depth++;
    if (part === "}") depth--;
    if (depth === 0 && /^\s+and\s+$/i.test(part)) names.push("");
    else names[names.length - 1] += part;
  }
  return names.map((name) => name.replace(/\s+/g, " ").trim()).filter((name) => name && name !== "others");
}

function readAuthor(latex: string): string {
  // Braces hold a group's name, or a family name of several words, together.
  const [, given, held] = /^(?:([^{},]*) )?\{((?:[^{}]|\{[^{}]*\})*)\}$/.exec(latex) ?? [];
  if (held === undefined) return readGivenFirstName(latexToMarkup(latex));
  return personName(latexToMarkup(held), latexToMarkup(given ?? ""));
}
