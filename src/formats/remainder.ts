import { z } from "zod";
import { CitationSchema, type Evidence, EvidenceSchema } from "../domain/evidence.js";
import { issnIn } from "./citation-parts.js";
import { compact, unlessEmpty } from "./compact.js";
import { readDate } from "./dates.js";
import { CSV_COLUMNS } from "./export-formats.js";
import { readDoi, readPmcid, readPmid } from "./identifiers.js";
import { markupToText } from "./markup.js";
import { splitName } from "./names.js";
import { idOfRecord } from "./record-id.js";

// RIS, BibTeX, CSV and CSL-JSON have no place for much of a record. An export puts that in one field, as marked JSON.
const MARK = "deepcritical:";

// What import keeps of an export's standard fields. Any other field was added later, by a person or a program.
const REPEATS = /^(?:AU|DA|DB|AN|SN|C2|DO|UR|M3|author|ISSN|issued|unreadable \w+)$/;
const isRepeat = (name: string): boolean => REPEATS.test(name) || CSV_COLUMNS.includes(name);

const RemainderSchema = EvidenceSchema.omit({ citation: true, retracted: true })
  .partial()
  .extend({
    citation: CitationSchema.partial(),
    retracted: z.boolean().optional(),
    lineBreaks: z.array(z.number()).optional(),
    absent: z.array(z.string()).optional(),
  });

/** Text that every format gives back as it was: nothing that reads as markup, a missing value or spare space. */
function isPlain(text: string): boolean {
  return markupToText(text) === text && !/[^\P{Cc}\n]|[\u2028\u2029]|^(?:null|n\/?a|nan|none|-)$|^'/iu.test(text);
}

const isPlainLine = (text: string): boolean => isPlain(text) && !text.includes("\n");

const SURVIVES: Record<string, (value: string) => boolean> = {
  title: (title) => isPlainLine(title) && title !== "[No title]",
  journal: isPlainLine,
  volume: (volume) => /^\d+$/.test(volume),
  issue: (issue) => /^\d+$/.test(issue),
  pages: (pages) => /^(\w+)(?:-(?!\1$)\w+)?$/.test(pages) && /\d/.test(pages),
  date: (date) => readDate(date) === date,
  issn: (issn) => issnIn(issn) === issn,
  doi: (doi) => readDoi(doi) === doi && !/[{}\\]/.test(doi),
  pmid: (pmid) => readPmid(pmid) === pmid,
  pmcid: (pmcid) => readPmcid(pmcid) === pmcid,
};

/** What the standard fields of an export cannot hold, or would not give back unchanged. */
export function remainderOf(evidence: Evidence): string {
  const { id, content, citation, retracted, ...rest } = evidence;
  const { authors, source: _source, ...texts } = citation;
  const arePeople = authors.every((name) => splitName(name) && /^[\p{L}' -]+$/u.test(name) && !/ and /i.test(name));
  const remainder = {
    id: id === idOfRecord(evidence) ? undefined : id,
    content: isPlain(content) ? undefined : content,
    lineBreaks: unlessEmpty([...content.matchAll(/\n/g)].map(({ index }) => index)),
    citation: {
      ...Object.fromEntries(Object.entries(texts).filter(([name, value]) => !SURVIVES[name]?.(value ?? ""))),
      authors: arePeople ? undefined : authors,
    },
    // Import would fill these in from a link.
    absent: citation.url ? unlessEmpty((["pmid", "doi"] as const).filter((name) => !citation[name])) : undefined,
    retracted: retracted || undefined,
    ...rest,
  };
  // With these escaped, no format's syntax or white space rules can touch the text.
  return (
    MARK +
    JSON.stringify(remainder).replace(/"(?:[^"\\]|\\.)*"/g, (text) =>
      text.replace(/[{}<&\u007f-\u00a0\u2028\u2029]| (?= )/g, escaped),
    )
  );
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function isRemainder(text: string): boolean {
  return text.startsWith(`${MARK}{`);
}

/** Restores a record from our own export. Any other record, or one whose JSON was damaged, stays as it is. */
export function withRemainder(read: Evidence): Evidence {
  const found = Object.entries(read.otherFields ?? {});
  const remainder = parseRemainder(found.find(([, value]) => isRemainder(value))?.[1]);
  if (!remainder) return read;
  const others = found.filter(([name, value]) => !isRemainder(value) && !isRepeat(name));
  const { lineBreaks = [], absent = [], ...fields } = remainder;
  const { url: _url, recordId: _recordId, nctId: _nctId, ...standard } = read.citation;
  const kept = Object.entries(standard).filter(([name]) => !(["pmid", "doi"].includes(name) && absent.includes(name)));
  const citation = { ...(Object.fromEntries(kept) as typeof standard), ...fields.citation };
  const breaks = new Set(lineBreaks);
  const content = fields.content ?? read.content.replace(/ /g, (space, at) => (breaks.has(at) ? "\n" : space));
  const otherFields = { ...Object.fromEntries(others), ...fields.otherFields };
  return compact({
    ...fields,
    id: fields.id ?? idOfRecord({ citation, content }),
    content,
    citation,
    retracted: read.retracted || Boolean(fields.retracted),
    otherFields: Object.keys(otherFields).length > 0 ? otherFields : undefined,
  });
}

function parseRemainder(text: string | undefined): z.infer<typeof RemainderSchema> | undefined {
  try {
    return text ? RemainderSchema.parse(JSON.parse(text.slice(MARK.length))) : undefined;
  } catch {
    return undefined;
  }
}
