import { z } from "zod";
import { type Evidence, EvidenceSchema, PassageSchema } from "../domain/evidence.js";
import type { Run } from "../domain/run.js";
import { findPlaces } from "../report/verify/quotes.js";
import type { JournalEntry } from "./journal-entry.js";

export type Quote = { evidenceId: string; quote: string };
export type QuoteCheck = { checked: number; notFound: Quote[] };

const RecordsSchema = z.array(EvidenceSchema);
const SearchReplySchema = z.object({ evidence: RecordsSchema });
const PassagesSchema = z.array(PassageSchema);

/** Every distinct quote, found by its shape, so that one in a new part of the report is checked too. */
function quotesIn(report: unknown): Quote[] {
  const found = new Map<string, Quote>();
  function visit(value: unknown): void {
    if (value === null || typeof value !== "object") return;
    const { evidenceId, paperId, quote, quotes } = value as Record<string, unknown>;
    const id = evidenceId ?? paperId;
    for (const text of Array.isArray(quotes) ? quotes.map((each) => each?.text) : [quote]) {
      if (typeof id === "string" && typeof text === "string")
        found.set(`${id}\n${text}`, { evidenceId: id, quote: text });
    }
    for (const item of Object.values(value)) visit(item);
  }
  visit(report);
  return [...found.values()];
}

const textsOf = ({ content, citation, passages = [] }: Evidence): string[] => [
  content,
  citation.title,
  ...passages.map(({ text }) => text),
];

/** A record's id may change when its copies are merged. */
const namesOf = ({ id, citation: { pmid, doi, title } }: Evidence): string[] =>
  [id, pmid && `pmid:${pmid}`, doi && `doi:${doi.toLowerCase()}`, `title:${title}`].flatMap((name) => name || []);

/**
 * Looks for each quote of the run's report in what the sources sent for the record that it cites. `rebuilt` is computed
 * from the same responses, and adds the records that code merged or wrote. The run's own copies prove nothing.
 */
export function checkQuotes(run: Run, journal: readonly JournalEntry[], rebuilt: Run): QuoteCheck {
  const valuesOf = (wanted: string): unknown[] =>
    journal.flatMap(({ kind, outcome }) => (kind === wanted && "value" in outcome ? [outcome.value] : []));
  const records = [
    ...valuesOf("search").flatMap((reply) => SearchReplySchema.safeParse(reply).data?.evidence ?? []),
    ...valuesOf("posted-results").flatMap((reply) => RecordsSchema.safeParse(reply).data ?? []),
    ...rebuilt.evidence,
  ];
  // An entry does not name its paper, so these serve only for a paper that this release no longer reads whole.
  const fullTexts = valuesOf("full-text").flatMap((reply) => PassagesSchema.safeParse(reply).data ?? []);

  function isRecorded({ evidenceId, quote }: Quote): boolean {
    const cited = run.evidence.find(({ id }) => id === evidenceId);
    if (!cited || !quote.trim()) return false;
    const names = namesOf(cited);
    const copies = records.filter((record) => namesOf(record).some((name) => names.includes(name)));
    const passages = rebuilt.fullTexts?.[evidenceId] ?? (run.fullTexts?.[evidenceId] ? fullTexts : []);
    const texts = [...copies.flatMap(textsOf), ...passages.map(({ text }) => text)];
    return (
      texts.some((text) => text.includes(quote)) ||
      (/[\p{L}\p{N}]/u.test(quote) && texts.some((text) => findPlaces(quote, "content", text).length > 0))
    );
  }

  const quotes = quotesIn(run.report);
  return { checked: quotes.length, notFound: quotes.filter((quote) => !isRecorded(quote)) };
}
