import type { Evidence } from "../domain/evidence.js";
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
