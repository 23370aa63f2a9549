import { type Evidence, linkTo, trialUrl, yearOf } from "../../domain/evidence.js";
import { isWebPage } from "../../domain/web-page.js";
import type { Block, Cite, Inline, Line, Quote } from "../document.js";

const NAMED_AUTHORS = 3;
const NOTICES = { retraction: "Retracted", "expression-of-concern": "Expression of concern", correction: "Corrected" };

/** Another registry's number stays plain text. */
export const linkToTrial = (id: string): Inline => (/^NCT\d+$/.test(id) ? { link: trialUrl(id), text: id } : id);

/** Numbers records in the order in which they are first cited. */
export class References {
  readonly #evidence: ReadonlyMap<string, Evidence>;
  readonly #cited = new Map<Evidence, Quote[]>();

  constructor(evidence: readonly Evidence[]) {
    this.#evidence = new Map(evidence.map((record) => [record.id, record]));
  }

  find(id: string): Evidence {
    const record = this.#evidence.get(id);
    if (!record) throw new Error(`The report cites ${id}, which is not among the run's evidence.`);
    return record;
  }

  cite(id: string, quotes: Quote[] = []): Cite {
    const record = this.find(id);
    this.#cited.set(record, [...(this.#cited.get(record) ?? []), ...quotes]);
    const cite = [...this.#cited.keys()].indexOf(record) + 1;
    return quotes.length > 0 ? { cite, quotes } : { cite };
  }

  citeQuote({ evidenceId, quote, location }: { evidenceId: string; quote?: string; location?: string }): Cite {
    return this.cite(evidenceId, quote ? [{ text: quote, location }] : []);
  }

  /** The records cited so far, in the order of their numbers, each with all that was quoted from it. */
  get cited(): ReadonlyMap<Evidence, readonly Quote[]> {
    return this.#cited;
  }

  list(): Block[] {
    const items = [...this.#cited.keys()].map((record) => ({ line: describe(record) }));
    return items.length > 0 ? [{ type: "list", ordered: true, items }] : [];
  }
}

/** What a reader must know before trusting a record. */
export function noticesOf(record: Evidence): string[] {
  const notices = new Set([
    ...(isWebPage(record) ? ["Web page, not peer reviewed"] : []),
    ...(record.retracted ? [NOTICES.retraction] : []),
    ...(record.notices ?? []).map(({ kind, label }) => (kind === "other" ? `Notice: ${label}` : NOTICES[kind])),
  ]);
  return [...notices];
}

export function describe(record: Evidence): Line {
  const { authors, title, journal, pmid, doi, nctId } = record.citation;
  const names = authors.length > NAMED_AUTHORS ? [...authors.slice(0, NAMED_AUTHORS), "et al"] : authors;
  const parts = [
    names.join(", "),
    title,
    [journal, yearOf(record)].filter(Boolean).join(" "),
    pmid && `PMID ${pmid}`,
    doi && `doi:${doi}`,
    nctId,
  ];
  const text = parts.flatMap((part) => (part ? [/[.?!]$/.test(part) ? part : `${part}.`] : [])).join(" ");
  const link = linkTo(record);
  const flags = noticesOf(record).flatMap((notice): Line => [" ", { strong: `${notice}.` }]);
  return [text, ...flags, ...(link ? [" ", { link, text: link }] : [])];
}
