import type { Evidence } from "../domain/evidence.js";
import type { Design } from "../domain/report.js";
import { isWebPage } from "../domain/web-page.js";
import { type Blinding, readBlinding } from "./blinding.js";
import { readDesign } from "./design.js";
import { readParticipants } from "./participants.js";
import { readRecord } from "./record.js";
import { readSubjects, type Subjects } from "./subjects.js";

export type Appraisal = {
  /** "other" also stands for unknown, and then has no basis. */
  design: Design;
  /** People only: those randomised or enrolled, a review's pooled total, or a protocol's planned size. */
  participants: number | null;
  subjects: Subjects | null;
  blinding: Blinding | null;
  preprint: boolean;
  /** The words that each value came from. */
  basis: { design?: string; participants?: string; subjects?: string; blinding?: string };
};

const TRIALS: readonly Design[] = ["rct", "non-randomized", "protocol"];
const IN_PEOPLE: readonly Design[] = ["rct", "case-report"];
const PREPRINT_SERVER = /\b(?:(?:med|bio|chem|psy)a?rxiv|arxiv|research square|preprints\.org|ssrn)\b/i;
// Cold Spring Harbor's journals share 10.1101 with bioRxiv and medRxiv, but their suffixes start with a letter.
const PREPRINT_DOI = /^10\.(?:1101\/\d{4}(?:\.\d\d\.|\d\d$)|21203\/rs\.|20944\/preprints|2139\/ssrn|48550\/arxiv)/i;

const appraisals = new WeakMap<Evidence, Appraisal>();

/** Reads one record's design, size, subjects and blinding with no model. What the record does not say is null. */
export async function appraise(evidence: Evidence): Promise<Appraisal> {
  return read(evidence);
}

/** As `appraise`, remembered for each evidence object, which must therefore not be changed afterwards. */
export function appraiseRecord(evidence: Evidence): Appraisal {
  const appraisal = appraisals.get(evidence) ?? read(evidence);
  appraisals.set(evidence, appraisal);
  return appraisal;
}

function read(evidence: Evidence): Appraisal {
  // What a page says of itself is not taken on trust.
  if (isWebPage(evidence))
    return { design: "other", participants: null, subjects: null, blinding: null, preprint: false, basis: {} };
  const record = readRecord(evidence);
  const named = readSubjects(record);
  const found = readDesign(record, named);
  const design = found?.value ?? "other";
  const subjects = named ?? (found && IN_PEOPLE.includes(design) ? { ...found, value: "people" as const } : undefined);
  const hasSample = design !== "review" && !(found && design === "other") && (subjects?.value ?? "people") === "people";
  const participants = hasSample ? readParticipants(record, design) : undefined;
  const blinding = TRIALS.includes(design) ? readBlinding(record) : undefined;
  const readings = Object.entries({ design: found, participants, subjects, blinding });
  return {
    design,
    participants: participants?.value ?? null,
    subjects: subjects?.value ?? null,
    blinding: blinding?.value ?? null,
    preprint: isPreprint(evidence),
    basis: Object.fromEntries(readings.flatMap(([name, reading]) => (reading ? [[name, reading.basis]] : []))),
  };
}

export function isPreprint(evidence: Evidence): boolean {
  if (isWebPage(evidence)) return false;
  const { preprint, publicationTypes = [] } = evidence;
  const { journal = "", doi = "" } = evidence.citation;
  const typed = publicationTypes.some((type) => /^preprint$/i.test(type));
  return preprint ?? (typed || PREPRINT_SERVER.test(journal) || PREPRINT_DOI.test(doi));
}

/** Whether the results come from animals or cells, and so cannot answer for people. */
export function isPreclinical({ design, subjects }: Pick<Appraisal, "design" | "subjects">): boolean {
  return design === "animal" || design === "in-vitro" || (design === "systematic-review" && subjects === "animals");
}
