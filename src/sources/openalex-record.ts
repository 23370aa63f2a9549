import { z } from "zod";
import { type Citation, type Evidence, linkTo, publicId } from "../domain/evidence.js";
import { compact, unlessEmpty } from "../formats/compact.js";
import { readDate } from "../formats/dates.js";
import { readDoi, readPmcid, readPmid } from "../formats/identifiers.js";
import { markupToLine, markupToText } from "../formats/markup.js";
import { readGivenFirstName } from "../formats/names.js";
import { listOf, maybe, section, Text } from "./lenient.js";

const text = maybe(Text);
/** OpenAlex gives identifiers as addresses. */
const lastPart = Text.transform((address) => address.split("/").findLast(Boolean) ?? "");
export const WorkId = lastPart.pipe(z.string().regex(/^W\d+$/));

const WorkSchema = z.object({
  id: WorkId,
  doi: text,
  ids: section({ pmid: maybe(lastPart), pmcid: maybe(lastPart) }),
  title: maybe(Text.transform(markupToLine)),
  publication_date: text,
  type: text,
  authorships: listOf(z.object({ author: z.object({ display_name: Text }) })),
  primary_location: section({ source: section({ display_name: text }) }),
  biblio: section({ volume: text, issue: text, first_page: text, last_page: text }),
  is_retracted: maybe(z.boolean()),
  abstract_inverted_index: maybe(z.record(z.string(), z.array(z.number()))),
});
export const WORK_FIELDS = Object.keys(WorkSchema.shape).join(",");

// Its "review" covers systematic and narrative ones alike, so the wording is left to tell them apart.
const TYPES = new Map([
  ["editorial", "Editorial"],
  ["letter", "Letter"],
  ["erratum", "Published Erratum"],
  ["retraction", "Retraction of Publication"],
]);

/** Undefined for a work with no identifier, or with neither title nor abstract. */
export function readOpenAlexWork(raw: unknown): Evidence | undefined {
  const work = WorkSchema.safeParse(raw).data;
  const content = markupToText(abstractFrom(work?.abstract_inverted_index));
  if (!work || !(work.title || content)) return undefined;
  const { biblio } = work;
  const citation: Citation = compact({
    source: "openalex",
    title: work.title || "[No title]",
    date: readDate(work.publication_date),
    authors: work.authorships.map(({ author }) => readGivenFirstName(author.display_name)),
    journal: work.primary_location?.source?.display_name,
    volume: biblio?.volume,
    issue: biblio?.issue,
    pages: [...new Set([biblio?.first_page, biblio?.last_page])].filter(Boolean).join("-") || undefined,
    pmid: readPmid(work.ids?.pmid),
    pmcid: readPmcid(work.ids?.pmcid),
    doi: readDoi(work.doi),
  });
  citation.url = linkTo({ citation }) ?? `https://openalex.org/${work.id}`;
  return compact({
    id: publicId(citation) ?? `openalex:${work.id}`,
    content,
    citation,
    retracted: work.is_retracted ?? false,
    publicationTypes: unlessEmpty([TYPES.get(work.type ?? "") ?? []].flat()),
    preprint: work.type === "preprint" || undefined,
  });
}

function abstractFrom(positions: Record<string, number[]> = {}): string {
  return Object.entries(positions)
    .flatMap(([word, places]) => places.map((place) => ({ word, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ word }) => word)
    .join(" ");
}
