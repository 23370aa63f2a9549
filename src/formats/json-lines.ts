import { z } from "zod";
import { EvidenceSchema } from "../domain/evidence.js";
import { readDate } from "./dates.js";
import { readDoi, readNctId, readPmcid, readPmid } from "./identifiers.js";
import { importedEntry } from "./imported-record.js";
import { readLines } from "./lines.js";
import type { FileEntry, Reader } from "./reader.js";
import { idOfRecord } from "./record-id.js";

export const jsonLinesReader: Reader = {
  format: "jsonl",
  label: "JSON Lines (one JSON object on each line)",
  recognises: (head) => /^\uFEFF?[ \t]*\{[ \t]*"/m.test(head) && !/^\s*(?:\[\s*\{|\{[ \t]*[\r\n])/.test(head),
  async *read(chunks) {
    for await (const { text, line } of readLines(chunks)) {
      if (text.trim()) yield readJsonLine(withoutNaN(text.trim()), line);
    }
  },
};

/** Python writes a missing number as NaN, which is not JSON. */
function withoutNaN(json: string): string {
  if (!/[:,[] ?NaN[,}\]]/.test(json)) return json;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN/g, (found) => (found === "NaN" ? "null" : found));
}

const text = z.union([z.string().trim(), z.number().transform(String)], { error: "must be text" });

const identifier = (read: (value: string) => string | undefined, example: string): z.ZodType<string> =>
  text.refine((value) => read(value) !== undefined, { error: `must look like ${example}` });

const list = z
  .union([z.array(z.string().optional()), z.string().transform((value) => value.split(";"))], {
    error: 'must be a list of texts, or one text with ";" between its items',
  })
  .transform((items) => items.flatMap((item) => item?.trim() || []));

const RowSchema = z
  .object({
    id: text,
    title: text,
    abstract: text,
    authors: list,
    year: text,
    date: text,
    journal: text,
    volume: text,
    issue: text,
    pages: text,
    url: text,
    issn: list,
    pmid: identifier(readPmid, "32445440"),
    doi: identifier(readDoi, "10.1000/abc"),
    pmcid: identifier(readPmcid, "PMC7262788"),
    nctid: identifier(readNctId, "NCT04280705"),
    publicationtypes: list,
    mesh: list,
    keywords: list,
    retracted: z.union([z.boolean(), text.pipe(z.stringbool())], { error: "must be true or false" }),
  })
  .partial();

const OwnEvidenceSchema = EvidenceSchema.transform((evidence) => {
  const id = idOfRecord(evidence);
  // The hash of a full text, or of a record that was merged since, cannot be worked out again.
  const keepsId = evidence.registration || [id, evidence.id].every((each) => /^library:[\da-f]{16}$/.test(each));
  return keepsId ? evidence : { ...evidence, id };
});

export function readJsonLine(json: string, line: number): FileEntry {
  const skipped = (reason: string): FileEntry => ({ kind: "skipped", line, reason });
  let row: unknown;
  try {
    row = JSON.parse(json);
  } catch {
    return skipped("The line is not valid JSON. Put one whole object on each line.");
  }
  if (typeof row !== "object" || Array.isArray(row) || !row) return skipped("The line is not a JSON object.");
  if ("citation" in row && row.citation && typeof row.citation === "object") {
    // Here "NA" is a value: the registry calls a trial's phase so.
    const own = JSON.parse(json, (_key, value) => value ?? undefined);
    const { data, error } = OwnEvidenceSchema.safeParse({ content: "", ...own });
    return data ? { kind: "record", evidence: data, line } : skipped(describeIssues(error));
  }

  const known: Record<string, unknown> = {};
  const others: [string, string][] = [];
  for (const [key, value] of Object.entries(row)) {
    if (isBlank(value)) continue;
    // "Publication Types", "publication_types" and "publicationTypes" are one field.
    const name = key.toLowerCase().replace(/[\s_-]/g, "");
    if (!Object.hasOwn(RowSchema.shape, name))
      others.push([key, typeof value === "string" ? value : JSON.stringify(value)]);
    else known[name] = Array.isArray(value) ? value.filter((item) => !isBlank(item)) : value;
  }
  const { data, error } = RowSchema.safeParse(known);
  if (!data) return skipped(describeIssues(error));
  const { id: recordId, year, date, nctid: nctId, publicationtypes: publicationTypes, issn, ...fields } = data;
  const otherFields = Object.fromEntries(others);
  return importedEntry(
    {
      ...fields,
      issn: issn?.join("; "),
      recordId,
      date: readDate(date) ?? year ?? date,
      nctId,
      publicationTypes,
      otherFields,
    },
    line,
  );
}

function describeIssues({ issues }: z.ZodError): string {
  return issues.map(({ path, message }) => `"${path.join(".")}" ${message}.`).join(" ");
}

/** Also what R, pandas and spreadsheets write for a missing value. */
function isBlank(value: unknown): boolean {
  return value === null || (typeof value === "string" && /^(?:NA|N\/A|n\/a|NaN|nan)?$/.test(value.trim()));
}
