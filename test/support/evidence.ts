import { EvidenceSchema } from "../../src/domain/evidence.js";

/** A made-up paper. `extra.citation` is merged into the citation. */
export function paper(
  id: string,
  title: string,
  content: string,
  { citation, ...extra }: Record<string, object | boolean> = {},
) {
  return EvidenceSchema.parse({
    id,
    content,
    citation: { source: "test", title, authors: [], ...(citation as object) },
    ...extra,
  });
}
