import { type Evidence, linkTo, yearOf } from "../domain/evidence.js";
import { oneLine } from "./output.js";

const EXCERPT_LENGTH = 240;

/** A numbered list for a person to skim. The whole abstracts are in `--json`. */
export function listEvidence(evidence: readonly Evidence[]): string {
  return evidence.map((item, index) => `${index + 1}. ${describe(item).join("\n   ")}`).join("\n\n");
}

/** One line that starts with the record's id. */
export function summaryLine(item: Evidence): string {
  const { authors, title } = item.citation;
  const byline = [authors[0], yearOf(item)].filter(Boolean).join(" ");
  return [item.id, byline, `${item.retracted ? "[RETRACTED] " : ""}${title}`].map(oneLine).join("\t");
}

function describe(item: Evidence): string[] {
  const { citation, registration } = item;
  const [firstAuthor, ...others] = citation.authors;
  const facts = [
    others.length > 0 ? `${firstAuthor} et al.` : firstAuthor,
    citation.journal,
    yearOf(item),
    item.preprint && "preprint",
    registration && [registration.status, registration.whyStopped].filter(Boolean).join(": "),
    (item.foundIn ?? [citation.source]).join(", "),
  ];
  return [
    `${item.retracted ? "[RETRACTED] " : ""}${citation.title}`,
    facts.filter(Boolean).join(" · "),
    linkTo(item) ?? item.id,
    excerpt(oneLine(item.content)),
  ]
    .map(oneLine)
    .filter(Boolean);
}

function excerpt(text: string): string {
  return text.length <= EXCERPT_LENGTH ? text : `${text.slice(0, EXCERPT_LENGTH).replace(/ \S*$/, "")} …`;
}
