import {
  dateFrom,
  isMedline,
  issnIn,
  noticesInNotes,
  pageRange,
  pmcidInNote,
  pmidInNote,
  pmidInOvidLink,
  trialIdsIn,
  typesInNotes,
} from "./citation-parts.js";
import type { FieldBag } from "./field-bag.js";
import { pmidInUrl, readDoi, readPmid } from "./identifiers.js";
import type { ImportedFields } from "./imported-record.js";
import { fullNames, readName } from "./names.js";

/** What a format calls each field of the record that reference managers share, the best name first. */
export type FieldNames = Record<
  | "title"
  | "abstract"
  | "authors"
  | "year"
  | "date"
  | "journal"
  | "volume"
  | "issue"
  | "firstPage"
  | "lastPage"
  | "articleNumber"
  | "issn"
  | "doi"
  | "pmid"
  | "url"
  | "links"
  | "id"
  | "accession"
  | "database"
  | "types"
  | "keywords"
  | "notes"
  | "custom2"
  | "custom3"
  | "custom5",
  string[]
>;

/** Reads a RIS or EndNote record. Each database has its own place for the PMID. */
export function referenceFields(bag: FieldBag, names: FieldNames, kind: string | undefined): ImportedFields {
  const notes = bag.peek(...names.notes);
  const links = [...names.url, ...names.links];
  const databases = bag.peek(...names.database);
  const origin = [...databases, ...bag.peek(...links).map((link) => /embase\.com|scopus\.com/.exec(link)?.[0] ?? "")];
  const from = (database: RegExp): boolean => origin.some((name) => database.test(name));
  const ovid = databases.some((name) => /ovid/i.test(name));
  const recordId = bag.take(...names.id) ?? bag.peek(...names.accession)[0];
  const pmid =
    bag.find(names.pmid, readPmid) ??
    bag.find(names.accession, (value) =>
      isMedline(origin) || /^MEDLINE:/.test(value) ? readPmid(value) : undefined,
    ) ??
    bag.find(from(/scopus/i) ? names.custom2 : [], readPmid) ??
    bag.find(from(/embase/i) ? names.custom5 : [], readPmid) ??
    bag.find(names.custom3, (value) => /\bPUBMED (\d+)/.exec(value)?.[1]) ??
    bag.find(links, (link) => pmidInUrl(link) ?? pmidInOvidLink(link)) ??
    bag.find(names.notes, pmidInNote) ??
    // Only Ovid's own files have the PMID as their id; they are the ones without an accession number.
    (ovid && isMedline(origin) && bag.peek(...names.accession).length === 0 ? readPmid(recordId) : undefined);
  const doi = bag.find([...names.doi, ...names.types], readDoi) ?? bag.find(links, (link) => readDoi(link));
  const written = bag.takeFirstOf(...names.authors).flatMap((value) => value.split(/\n|; /));
  const authors = written.map(readName);
  const title = bag.take(...names.title);
  const keywords = bag.takeAll(...names.keywords).flatMap((value) => value.split(/\n|;\s/));
  const types = bag.takeAll(...names.types).flatMap((value) => value.split(/[\n;]/));
  // PsycINFO puts its subject codes where others put the type of work.
  const isSubject = (type: string): boolean => /\[\d{4}\]$/.test(type);
  for (const subject of types.filter(isSubject)) bag.add(names.types[0] ?? "", subject);
  bag.add(names.authors[0] ?? "", fullNames(written, authors));
  return {
    title,
    abstract: [...new Set(bag.takeFirstOf(...names.abstract))].join("\n"),
    authors,
    date: dateFrom(bag.take(...names.year), bag.peek(...names.date)[0]),
    journal: bag.take(...names.journal),
    volume: bag.take(...names.volume),
    issue: bag.take(...names.issue),
    pages: pageRange(bag.take(...names.firstPage), bag.take(...names.lastPage)) ?? bag.take(...names.articleNumber),
    issn: bag.find(names.issn, issnIn),
    doi,
    pmid,
    pmcid: bag.find([...names.custom2, ...names.notes], pmcidInNote),
    trialIds: trialIdsIn(bag.peek(...names.custom3, ...names.accession)),
    url: bag.find(names.url, (value) => /^\S+/.exec(value)?.[0]),
    recordId,
    publicationTypes: [...new Set([...types.filter((type) => !isSubject(type)), ...typesInNotes(notes), kind])],
    keywords,
    notices: noticesInNotes(notes),
    otherFields: bag.rest(),
  };
}
