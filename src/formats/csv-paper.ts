import { trialIdsIn } from "./citation-parts.js";
import { splitAuthors } from "./csv-authors.js";
import { type Cells, COLUMNS } from "./csv-columns.js";
import { readDate } from "./dates.js";
import { readDoi } from "./identifiers.js";
import type { ImportedFields } from "./imported-record.js";
import { fullNames, readName } from "./names.js";

type Cited = Pick<ImportedFields, "journal" | "date" | "volume" | "issue" | "pages">;

// "Eur J Med Genet. 2020 Feb;63(2):103640. doi: …"
const PUBMED_CITATION =
  /^(?<journal>.+?)\. (?<date>\d{4}[^;:.]*)(?:;(?<volume>[^(:.]*)(?:\((?<issue>[^:]*)\))?)?(?::(?<pages>\S+?))?(?:\.(?: |$)|[,;] )/;
// "Endoscopic Ultrasound (2014) 3:3 (152-160). Date of Publication: 2014"
const EMBASE_SOURCE =
  /^(?<journal>.+?) \((?<date>\d{4})\)(?: (?!Article)(?<volume>[^:(.]*?)(?::(?<issue>[^(]*?))?)?(?: \((?<pages>[^)]*)\))?(?: Article Number: (?<number>\S+))?\.(?: Date of Publication: (?<published>.*))?$/;
const DATABASE = /^(?:scopus|embase|medline|pubmed|central|cochrane|web of science|wos|cinahl|psycinfo|library|ovid)$/i;
const LONGEST_CITATION = 1000;

/** A row's values under the names that `importedRecord` takes. Every cell that is not used is in `otherFields`. */
export function paperFields(cells: Cells): ImportedFields {
  const cited = readCited(cells);
  const written = splitAuthors(cells.peek(COLUMNS.authors) ?? "");
  const authors = written.map(readName);
  // A cell with given names in full is kept as well.
  if (!fullNames(written, authors)) cells.take(COLUMNS.authors);
  // Zotero has no column for these.
  const extra = (name: string): string | undefined =>
    new RegExp(`\\b${name}: *(\\S+)`).exec(cells.peek(["extra"]) ?? "")?.[1];
  const fields: ImportedFields = {
    title: cells.take(COLUMNS.title),
    abstract: cells.take(COLUMNS.abstract),
    authors,
    date: readPublished(cells, cited.date),
    journal: cells.take(COLUMNS.journal) ?? cited.journal ?? sourceAsJournal(cells),
    volume: cells.take(COLUMNS.volume) ?? cited.volume,
    issue: cells.take(COLUMNS.issue) ?? cited.issue,
    pages: readPages(cells) ?? cited.pages,
    issn: readIssns(cells),
    doi: cells.take(COLUMNS.doi) ?? extra("DOI") ?? readDoi(cells.peek(["fulltextlink"])),
    pmid: cells.take(COLUMNS.pmid) ?? extra("PMID"),
    pmcid: cells.take(COLUMNS.pmcid) ?? extra("PMCID"),
    nctId: cells.take(COLUMNS.nctId),
    trialIds: trialIdsIn([cells.peek(COLUMNS.trialNumbers) ?? ""]),
    // Rayyan runs several links together.
    url: cells.take(COLUMNS.url)?.split(/\s/)[0],
    recordId: cells.take(COLUMNS.recordId),
    publicationTypes: cells.take(COLUMNS.publicationTypes),
    mesh: cells.take(COLUMNS.mesh),
    keywords: readKeywords(cells),
    retracted: /^(?:true|yes|y|1)$/i.test(cells.peek(COLUMNS.retracted) ?? ""),
  };
  if (fields.retracted || /^(?:false|no|n|0)$/i.test(cells.peek(COLUMNS.retracted) ?? ""))
    cells.take(COLUMNS.retracted);
  // A journal, a volume and pages name a work even without its title.
  if (fields.journal && fields.volume && fields.pages) fields.title ??= "[No title]";
  return { ...fields, otherFields: cells.rest() };
}

/** PubMed and Embase give the journal, date, volume, issue and pages in one cell. */
function readCited(cells: Cells): Cited {
  const match = (pattern: RegExp, key: string) => pattern.exec(cells.peek([key])?.slice(0, LONGEST_CITATION) ?? "");
  const found = (cells.has("pmid") && match(PUBMED_CITATION, "citation")) || match(EMBASE_SOURCE, "source");
  const { journal, date, published, volume, issue, pages, number } = found?.groups ?? {};
  return { journal, date: date && published?.includes(date) ? published : date, volume, issue, pages: pages ?? number };
}

/** "Source" is the journal in Cochrane's files, and the database in others. */
function sourceAsJournal(cells: Cells): string | undefined {
  return DATABASE.test(cells.peek(["source"]) ?? "") ? undefined : cells.take(["source"]);
}

/** The year column decides; a date in that year makes it more precise. */
function readPublished(cells: Cells, cited: string | undefined): string | undefined {
  const year = cells.take(COLUMNS.year);
  if (!year) return cells.take(COLUMNS.date) ?? cited;
  const isInYear = (date?: string): boolean => readDate(date)?.slice(0, 4) === readDate(year);
  if (isInYear(cells.peek(COLUMNS.date))) return cells.take(COLUMNS.date) ?? year;
  if (cited && isInYear(cited)) return cited;
  const month = cells.take(COLUMNS.month);
  return [year, month, month && cells.take(["day"])].filter(Boolean).join(" ");
}

function readPages(cells: Cells): string | undefined {
  const whole = cells.take(COLUMNS.pages);
  if (whole) return whole;
  const range = new Set([cells.take(COLUMNS.firstPage), cells.take(COLUMNS.lastPage)].filter(Boolean));
  return [...range].join("-") || cells.take(COLUMNS.articleNumber);
}

/** Rayyan writes a JSON list, Scopus leaves out the hyphen, and Embase adds "(electronic)". */
function readIssns(cells: Cells): string | undefined {
  const cell = cells.take(COLUMNS.issn);
  const found = [...(cell ?? "").matchAll(/(?<![\d-])(\d{4})-?(\d{3}[\dX])(?![\d-])/gi)];
  return [...new Set(found.map(([, first, last]) => `${first}-${last}`))].join("; ") || cell;
}

function readKeywords(cells: Cells): string[] {
  const split = (key: string, byComma: boolean): string[] => {
    const cell = cells.take([key]) ?? "";
    return cell.split(byComma && !cell.includes(";") ? /,(?![^(]*\))/ : ";").map((keyword) => keyword.trim());
  };
  const fromEmbase = cells.has("authornames");
  const all = [...COLUMNS.keywords, ...COLUMNS.emtree].flatMap((key) => split(key, fromEmbase));
  return [...new Set(all)];
}
