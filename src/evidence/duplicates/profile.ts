import { isPreprint } from "../../appraisal/appraise.js";
import { type Evidence, yearOf } from "../../domain/evidence.js";
import { type Pages, readAuthors, readJournal, readNumber, readPages } from "./fields.js";
import { readTitle, type Title } from "./titles.js";

/** Added to an id that another work already has. */
const COPY_MARK = /~\d+$/;
const MEETING = /\bsuppl|\bconference\b|\bcongress\b|\bmeeting\b|\babstracts?\b/i;

/**
 * What the matcher knows of a record, with the databases' differences of style taken out. Most records are never
 * compared with another, so what no blocking key needs is worked out on first use.
 */
export class Profile {
  /** The id that its source gave it, which proves little: two sources may both count from 1. */
  readonly ownId: string;
  readonly pmid?: string;
  readonly doi?: string;
  readonly pmcid?: string;
  /** Set on a registry's record only. */
  readonly registration?: string;
  readonly title: Title;
  readonly year?: number;
  readonly volume?: number;
  readonly pages?: Pages;
  private readonly known: { authors?: string[][]; journal?: string[][]; preprint?: boolean; meeting?: boolean } = {};

  constructor(readonly record: Evidence) {
    const { id, citation, registration } = record;
    this.ownId = id.replace(COPY_MARK, "");
    if (registration) this.registration = citation.nctId ?? id;
    else [this.pmid, this.pmcid, this.doi] = [citation.pmid, citation.pmcid, citation.doi?.toLowerCase()];
    this.title = readTitle(citation.title);
    this.year = yearOf(record);
    this.volume = readNumber(citation.volume);
    this.pages = readPages(citation.pages);
  }

  get issue(): number | undefined {
    return readNumber(this.record.citation.issue);
  }

  get authors(): string[][] {
    this.known.authors ??= readAuthors(this.record.citation.authors);
    return this.known.authors;
  }

  get journal(): string[][] {
    this.known.journal ??= readJournal(this.record.citation.journal);
    return this.known.journal;
  }

  get preprint(): boolean {
    this.known.preprint ??= isPreprint(this.record);
    return this.known.preprint;
  }

  /** A meeting's abstract, or anything else in a supplement. These share pages and DOIs. */
  get meeting(): boolean {
    const { journal, volume, issue, pages = "" } = this.record.citation;
    this.known.meeting ??=
      MEETING.test([journal, volume, issue, this.record.publicationTypes].join(" ")) || /^[AS]\d/.test(pages);
    return this.known.meeting;
  }
}

/** With fewer words than this, a title such as "Editorial" or "Acute stroke" names many works. */
export const DISTINCTIVE_WORDS = 4;

export function identifierKeys({ registration, pmid, doi, pmcid, ownId }: Profile): string[] {
  const keys = [
    registration && `nct:${registration}`,
    pmid && `pmid:${pmid}`,
    doi && `doi:${doi}`,
    pmcid && `pmc:${pmcid}`,
  ];
  return [...new Set([...keys, ownId])].filter((key): key is string => Boolean(key));
}

/**
 * Only records that share a key are compared. Each key survives a fault in a field that another depends on.
 * Libraries store these keys: changing them takes a migration that writes them anew.
 */
export function descriptiveKeys({ registration, title, record, year, volume, pages }: Profile): string[] {
  if (registration) return [];
  const author = readAuthors(record.citation.authors.slice(0, 1))[0]?.at(-1);
  const isDistinctive = title.words.length >= DISTINCTIVE_WORDS || title.letters.length > 24;
  return [
    isDistinctive && `title ${title.letters}`,
    author && title.letters && `opening ${author} ${title.letters.slice(0, 20)}`,
    author && title.letters.length > 40 && `ending ${author} ${year} ${title.letters.slice(-30)}`,
    volume && pages && `place ${volume} ${pages.first} ${author ?? title.letters.slice(0, 10)}`,
  ].filter((key): key is string => Boolean(key));
}
