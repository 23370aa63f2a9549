import { z } from "zod";
import { type Citation, type Evidence, linkTo, publicId } from "../domain/evidence.js";
import { compact, unlessEmpty } from "../formats/compact.js";
import { readDate } from "../formats/dates.js";
import { markupToLine, markupToText } from "../formats/markup.js";
import { isRetracted, noticesAmong } from "../formats/notices.js";
import { listOf, maybe, section, Text } from "./lenient.js";

const text = maybe(Text);
const line = maybe(Text.transform(markupToLine));

const ResultSchema = z.object({
  id: text,
  source: text,
  pmid: text,
  pmcid: text,
  doi: text,
  title: line,
  abstractText: text,
  authorString: line,
  authorList: section({ author: listOf(z.object({ fullName: line, collectiveName: line })) }),
  pubYear: text,
  firstPublicationDate: text,
  pageInfo: text,
  journalInfo: section({ volume: text, issue: text, dateOfPublication: text, journal: section({ title: line }) }),
  bookOrReportDetails: section({ publisher: line }),
  pubTypeList: section({ pubType: listOf(Text) }),
  meshHeadingList: section({ meshHeading: listOf(z.object({ descriptorName: Text })) }),
  commentCorrectionList: section({ commentCorrection: listOf(z.object({ type: text, reference: line })) }),
  // The names that a "lite" result uses.
  journalTitle: line,
  journalVolume: text,
  issue: text,
  pubType: text,
});
type Result = z.infer<typeof ResultSchema>;

/** Undefined for a result with no identifier, or with neither title nor abstract. */
export function readEuropePmcResult(raw: unknown): Evidence | undefined {
  const result = ResultSchema.safeParse(raw).data;
  if (!result || !(result.title || result.abstractText)) return undefined;
  const publicationTypes = result.pubTypeList?.pubType ?? result.pubType?.split(/; */) ?? [];
  const preprint = result.source === "PPR" || publicationTypes.some((type) => type.toLowerCase() === "preprint");
  const citation = citationOf(result, preprint);
  const ownId = result.id && [result.source ?? "MED", result.id].map(encodeURIComponent).join("/");
  const id = publicId(citation) ?? (ownId && `europepmc:${ownId}`);
  if (!id) return undefined;
  citation.url = linkTo({ citation }) ?? `https://europepmc.org/article/${ownId}`;
  const notices = noticesAmong(result.commentCorrectionList?.commentCorrection ?? []);
  return compact({
    id,
    content: markupToText(result.abstractText ?? ""),
    citation,
    retracted: isRetracted(publicationTypes, notices),
    notices: unlessEmpty(notices),
    publicationTypes: unlessEmpty(publicationTypes),
    mesh: unlessEmpty(result.meshHeadingList?.meshHeading.map(({ descriptorName }) => descriptorName) ?? []),
    preprint: preprint || undefined,
  });
}

function citationOf(result: Result, preprint: boolean): Citation {
  const { journalInfo: journal, firstPublicationDate, source, id } = result;
  const listed = result.authorList?.author.flatMap((author) => author.collectiveName || author.fullName || []) ?? [];
  // A journal's date comes first, as in PubMed. `firstPublicationDate` invents a day where none is known.
  const dates = [preprint ? firstPublicationDate : journal?.dateOfPublication, result.pubYear, firstPublicationDate];
  return compact({
    source: "europepmc",
    title: result.title || "[No title]",
    date: dates.map(readDate).find(Boolean),
    authors: unlessEmpty(listed) ?? result.authorString?.replace(/\.$/, "").split(", ") ?? [],
    journal: journal?.journal?.title ?? result.journalTitle ?? result.bookOrReportDetails?.publisher,
    volume: journal?.volume ?? result.journalVolume,
    issue: journal?.issue ?? result.issue,
    pages: result.pageInfo,
    pmid: result.pmid ?? (source === "MED" ? id : undefined),
    pmcid: (result.pmcid ?? (source === "PMC" ? id : undefined))?.replace(/^(?=\d)/, "PMC"),
    doi: result.doi,
  });
}
