import { createHash } from "node:crypto";
import { type Evidence, publicId } from "../domain/evidence.js";

/** The mark that publishers put before a retracted paper's title. A notice's "Retraction: …" is not one. */
export const RETRACTED_PREFIX = /^\W*(?:RETRACTED\b(?: ARTICLE)?|[Rr]etracted(?: [Aa]rticle)?\s*[:\]])\W*/;

/** A record's public id or, without one, a hash of what it says: the ids inside two files may well collide. */
export function idOfRecord({ citation, content }: Pick<Evidence, "citation" | "content">): string {
  const known = publicId(citation);
  if (known) return known;
  const title = citation.title.replace(RETRACTED_PREFIX, "");
  // A title alone, such as "Editorial", does not tell two works apart.
  const particulars = content || [citation.recordId, citation.authors, citation.journal];
  const identity = JSON.stringify([title, citation.date?.slice(0, 4), citation.nctId, particulars]);
  return `library:${createHash("sha256").update(identity).digest("hex").slice(0, 16)}`;
}
