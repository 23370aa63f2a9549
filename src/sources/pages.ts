import { SearchError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import type { SearchOptions } from "../domain/search.js";
import type { Unfound } from "./unfound.js";

/** `records` holds undefined for each one that could not be read. */
export type Page = { records: (Evidence | undefined)[]; total?: number; next?: string };

export type Found = { evidence: Evidence[]; total: number | null; warnings: string[]; unfound?: Unfound[] };

/** A page may be empty and still lead on, but not for ever. */
const MAX_FRUITLESS_PAGES = 3;

/** Follows a cursor until there are enough records. Throws if there are hits and none of them could be read. */
export async function collectPages(
  source: string,
  maxResults: number,
  fetchPage: (cursor: string | undefined) => Promise<Page>,
): Promise<Found> {
  const found = new Map<string, Evidence>();
  const warnings: string[] = [];
  let total: number | null = null;
  let cursor: string | undefined;
  let unreadable = 0;
  let fruitless = 0;
  while (true) {
    const page = await fetchPage(cursor);
    const before = found.size;
    total ??= page.total ?? null;
    for (const record of page.records) {
      if (record) found.set(record.id, record);
      else unreadable++;
    }
    if (found.size + unreadable >= Math.min(maxResults, total ?? maxResults)) break;
    if (!page.next || page.next === cursor) break;
    if (found.size === before && ++fruitless === MAX_FRUITLESS_PAGES) {
      warnings.push(`${source} kept sending pages with nothing new, so its results may be incomplete.`);
      break;
    }
    cursor = page.next;
  }
  if (found.size === 0 && maxResults > 0 && (total || unreadable > 0 || warnings.length > 0)) {
    throw new SearchError(`${source} reported hits but sent no record that could be read. Try again later.`);
  }
  if (unreadable > 0) warnings.push(`${source} sent ${unreadable} record(s) that could not be read.`);
  return { evidence: [...found.values()].slice(0, maxResults), total, warnings };
}

/** Reports a search through `onSearch` and gives its evidence. */
export function report(query: string, { evidence, ...details }: Found, options: SearchOptions): Evidence[] {
  options.onSearch?.({ query, ...details });
  return evidence;
}

/** An empty query is never sent: a source may answer it with everything it has. */
export function notSearched(source: string): Found {
  return { evidence: [], total: null, warnings: [`${source} was not searched: the query has no words.`] };
}
