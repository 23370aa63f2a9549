import { z } from "zod";
import { type Evidence, EvidenceSchema, publicId } from "../domain/evidence.js";
import { readDate } from "./dates.js";
import { readLines } from "./lines.js";
import { markupToLine, markupToText } from "./markup.js";
import type { FileEntry, Reader } from "./reader.js";
import { idOfRecord } from "./record-id.js";

export const jsonLinesReader: Reader = {
  format: "jsonl",
  label: "JSON Lines (one JSON object on each line)",
  recognises: (head) => /^\uFEFF?[ \t]*\{[ \t]*"/m.test(head) && !/^\s*(?:\[\s*\{|\{[ \t]*[\r\n])/.test(head),
  async *read(chunks) {
    for await (const { text, line } of readLines(chunks)) {
      if (text.trim()) yield readJsonLine(text.trim(), line);
    }
  },
};

const text = z.union([z.string().trim(), z.number().transform(String)], { error: "must be text" });

/** Keeps the pattern's first group, and so drops labels and the addresses of resolvers. */
const matching = (pattern: RegExp, example: string): z.ZodType<string> =>
  text
    .refine((value) => pattern.test(value), { error: `must look like ${example}` })
    .transform((value) => pattern.exec(value)?.[1] ?? value);

const list = z
  .union([z.array(z.string().optional()), z.string().transform((value) => value.split(";"))], {
    error: 'must be a list of texts, or one text with ";" between its items',
  })
  .transform((items) => items.flatMap((item) => item?.trim() || []));

const pmid = matching(/^(?:pmid:?\s*)?0*([1-9]\d{0,8})(?:\.0)?$/i, "32445440");
const doi = matching(
  /^(?:doi:?\s*|(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/)?(10\.\d+(?:\.\d+)*\/.+)$/i,
  "10.1000/abc",
);
const pmcid = matching(/^(?:pmc)?(\d+)(?:\.\d+)?$/i, "PMC7262788").transform((digits) => `PMC${digits}`);
const nctId = matching(/^(nct\d{8})$/i, "NCT04280705").transform((id) => id.toUpperCase());
const date = text.transform(readDate);

const RowSchema = z
  .object({
    id: text,
    title: text.transform(markupToLine),
    abstract: text.transform(markupToText),
    authors: list,
    year: date,
    date,
    journal: text,
    volume: text,
    issue: text,
    pages: text,
    url: text,
    pmid,
    doi,
    pmcid,
    nctid: nctId,
    publicationtypes: list,
    mesh: list,
    retracted: z.union([z.boolean(), text.pipe(z.stringbool())], { error: "must be true or false" }),
  })
  .partial();

const PaperSchema = RowSchema.transform((row, context): Evidence => {
  const { id, title, abstract: content = "", authors = [], year, date = year, url, nctid: nctId, ...rest } = row;
  const { publicationtypes: publicationTypes, mesh, retracted = false, ...bibliography } = rest;
  if (!title && !content) {
    context.addIssue({ code: "custom", message: 'needs a "title" or an "abstract"' });
    return z.NEVER;
  }
  const registryUrl = nctId && !publicId(row) ? `https://clinicaltrials.gov/study/${nctId}` : undefined;
  const citation = {
    source: "library",
    title: title || "[No title]",
    authors,
    date,
    ...bibliography,
    nctId,
    url: url ?? registryUrl,
    recordId: id,
  };
  return { id: idOfRecord({ citation, content }), content, citation, retracted, publicationTypes, mesh };
});

const OwnEvidenceSchema = EvidenceSchema.transform((evidence) =>
  evidence.registration ? evidence : { ...evidence, id: idOfRecord(evidence) },
);

export function readJsonLine(json: string, line: number): FileEntry {
  const skipped = (reason: string): FileEntry => ({ kind: "skipped", line, reason });
  let row: unknown;
  try {
    row = JSON.parse(json, (_key, value) => (isBlank(value) ? undefined : value));
  } catch {
    return skipped("The line is not valid JSON. Put one whole object on each line.");
  }
  if (typeof row !== "object" || Array.isArray(row) || !row) return skipped("The line is not a JSON object.");
  const { data, error } =
    "citation" in row && typeof row.citation === "object"
      ? OwnEvidenceSchema.safeParse({ content: "", ...row })
      : PaperSchema.safeParse(withPlainKeys(row));
  if (data) return { kind: "record", evidence: data, line };
  return skipped(
    error.issues
      .map(({ path, message }) => `${path.length ? `"${path.join(".")}"` : "A record"} ${message}.`)
      .join(" "),
  );
}

/** Also what R, pandas and spreadsheets write for a missing value. */
function isBlank(value: unknown): boolean {
  return value === null || (typeof value === "string" && /^(?:NA|N\/A|n\/a|NaN|nan)?$/.test(value.trim()));
}

/** "Publication Types", "publication_types" and "publicationTypes" are one field. */
function withPlainKeys(row: object): object {
  return Object.fromEntries(
    Object.entries(row).map(([key, value]) => [key.toLowerCase().replace(/[\s_-]/g, ""), value]),
  );
}
