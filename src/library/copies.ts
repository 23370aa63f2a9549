import { type Citation, type Evidence, publicId } from "../domain/evidence.js";
import { isRetracted } from "../formats/notices.js";
import { RETRACTED_PREFIX } from "../formats/record-id.js";

/** A record as the library keeps it. */
export function asLibraryRecord(evidence: Evidence): Evidence {
  const { foundIn: _sources, ...record } = evidence;
  const retracted =
    record.retracted ||
    RETRACTED_PREFIX.test(record.citation.title) ||
    isRetracted(record.publicationTypes ?? [], record.notices ?? []);
  return { ...record, retracted, citation: { ...record.citation, source: "library" } };
}

/** The names under which another copy of a record may be known, the surest first. */
export function namesOf({ id, citation: { doi, pmcid } }: Evidence): string[] {
  return [id, publicId({ doi }), publicId({ pmcid })].filter((name) => name !== undefined);
}

/** Whether the surest identifier that both have differs. A journal may give one DOI to several papers. */
export function areDifferentWorks(one: Citation, other: Citation): boolean {
  if (one.pmid && other.pmid) return one.pmid !== other.pmid;
  return Boolean(one.doi && other.doi && one.doi.toLowerCase() !== other.doi.toLowerCase());
}

/** Fills the gaps of `preferred` from `other`. A retraction or a notice on either one stays. */
export function mergeCopies(preferred: Evidence, other: Evidence): Evidence {
  const citation = fillGaps(preferred.citation, other.citation);
  const notices = [...(preferred.notices ?? []), ...(other.notices ?? [])];
  return {
    ...fillGaps(preferred, other),
    id: publicId(citation) ?? preferred.id,
    citation,
    retracted: preferred.retracted || other.retracted,
    ...(notices.length > 0 && {
      notices: [...new Map(notices.map((notice) => [`${notice.kind} ${notice.reference}`, notice])).values()],
    }),
  };
}

function fillGaps<Fields extends object>(preferred: Fields, other: Fields): Fields {
  const filled = Object.entries(preferred).filter(([, value]) => value !== undefined && value.length !== 0);
  return { ...preferred, ...other, ...Object.fromEntries(filled) };
}
