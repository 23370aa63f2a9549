import type { Evidence } from "../../domain/evidence.js";
import { words } from "../../text/words.js";

const IDENTIFIER = /\b(?:(?:NCT|ISRCTN|PMC)\s?\d+|PMID:?\s?\d+|(?:doi:\s?)?10\.\d{4,9}\/[^\s,;]*[^\s,;.)\]])/gi;
// IL-6, HbA1c, 5-HT, and the kinds of a disease.
const NAME =
  /(?<![\p{L}\d])(?:\p{L}+[-‐‑]?\d+(?![.,·]?\d)[\p{L}\d]*|\d+-(?:\p{Lu}{2}\p{L}*|(?:fluor|hydroxy|amino|alpha)\p{L}*)|(?:[Tt]ype|[Pp]hase) \d(?![.·]?\d)|(?:[Vv]itamin|[Hh]epatitis) \p{Lu}\b)/gu;

const spaced = (text: string): string => ` ${words(text).join(" ")} `;

function describe({ id, content, citation, trialIds = [] }: Evidence): string {
  const { title, pmid, pmcid, doi, nctId } = citation;
  return spaced([id, title, content, pmid && `PMID ${pmid}`, pmcid, doi && `doi ${doi}`, nctId, ...trialIds].join(" "));
}

/** Identifiers, and names with a digit or letter in them, may stand anywhere in a cited record, but must stand there. */
export function checkIdentifiers(text: string, sources: Evidence[]): string | undefined {
  const named = [...(text.match(IDENTIFIER) ?? []), ...(withoutIdentifiers(text).match(NAME) ?? [])];
  if (named.length === 0) return undefined;
  const records = sources.map(describe);
  const stranger = named.find((name) => !records.some((record) => record.includes(spaced(name))));
  return stranger && `"${stranger}" is not in the cited source. Copy names and identifiers from it, or leave them out.`;
}

export const withoutIdentifiers = (text: string): string => text.replace(IDENTIFIER, "");

export const withoutNames = (text: string): string => text.replace(NAME, "_");
