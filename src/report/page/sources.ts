import { appraiseRecord } from "../../appraisal/appraise.js";
import { type Evidence, linkTo, type Passage, passagesInContent, yearOf } from "../../domain/evidence.js";
import type { Run } from "../../domain/run.js";
import type { Quote } from "../document.js";
import { noticesOf } from "../layout/references.js";
import { shortName } from "../layout/short-name.js";
import { findPlaces } from "../verify/quotes.js";

/** Where a quote stands in a text. */
export type Mark = { quote: string; start: number; end: number };
export type MarkedText = { location: string; text: string; marks: Mark[] };

/** A record as the page shows it beside a claim. */
export type Source = {
  id: string;
  name: string;
  title: MarkedText;
  authors: string;
  published: string;
  link?: string;
  retracted: boolean;
  flags: string[];
  /** Whether Crossref was asked about it, and answered. Absent where that does not apply. */
  retractionChecked?: boolean;
  /** The abstract, the passages that were read with it, and those of the full text that are quoted. */
  texts: MarkedText[];
  /** Quotes that could not be placed in the texts. */
  unplaced: Quote[];
};

const NAMED_AUTHORS = 6;
type Stretch = Pick<Passage, "location" | "text">;

function stretchesOf(record: Evidence): Stretch[] {
  const passages = passagesInContent(record);
  const opening = { location: record.registration ? "Registry record" : "Abstract", start: 0 };
  return [opening, ...passages]
    .map(({ location, start }, at) => ({ location, text: record.content.slice(start, passages[at]?.start).trim() }))
    .filter(({ text }) => text);
}

function mark({ location, text }: Stretch, quotes: readonly Quote[]): MarkedText {
  // Each line of a quote is a sentence or a table's row of its own, and they need not be neighbours.
  const marks = quotes.flatMap(({ text: quote }) =>
    quote
      .split("\n")
      .filter((line) => /[\p{L}\p{N}]/u.test(line))
      .flatMap((line) => findPlaces(line, "content", text).slice(0, 1))
      .map(({ start, end }) => ({ quote, start, end })),
  );
  return { location, text, marks };
}

export function toSource(record: Evidence, allQuotes: readonly Quote[], run: Run): Source {
  const { authors, journal, pmid, doi, nctId } = record.citation;
  const quotes = [...new Map(allQuotes.map((quote) => [quote.text, quote])).values()];
  const missingFrom = (texts: MarkedText[]): Quote[] =>
    quotes.filter(({ text }) => !texts.some(({ marks }) => marks.some(({ quote }) => quote === text)));
  const read = stretchesOf(record).map((stretch) => mark(stretch, quotes));
  const beyond = missingFrom(read);
  const fullText = (run.fullTexts?.[record.id] ?? record.passages ?? []).map((passage) => mark(passage, beyond));
  const texts = [...read, ...fullText.filter(({ marks }) => marks.length > 0)];
  const title = mark({ location: "Title", text: record.citation.title }, missingFrom(texts));
  return {
    id: record.id,
    name: (record.registration && nctId) || shortName(record),
    title,
    authors: [...authors.slice(0, NAMED_AUTHORS), ...(authors.length > NAMED_AUTHORS ? ["et al"] : [])].join(", "),
    published: [[journal, yearOf(record)].filter(Boolean).join(" "), pmid && `PMID ${pmid}`, doi && `doi:${doi}`, nctId]
      .filter(Boolean)
      .join(" · "),
    link: linkTo(record),
    retracted: record.retracted,
    flags: [
      ...noticesOf(record),
      ...(record.registration ? ["Registry record, not peer reviewed"] : []),
      ...(appraiseRecord(record).preprint ? ["Preprint, not peer reviewed"] : []),
    ],
    retractionChecked: pmid || doi ? (run.retractionCheck?.checked.includes(record.id) ?? false) : undefined,
    texts,
    unplaced: missingFrom([title, ...texts]),
  };
}
