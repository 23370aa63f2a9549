import { type Evidence, linkTo, yearOf } from "../../domain/evidence.js";
import { isWebPage } from "../../domain/web-page.js";
import type { Block, Inline, Line } from "../document.js";

const NAMED_AUTHORS = 3;
const NOTICES = { retraction: "Retracted", "expression-of-concern": "Expression of concern", correction: "Corrected" };

/** Numbers records in the order in which they are first cited. */
export class References {
  readonly #evidence: ReadonlyMap<string, Evidence>;
  readonly #cited: Evidence[] = [];

  constructor(evidence: readonly Evidence[]) {
    this.#evidence = new Map(evidence.map((record) => [record.id, record]));
  }

  find(id: string): Evidence {
    const record = this.#evidence.get(id);
    if (!record) throw new Error(`The report cites ${id}, which is not among the run's evidence.`);
    return record;
  }

  cite(id: string): Inline {
    const record = this.find(id);
    if (!this.#cited.includes(record)) this.#cited.push(record);
    return { cite: this.#cited.indexOf(record) + 1 };
  }

  list(): Block[] {
    const items = this.#cited.map((record) => ({ line: describe(record) }));
    return items.length > 0 ? [{ type: "list", ordered: true, items }] : [];
  }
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
  const notices = new Set([
    ...(isWebPage(record) ? ["Web page, not peer reviewed"] : []),
    ...(record.retracted ? [NOTICES.retraction] : []),
    ...(record.notices ?? []).map(({ kind, label }) => (kind === "other" ? `Notice: ${label}` : NOTICES[kind])),
  ]);
  const flags = [...notices].flatMap((notice): Line => [" ", { strong: `${notice}.` }]);
  return [text, ...flags, ...(link ? [" ", { link, text: link }] : [])];
}
