import { abstractOf, type Evidence, passagesInContent } from "../domain/evidence.js";
import type { Registration } from "../domain/trial.js";
import { readSentences, type Sentence } from "./sections.js";

/** A value and the words that it came from. */
export type Reading<Value> = { value: Value; basis: string };

export type StudyRecord = {
  title: string;
  journal: string;
  sentences: Sentence[];
  /** The title, aims, methods and results. Background and conclusions speak of other studies too. */
  own: string;
  /** The title and every sentence. */
  all: string;
  publicationTypes: string[];
  /** Headings without their qualifiers. */
  mesh: string[];
  registration: Registration | undefined;
};

export function readRecord(evidence: Evidence): StudyRecord {
  const { title, journal = "" } = evidence.citation;
  const sentences = readSentences(evidence.registration ? evidence : textToAppraise(evidence)).filter(
    ({ role }) => role !== "other",
  );
  const withTitle = (chosen: Sentence[]): string => [title, ...chosen.map(({ text }) => text)].join("\n");
  return {
    title,
    journal,
    sentences,
    own: withTitle(sentences.filter(({ role }) => role !== "background" && role !== "conclusion")),
    all: withTitle(sentences),
    publicationTypes: evidence.publicationTypes ?? [],
    mesh: (evidence.mesh ?? []).map((heading) => heading.replaceAll("*", "").split("/")[0]?.trim() ?? ""),
    registration: evidence.registration,
  };
}

/**
 * Passages name subgroups, pilot studies and other designs, and which of them were read depends on the query. So only
 * the abstract counts or, without one, the opening passage and the first of the methods.
 */
function textToAppraise(evidence: Evidence): Pick<Evidence, "content" | "passages"> {
  const content = abstractOf(evidence);
  const [opening] = passagesInContent(evidence);
  if (opening?.start !== 0 || opening.part === "abstract") return { content };
  const methods = evidence.passages?.find(({ part, text }) => part === "methods" && text !== opening.text);
  const passages = methods ? [opening, methods] : [opening];
  return { content: passages.map(({ text }) => text).join("\n"), passages };
}

export function reading<const Value>(value: Value, basis: string | undefined): Reading<Value> | undefined {
  return basis ? { value, basis } : undefined;
}

/** The first publication type or MeSH heading that matches as a whole, named as a basis. */
export function indexedAs({ publicationTypes, mesh }: StudyRecord, pattern: RegExp): string | undefined {
  const type = publicationTypes.find((name) => pattern.test(name));
  if (type) return `Publication type: ${type}`;
  const heading = mesh.find((name) => pattern.test(name));
  return heading && `MeSH: ${heading}`;
}
