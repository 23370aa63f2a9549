import { stringify } from "csv-stringify/sync";
import { type Evidence, linkTo, yearOf } from "../domain/evidence.js";
import { CSV_COLUMNS, type ExportFormat } from "./export-formats.js";
import { textToLatex } from "./latex.js";
import { splitName } from "./names.js";
import { isRetracted } from "./notices.js";
import { remainderOf } from "./remainder.js";

type Writer = { start?: string; between?: string; end?: string; write(record: Evidence, number: number): string };
type Field = [name: string, value: string | undefined];

const WRITERS: Record<ExportFormat, Writer> = {
  ris: { between: "\r\n", write: toRis },
  bibtex: { between: "\n", write: toBibtex },
  // Without the BOM, Excel misreads UTF-8.
  csv: { start: `\uFEFF${CSV_COLUMNS.join(",")}\r\n`, write: toCsv },
  "csl-json": { start: "[\n", between: ",\n", end: "\n]\n", write: toCslJson },
  jsonl: { write: (record) => `${JSON.stringify(record)}\n` },
};

/** A file's text, a record at a time. Importing it gives the same records. */
export async function* writeRecords(
  format: ExportFormat,
  records: AsyncIterable<Evidence> | Iterable<Evidence>,
): AsyncIterable<string> {
  const { start, between = "", end, write } = WRITERS[format];
  if (start) yield start;
  let count = 0;
  for await (const record of records) yield (count > 0 ? between : "") + write(record, ++count);
  if (end) yield end;
}

/** With the type by which other programs know a retracted paper. */
function typesOf({ publicationTypes = [], retracted }: Evidence): string {
  const mark = retracted && !isRetracted(publicationTypes, []) ? ["Retracted Publication"] : [];
  return [...publicationTypes, ...mark].join("; ");
}

const keywordsOf = ({ keywords = [], mesh = [] }: Evidence): string[] => [...new Set([...keywords, ...mesh])];
const urlOf = (record: Evidence): string | undefined => record.citation.url ?? linkTo(record);

/** The fields that have a value, each on one line, so that no text can pass for a field of its own. */
function filled(fields: Field[]): [string, string][] {
  return fields.flatMap(([name, value]) => (value ? [[name, value.replace(/[\p{Cc}\u2028\u2029]/gu, " ")]] : []));
}

function invertedName(name: string): string | undefined {
  const parts = splitName(name);
  return parts && `${parts.family}, ${parts.given}`;
}

function toRis(record: Evidence): string {
  const { citation } = record;
  const [, firstPage = citation.pages, lastPage] = /^(\w+)-(\w+)$/.exec(citation.pages ?? "") ?? [];
  const fields = filled([
    ["TY", "JOUR"],
    ["ID", citation.recordId],
    ["TI", citation.title],
    ...citation.authors.map((name): Field => ["AU", invertedName(name) ?? (name.includes(",") ? name : `${name},`)]),
    ["PY", yearOf(record)?.toString()],
    ["DA", citation.date?.includes("-") ? citation.date.replaceAll("-", "/") : undefined],
    ["T2", citation.journal],
    ["VL", citation.volume],
    ["IS", citation.issue],
    ["SP", firstPage],
    ["EP", lastPage],
    ["SN", citation.issn],
    ["DO", citation.doi],
    ["PM", citation.pmid],
    ["AN", citation.pmid],
    ["DB", citation.pmid && "PubMed"],
    ["C2", citation.pmcid],
    ["UR", urlOf(record)],
    ["AB", record.content],
    ["M3", typesOf(record)],
    ...keywordsOf(record).map((keyword): Field => ["KW", keyword]),
    ["U5", remainderOf(record)],
  ]);
  return `${fields.map(([tag, value]) => `${tag}  - ${value}\r\n`).join("")}ER  - \r\n`;
}

function toBibtex(record: Evidence, number: number): string {
  const { citation } = record;
  const tex = (text = ""): string => textToLatex(text);
  const verbatim = (text = ""): string => text.replace(/[{}\\]/g, encodeURIComponent);
  const author = (name: string): string => {
    const inverted = invertedName(name);
    return inverted ? tex(inverted) : `{${tex(name)}}`;
  };
  const fields = filled([
    // The inner braces keep a style from changing "IL-6" to "il-6".
    ["title", `{${tex(citation.title)}}`],
    ["author", citation.authors.map(author).join(" and ")],
    ["year", yearOf(record)?.toString()],
    ["date", citation.date?.includes("-") ? tex(citation.date) : undefined],
    ["journal", tex(citation.journal)],
    ["volume", tex(citation.volume)],
    ["number", tex(citation.issue)],
    ["pages", tex(citation.pages).replace(/(?<=\w)-(?=\w)/, "--")],
    ["issn", tex(citation.issn)],
    ["doi", verbatim(citation.doi)],
    ["pmid", tex(citation.pmid)],
    ["pmcid", tex(citation.pmcid)],
    ["url", verbatim(urlOf(record))],
    ["abstract", tex(record.content)],
    ["type", tex(typesOf(record))],
    ["keywords", tex(keywordsOf(record).join("; "))],
    ["deepcritical", remainderOf(record)],
  ]);
  const surname = citation.authors[0]?.split(" ")[0]?.normalize("NFD").replace(/\W/g, "") || "record";
  const lines = fields.map(([name, value]) => `  ${name} = {${value}},\n`);
  return `@article{${surname}${yearOf(record) ?? ""}_${number},\n${lines.join("")}}\n`;
}

function toCsv(record: Evidence): string {
  const { citation } = record;
  const cells: Record<string, unknown> = {
    ...citation,
    id: citation.recordId,
    authors: citation.authors.join("; "),
    year: yearOf(record),
    url: urlOf(record),
    abstract: record.content,
    publication_types: typesOf(record),
    keywords: keywordsOf(record).join("; "),
    retracted: String(record.retracted),
    deepcritical: remainderOf(record),
  };
  const row = CSV_COLUMNS.map((column) => cells[column]);
  return stringify([row], { escape_formulas: true, record_delimiter: "windows", quoted_match: /[\r\n;\t]/ });
}

function toCslJson(record: Evidence): string {
  const { citation } = record;
  const item = {
    id: record.id,
    type: "article-journal",
    title: citation.title,
    author: citation.authors.map((name) => splitName(name) ?? { literal: name }),
    issued: citation.date && { "date-parts": [citation.date.split("-").map(Number)] },
    "container-title": citation.journal,
    volume: citation.volume,
    issue: citation.issue,
    page: citation.pages,
    ISSN: citation.issn,
    DOI: citation.doi,
    PMID: citation.pmid,
    PMCID: citation.pmcid,
    URL: urlOf(record),
    abstract: record.content || undefined,
    genre: typesOf(record) || undefined,
    keyword: keywordsOf(record).join("; ") || undefined,
    status: record.retracted ? "retracted" : undefined,
    custom: { deepcritical: remainderOf(record) },
  };
  return JSON.stringify(item, null, 2);
}
