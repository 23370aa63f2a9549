import { z } from "zod";
import { RegistrationSchema } from "./trial.js";

export const CitationSchema = z.object({
  source: z.string(),
  title: z.string().min(1),
  url: z.string().optional(),
  date: z.string().optional().describe('ISO, as precise as known: "2020", "2020-05" or "2020-05-22"'),
  authors: z.array(z.string()).describe('People as "Smith JA" where the source splits names; groups in full'),
  journal: z.string().optional(),
  volume: z.string().optional(),
  issue: z.string().optional(),
  pages: z.string().optional(),
  issn: z.string().optional(),
  pmid: z.string().optional(),
  pmcid: z.string().optional().describe("With its PMC prefix"),
  doi: z.string().optional().describe("Bare, starting with 10."),
  nctId: z.string().optional().describe("A registration's own number, or the trial that a paper is indexed under"),
  recordId: z.string().optional().describe("The record's own id in an imported file"),
});
export type Citation = z.infer<typeof CitationSchema>;

export const NoticeSchema = z.object({
  kind: z.enum(["retraction", "expression-of-concern", "correction", "other"]),
  label: z.string().optional().describe('What a notice of kind "other" is, such as "partial retraction"'),
  reference: z.string().optional().describe("Where the notice was published"),
});
export type Notice = z.infer<typeof NoticeSchema>;

export const PartSchema = z.enum([
  "abstract",
  "introduction",
  "methods",
  "results",
  "discussion",
  "conclusions",
  "table",
  "references",
  "other",
]);
export type Part = z.infer<typeof PartSchema>;

export const PassageSchema = z.object({
  location: z.string().describe('Such as "page 4" or "Results"'),
  text: z.string(),
  part: PartSchema.optional().describe("The part of the paper that it belongs to; absent if that cannot be told"),
});
export type Passage = z.infer<typeof PassageSchema>;

export const OriginSchema = z.object({
  from: z.string().describe("A file's name or a source"),
  recordId: z.string().optional(),
  gave: z.array(z.string()).optional().describe("The fields whose values were taken from this copy"),
  differs: z.record(z.string(), z.string()).optional().describe("Its own values, where another copy's were taken"),
});
export type Origin = z.infer<typeof OriginSchema>;

export const EvidenceSchema = z.object({
  id: z.string().min(1),
  content: z.string().describe('The whole abstract as plain text; a labelled section is a line "LABEL: text"'),
  citation: CitationSchema,
  retracted: z.boolean().default(false),
  notices: z.array(NoticeSchema).optional().describe("Notices published about this paper"),
  publicationTypes: z.array(z.string()).optional(),
  mesh: z.array(z.string()).optional(),
  keywords: z.array(z.string()).optional(),
  otherFields: z
    .record(z.string(), z.string())
    .optional()
    .describe("What else an imported record holds, such as notes and screening decisions, under the file's own names"),
  passages: z
    .array(PassageSchema)
    .optional()
    .describe("Full text, in order. The library holds all; a search result, those that stand in its `content`"),
  origins: z.array(OriginSchema).optional().describe("The copies that were merged into this record"),
  preprint: z.boolean().optional(),
  trialIds: z.array(z.string()).optional().describe("Every NCT number that the source indexes a paper under"),
  registration: RegistrationSchema.optional().describe("Present on a registry's record, never on a paper"),
  foundIn: z.array(z.string()).optional().describe("Every source that returned it, once records are merged"),
});
export type Evidence = z.infer<typeof EvidenceSchema>;

/** The id that the same work gets from every source, or undefined if it has no public identifier. */
export function publicId({ pmid, doi, pmcid }: Pick<Citation, "pmid" | "doi" | "pmcid">): string | undefined {
  if (pmid) return `pmid:${pmid}`;
  if (doi) return `doi:${doi.toLowerCase()}`;
  return pmcid ? `pmc:${pmcid}` : undefined;
}

type Text = Pick<Evidence, "content" | "passages">;

/** The passages that stand in `content`, on lines of their own, each with the index at which it starts. */
export function passagesInContent({ content, passages = [] }: Text): (Passage & { start: number })[] {
  const padded = `\n${content}\n`;
  let from = 0;
  return passages.flatMap((passage) => {
    const start = passage.text ? padded.indexOf(`\n${passage.text}\n`, from) : -1;
    if (start < 0) return [];
    from = start + passage.text.length + 1;
    return [{ ...passage, start }];
  });
}

/** `content` without the passages that a search appended: the abstract or, if there is none, the opening passage. */
export function abstractOf(evidence: Text): string {
  const appended = passagesInContent(evidence).find(({ start, part }) => start > 0 && part !== "abstract");
  return appended ? evidence.content.slice(0, appended.start).trimEnd() : evidence.content;
}

export function yearOf({ citation }: Evidence): number | undefined {
  return Number.parseInt(citation.date ?? "", 10) || undefined;
}

/** A link built from identifiers where there are any. Only ever http(s). */
export function linkTo({ citation, registration }: Pick<Evidence, "citation" | "registration">): string | undefined {
  const { pmid, doi, pmcid, nctId, url } = citation;
  if (registration && nctId) return trialUrl(nctId);
  if (pmid) return `https://pubmed.ncbi.nlm.nih.gov/${encodeURIComponent(pmid)}/`;
  if (doi) return `https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`;
  if (pmcid) return `https://pmc.ncbi.nlm.nih.gov/articles/${encodeURIComponent(pmcid)}/`;
  return url && /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : undefined;
}

export const trialUrl = (nctId: string): string => `https://clinicaltrials.gov/study/${encodeURIComponent(nctId)}`;
