import { z } from "zod";
import { CitationSchema, type Evidence, linkTo } from "../domain/evidence.js";
import { RegistrationSchema } from "../domain/trial.js";

const NAMED_AUTHORS = 3;
const EXCERPT_LENGTH = 1200;
const OPENING_LENGTH = 300;

export const ReferenceSchema = z.object({
  id: z.string(),
  ...CitationSchema.pick({ title: true, date: true, journal: true, pmid: true, doi: true, nctId: true }).shape,
  url: z.string().optional(),
  retracted: z.boolean().describe("If true, do not use it as evidence"),
  notices: z.array(z.string()).optional().describe("Such as an expression of concern or a correction"),
  preprint: z.boolean().optional(),
});
type Reference = z.infer<typeof ReferenceSchema>;

export const HitSchema = ReferenceSchema.extend({
  authors: z.string().optional(),
  publicationTypes: z.array(z.string()).optional(),
  sources: z.array(z.string()),
  trial: RegistrationSchema.pick({
    status: true,
    whyStopped: true,
    phases: true,
    enrollment: true,
    enrollmentType: true,
    primaryCompletionDate: true,
    hasResults: true,
  })
    .optional()
    .describe("A registration, which is no finding in itself"),
  excerpt: z.string().describe("The abstract or summary; […] marks a cut"),
});
export type Hit = z.infer<typeof HitSchema>;

export function toReference(record: Evidence): Reference {
  const { id, citation, retracted, preprint } = record;
  const notices = new Set(record.notices?.map(({ kind, label }) => label ?? kind.replaceAll("-", " ")));
  return {
    ...citation,
    id,
    url: linkTo(record),
    retracted,
    notices: notices.size > 0 ? [...notices] : undefined,
    preprint: preprint || undefined,
  };
}

export function toHit(record: Evidence): Hit {
  const { authors, source } = record.citation;
  const names = authors.length > NAMED_AUTHORS ? [...authors.slice(0, NAMED_AUTHORS), "et al."] : authors;
  const types = record.publicationTypes?.filter((type) => !/^(?:journal article|research support)/i.test(type));
  return {
    ...toReference(record),
    authors: names.join(", ") || undefined,
    publicationTypes: types?.length ? types : undefined,
    sources: record.foundIn ?? [source],
    trial: record.registration,
    excerpt: excerpt(record.content),
  };
}

/** An abstract's results and conclusion come last, so the cut is made in the middle. */
function excerpt(text: string): string {
  if (text.length <= EXCERPT_LENGTH) return text;
  const opening = text.slice(0, OPENING_LENGTH).replace(/\s\S*$/, "");
  const tail = text.slice(OPENING_LENGTH - EXCERPT_LENGTH);
  // Half a sentence can say the opposite of the whole.
  const start = /(?<=[.!?])\s+(?=\p{Lu})/u.exec(tail) ?? /\s/.exec(tail);
  return `${opening} […] ${tail.slice(start?.index).trimStart()}`;
}

export function describeHit(hit: Hit, index: number): string {
  const { trial } = hit;
  const flags = new Set([...(hit.retracted ? ["retracted"] : []), ...(hit.notices ?? [])]);
  flags.delete("retraction");
  const facts = [
    hit.authors,
    hit.journal,
    hit.date,
    hit.preprint && "preprint, not peer reviewed",
    hit.publicationTypes?.join(", "),
    trial && [trial.status, trial.whyStopped].filter(Boolean).join(": "),
    trial?.phases?.join(", "),
    trial?.enrollment !== undefined &&
      `${trial.enrollment} ${trial.enrollmentType === "ESTIMATED" ? "planned" : "enrolled"}`,
    trial && (trial.hasResults ? "results posted" : "no results posted"),
  ];
  return [
    `${index + 1}. ${[...flags].map((flag) => `[${flag.toUpperCase()}] `).join("")}${hit.title}`,
    facts.filter(Boolean).join(" · "),
    [hit.id, hit.url].filter(Boolean).join(" "),
    hit.excerpt,
  ]
    .filter(Boolean)
    .join("\n");
}
