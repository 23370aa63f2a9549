import type { Notice } from "../domain/evidence.js";
import { readDate } from "./dates.js";
import { readPmid } from "./identifiers.js";
import { noticesAmong } from "./notices.js";

const NOTICE_LINE =
  /(?:^|[\n,;] ?|\. )((?:Retraction|Expression of concern|Erratum|(?:Retracted|Corrected) and republished) in)(?::[ \t]*(.*)| \([A-Z]+\)|$)/gim;
// EndNote lists MEDLINE's publication types among a record's notes, one on a line.
const TYPE_LINE =
  /^(?:Journal Article|(?:Systematic |Scoping )?Review|(?:Network )?Meta-Analysis|(?:Randomized Controlled|Controlled Clinical|Pragmatic Clinical|Equivalence|Clinical) Trial(?:, Phase I[IV]*| Protocol|, Veterinary)?|(?:Observational|Multicenter|Comparative|Evaluation|Validation|Clinical|Twin) Stud(?:y|ies)|Case Reports|(?:Practice )?Guideline|Letter|Editorial|Comment|News|Preprint|Published Erratum|Retracted Publication|Retraction of Publication|Retraction Notice|Research Support, .+)$/gim;

/** The most precise date that agrees with the year. Databases give the month apart ("SEP 22") or a whole date. */
export function dateFrom(year: string | undefined, detail: string | undefined): string | undefined {
  const known = readDate(year);
  if (!known) return readDate(detail) ?? year;
  if (known.length > 4 || !detail) return known;
  const whole = readDate(detail) ?? (/[a-z]{3}/i.test(detail) ? readDate(`${known} ${detail}`) : undefined);
  return whole?.startsWith(known) ? whole : known;
}

export function pageRange(first: string | undefined, last: string | undefined): string | undefined {
  // PsycINFO cuts "No Pagination Specified" in two.
  if (first === "No" && last === "Specified") return undefined;
  return first && last && last !== first && !first.includes("-") ? `${first}-${last}` : (first ?? last);
}

export function issnIn(text: string): string | undefined {
  const [, first, second] = /(?<![\d-])(\d{4})-?(\d{3}[\dX])(?![\d-])/i.exec(text) ?? [];
  return first && `${first}-${second?.toUpperCase()}`;
}

/** A PMID that a note gives as the record's own. One in the middle of a line belongs to a paper that it mentions. */
export function pmidInNote(note: string): string | undefined {
  return readPmid((/^(?:PMID|PubMed(?: ID)?):? *(\d+)\.?$/im.exec(note) ?? /\bPMID: NLM(\d+)/.exec(note))?.[1]);
}

export function pmcidInNote(note: string): string | undefined {
  return /^(?:PMCID: *)?(PMC\d+)$/im.exec(note)?.[1];
}

export function noticesInNotes(notes: readonly string[]): Notice[] {
  const links = [...notes.join("\n").matchAll(NOTICE_LINE)];
  return noticesAmong(links.map(([, type, reference]) => ({ type, reference })));
}

export function typesInNotes(notes: readonly string[]): string[] {
  return notes.join("\n").match(TYPE_LINE) ?? [];
}

/** Whether accession numbers from this database or provider are PMIDs. Embase lists MEDLINE beside its own name. */
export function isMedline(databases: readonly string[]): boolean {
  const names = databases.join(" ");
  return /medline|pubmed(?! ?central)|\b(?:nlm|cmedm|mdc|mnh)\b/i.test(names) && !/embase|scopus/i.test(names);
}

/** The PMID in a link to a record in one of Ovid's MEDLINE segments. */
export function pmidInOvidLink(url: string): string | undefined {
  return /ovid.*[?&]D=(?:med\w*|mes[xz]|prem\w*|pmnm\w*|ppez\w*)&(?:.*&)?AN=(\d+)(?:&|$)/i.exec(url)?.[1];
}

export function trialIdsIn(values: readonly string[]): string[] {
  return [...new Set(values.join(" ").match(/NCT\d{8}/g))];
}
