import { z } from "zod";
import { InputError } from "./errors.js";
import type { Evidence } from "./evidence.js";
import { MAX_QUERY_LENGTH, tooLong } from "./query-limit.js";

export const MAX_QUESTION_LENGTH = 1000;

const positiveInteger = (what: string) => {
  const error = `${what} must be a whole number of 1 or more.`;
  return z.int({ error }).min(1, { error });
};

const pmids = (what: string) =>
  z.array(z.string().regex(/^\d{1,9}$/, { error: `${what} takes PMIDs, such as 32445440.` })).max(200, {
    error: `${what} takes at most 200 PMIDs.`,
  });

const excludeError =
  "The list of papers to exclude takes PMIDs (such as 32445440), NCT numbers, DOIs, PMCIDs or the ids of a run's evidence.";
const exclusions = z
  .array(
    z
      .string({ error: excludeError })
      .regex(/^(?:\d{1,9}|NCT\d{8}|PMC\d{1,9}|10\.\d{4,9}\/.{1,500}|[a-z][\w-]*:.{1,500})$/i, { error: excludeError }),
  )
  .max(200, { error: "The list of papers to exclude takes at most 200 ids." });

const yearError = "The first year must have four digits, such as 2015.";

/** A fifth fewer events. */
export const DEFAULT_IMPORTANT_EFFECT = 0.2;
const effectError = "The important effect is a share between 0 and 1, such as 0.2 for a fifth fewer events.";
export const ImportantEffectSchema = z
  .number({ error: effectError })
  .gt(0, { error: effectError })
  .lt(1, { error: effectError });

/** Everything that decides what a run does. It is stored with the run, and holds no key. */
export const ResearchRequestSchema = z.object({
  question: z
    .string({ error: "The question must be text." })
    .trim()
    .max(MAX_QUESTION_LENGTH, {
      error: `The question is too long. Shorten it to ${MAX_QUESTION_LENGTH} characters or fewer.`,
    })
    .regex(/[\p{L}\p{N}]/u, {
      error: 'The question is empty. Ask one in words, such as "Is sumatriptan effective for acute migraine?"',
    }),
  mode: z
    .enum(["simple", "magentic", "deep", "repurpose"], { error: "Unknown mode. Use simple, magentic or deep." })
    .default("simple"),
  sources: z.array(z.string()).min(1, { error: "Name at least one source." }),
  offline: z.boolean().default(false),
  since: z.int({ error: yearError }).min(1000, { error: yearError }).max(9999, { error: yearError }).optional(),
  query: z
    .string()
    .trim()
    .min(1, { error: "The PubMed query is empty. Write one or leave the option out." })
    .max(MAX_QUERY_LENGTH, { error: () => tooLong("PubMed query") })
    .optional(),
  include: pmids("The list of papers to include").default([]),
  exclude: exclusions.default([]),
  importantEffect: ImportantEffectSchema.optional(),
  maxRounds: positiveInteger("The number of rounds").default(10),
  maxTokens: positiveInteger("The token budget").default(100_000),
  maxMinutes: z
    .number({ error: "The time budget must be a number of minutes." })
    .positive({ error: "The time budget must be more than 0 minutes." })
    .max(1440, { error: "The time budget must be at most 1,440 minutes." })
    .default(10),
});
export type ResearchRequest = z.infer<typeof ResearchRequestSchema>;

const ADDRESS = /^https?:\/\/(?:(?:dx\.)?doi\.org|(?:www\.)?clinicaltrials\.gov\/study)\//i;

/** An NCT number stands for the trial: its registration, and the papers indexed under it. */
export function isExcluded({ id, citation }: Evidence, { exclude }: Pick<ResearchRequest, "exclude">): boolean {
  const { pmid, doi, pmcid, nctId } = citation;
  const own = [id, pmid, doi, doi && `doi:${doi}`, pmcid, nctId].map((each) => each?.toLowerCase());
  return exclude.some((given) => own.includes(given.replace(ADDRESS, "").toLowerCase()));
}

/** Throws an `InputError` that says what to mend. */
export function parseResearchRequest(input: unknown): ResearchRequest {
  const { data, error } = ResearchRequestSchema.safeParse(input);
  if (error) throw new InputError([...new Set(error.issues.map((issue) => issue.message))].join(" "));
  const both = data.include.find((pmid) => data.exclude.includes(pmid));
  if (both) throw new InputError(`PMID ${both} is both included and excluded. Take it off one of the lists.`);
  return data;
}
