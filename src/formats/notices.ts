import type { Notice } from "../domain/evidence.js";

// Only links "… in" are about this paper. "Retraction of" and "Erratum for" mark the notice itself.
const KINDS = new Map<string, Notice["kind"]>([
  ["retractionin", "retraction"],
  ["retractedandrepublishedin", "retraction"],
  ["expressionofconcernin", "expression-of-concern"],
  ["erratumin", "correction"],
  ["correctedandrepublishedin", "correction"],
]);

/** The notices among a record's MEDLINE links, whether their type is spelt "RetractionIn" or "Retraction in". */
export function noticesAmong(links: readonly { type?: string; reference?: string }[]): Notice[] {
  return links.flatMap(({ type = "", reference }) => {
    const kind = KINDS.get(type.toLowerCase().replaceAll(" ", ""));
    return kind ? [reference ? { kind, reference } : { kind }] : [];
  });
}

export function isRetracted(publicationTypes: readonly string[], notices: readonly Notice[]): boolean {
  return (
    publicationTypes.some((type) => type.toLowerCase() === "retracted publication") ||
    notices.some(({ kind }) => kind === "retraction")
  );
}
