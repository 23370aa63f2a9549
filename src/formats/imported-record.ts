import { type Citation, type Evidence, type Notice, type Passage, publicId, trialUrl } from "../domain/evidence.js";
import { compact, unlessEmpty } from "./compact.js";
import { readDate } from "./dates.js";
import { pmidInUrl, readDoi, readNctId, readPmcid, readPmid } from "./identifiers.js";
import { markupToLine, markupToText } from "./markup.js";
import { isRetracted } from "./notices.js";
import type { FileEntry } from "./reader.js";
import { idOfRecord, RETRACTED_PREFIX } from "./record-id.js";
import { isRemainder, withRemainder } from "./remainder.js";
import { withoutStrayCodes } from "./stray-codes.js";

// Web of Science ends a retracted paper's title so. Its notices end in "(Retraction of …)".
const RETRACTED_SUFFIX = /[([]Retracted (?:article|publication)\b/i;

/** Items, or one text with ";" between them. */
type List = string | readonly (string | undefined)[];

/** A record's values as a file has them: blank, padded, labelled ("doi: 10.…") or with markup. */
export type ImportedFields = {
  title?: string;
  abstract?: string;
  authors?: List;
  date?: string;
  journal?: string;
  volume?: string;
  issue?: string;
  pages?: string;
  issn?: string;
  doi?: string;
  pmid?: string;
  pmcid?: string;
  nctId?: string;
  url?: string;
  recordId?: string;
  publicationTypes?: List;
  mesh?: List;
  keywords?: List;
  retracted?: boolean;
  notices?: Notice[];
  preprint?: boolean;
  trialIds?: string[];
  otherFields?: Record<string, string | undefined>;
  passages?: Passage[];
};

/** Clean evidence, or why there is none. A value that is not what its field needs is kept in `otherFields`. */
export function importedRecord(fields: ImportedFields): Evidence | { reason: string } {
  const title = line(fields.title) ?? "";
  const content = markupToText(withoutStrayCodes(fields.abstract ?? ""));
  const passages = unlessEmpty(fields.passages ?? []);
  const others = Object.entries(fields.otherFields ?? {});
  if (!title && !content && !passages && !others.some(([, value = ""]) => isRemainder(value))) {
    return { reason: 'A record needs a "title" or an "abstract".' };
  }

  const checked = (name: "date" | "doi" | "pmid" | "pmcid" | "nctId", read: (text?: string) => string | undefined) => {
    const value = read(fields[name]);
    if (!value) others.push([`unreadable ${name}`, fields[name]]);
    return value;
  };
  const citation: Citation = compact({
    source: "library",
    title: title || "[No title]",
    authors: items(fields.authors).filter((name) => name !== "[Anonymous]"),
    date: checked("date", readDate),
    journal: line(fields.journal),
    volume: line(fields.volume),
    issue: line(fields.issue),
    pages: line(fields.pages)?.replace(/[‐-–]/g, "-"),
    issn: line(fields.issn),
    pmid: checked("pmid", (text) => readPmid(text) ?? pmidInUrl(text)) ?? pmidInUrl(fields.url),
    doi: checked("doi", readDoi) ?? (/^https?:/i.test(fields.url ?? "") ? readDoi(fields.url) : undefined),
    pmcid: checked("pmcid", readPmcid),
    nctId: checked("nctId", readNctId) ?? fields.trialIds?.[0],
    url: fields.url?.trim() || undefined,
    recordId: fields.recordId?.trim() || undefined,
  });
  if (citation.nctId && !publicId(citation)) citation.url ??= trialUrl(citation.nctId);

  const publicationTypes = items(fields.publicationTypes);
  const notices = fields.notices ?? [];
  const kept = others.flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()] as const] : []));
  const keywords = items(fields.keywords);
  const retracted =
    Boolean(fields.retracted) ||
    isRetracted(publicationTypes, notices) ||
    [RETRACTED_PREFIX, RETRACTED_SUFFIX].some((mark) => mark.test(title)) ||
    publicationTypes.some((type) => /^retracted(?: article)?$/i.test(type)) ||
    keywords.some((keyword) => /^\*?retracted (?:article|publication)$/i.test(keyword));
  return withRemainder(
    compact({
      id: idOfRecord({ citation, content: content || (passages ?? []).map(({ text }) => text).join("\n") }),
      content,
      citation,
      retracted,
      notices: unlessEmpty(notices),
      publicationTypes: unlessEmpty(publicationTypes),
      mesh: unlessEmpty(items(fields.mesh)),
      keywords: unlessEmpty(keywords),
      otherFields: kept.length > 0 ? Object.fromEntries(kept) : undefined,
      passages,
      preprint: fields.preprint || publicationTypes.some((type) => /^preprint$/i.test(type)) || undefined,
      trialIds: unlessEmpty(fields.trialIds ?? []),
    }),
  );
}

/** As `importedRecord`, in the shape that a reader yields. */
export function importedEntry(fields: ImportedFields, line: number): FileEntry {
  const record = importedRecord(fields);
  return "reason" in record ? { kind: "skipped", line, ...record } : { kind: "record", evidence: record, line };
}

function line(text = ""): string | undefined {
  return markupToLine(withoutStrayCodes(text)) || undefined;
}

function items(list: List = []): string[] {
  return (typeof list === "string" ? markupToLine(list).split(";") : list).flatMap((item) => line(item) ?? []);
}
