import type { Appraisal } from "../../appraisal/appraise.js";
import { yearOf } from "../../domain/evidence.js";
import type { Design } from "../../domain/report.js";
import { stems } from "../../text/words.js";
import type { Question } from "./question.js";
import type { StudyReading } from "./read-study.js";

/** Why a study that answers the question is not counted. */
export type SetAside = "weaker-design" | "unlike" | "older-review" | "in-review" | "repeat";

const DESIGN_WEIGHTS: Record<Design, number> = {
  "systematic-review": 6,
  rct: 4,
  "non-randomized": 1.5,
  observational: 1,
  other: 0.7,
  review: 0.5,
  "case-report": 0.2,
  animal: 0.2,
  "in-vitro": 0.1,
  protocol: 0,
};
const TYPICAL_SIZE = 100;
/** A review stands for the older studies only if it answers in so many words. */
export const CLEAR_REVIEW = 0.6;
const PATIENTS_IN_TITLE = /.*\b(?:in|with|after) ((?:(?!trials|studies|review|analysis)[^:.?])+)(?:[:.?]|$)/i;
const ANY_PATIENTS = new Set(stems("patients people adults treatment therapy prevention disease risk"));
const SEARCHED_UNTIL = /\b(?:search\w*|databases?|MEDLINE|PubMed|inception)\b[^.]*\b((?:19|20)\d\d)\b/g;

export const isTrialEvidence = (design: Design): boolean => design === "rct" || design === "systematic-review";

/** Grows as the square root of the size, as precision does. Beyond a point, size cannot make up for design. */
export function weightOf({ design, participants, preprint }: Appraisal): number {
  const typical = design === "systematic-review" ? 5 * TYPICAL_SIZE : TYPICAL_SIZE;
  const size = Math.min(Math.sqrt((participants ?? typical) / TYPICAL_SIZE), isTrialEvidence(design) ? 15 : 3);
  return DESIGN_WEIGHTS[design] * size * (preprint ? 0.5 : 1);
}

const heft = (studies: readonly StudyReading[]): number =>
  studies.reduce((sum, { appraisal, clarity }) => sum + weightOf(appraisal) * clarity, 0);

export const isReview = ({ appraisal }: StudyReading): boolean => appraisal.design === "systematic-review";

/** The year in which a review's search ended, or else that of its publication. */
function searchedUntil({ record }: StudyReading): number {
  const published = yearOf(record) ?? 0;
  const years = [...record.content.matchAll(SEARCHED_UNTIL)].map(([, year]) => Number(year));
  return Math.max(0, ...years.filter((year) => year <= published && year >= published - 5)) || published;
}

/** The newest review that fits. One that is smaller than an older review has a narrower question, and does not. */
function leadingReview(studies: readonly StudyReading[]): StudyReading | undefined {
  const reviews = studies.filter((study) => isReview(study) && study.clarity >= CLEAR_REVIEW && yearOf(study.record));
  const largest = Math.max(0, ...reviews.map(({ appraisal }) => appraisal.participants ?? 0));
  return reviews
    .filter(({ appraisal }) => (appraisal.participants ?? largest) >= largest / 2)
    .sort((a, b) => (yearOf(b.record) ?? 0) - (yearOf(a.record) ?? 0) || heft([b]) - heft([a]))[0];
}

/** A trial that is larger than the whole review cannot be in it. */
function isCoveredBy(review: StudyReading, study: StudyReading): boolean {
  const fits = (study.appraisal.participants ?? 0) <= (review.appraisal.participants ?? Number.POSITIVE_INFINITY);
  const year = yearOf(study.record) ?? Number.POSITIVE_INFINITY;
  return study.appraisal.design === "rct" && fits && year <= searchedUntil(review);
}

/** A review of one disease holds no trial in another. It matters only where the question names none. */
function sharesPatients(review: StudyReading, study: StudyReading): boolean {
  const patients = stems(PATIENTS_IN_TITLE.exec(review.record.citation.title)?.[1] ?? "");
  const said = new Set(stems(`${study.record.citation.title} ${study.record.content}`));
  return patients.length === 0 || patients.some((word) => said.has(word) && !ANY_PATIENTS.has(word));
}

/**
 * A review's "no difference", given with no figure, against effects found by most of the studies that it would stand
 * for: more likely a sentence on something else was taken for its answer.
 */
function isBelied(review: StudyReading, covered: readonly StudyReading[]): boolean {
  const opposed = covered.filter(({ stance, isNull }) => !isNull && stance !== review.stance && stance !== "uncertain");
  return review.isNull && !review.estimate && opposed.length >= 2 && 2 * heft(opposed) > heft(covered);
}

/** A translation or reprint: the same number of patients, and the same finding word for word. */
const reprintKey = ({ record, appraisal, quotes }: StudyReading): string =>
  JSON.stringify([record.citation.authors[0], appraisal.participants, quotes[0]]);

/** Of the studies that answer, those that do not count, and why. */
export function setAside(
  answering: readonly StudyReading[],
  { asks, kind, condition }: Question,
): Map<StudyReading, SetAside> {
  const reasons = new Map<StudyReading, SetAside>();
  const left = (): StudyReading[] => answering.filter((study) => !reasons.has(study));
  const mark = (reason: SetAside, applies: (study: StudyReading) => boolean): void => {
    for (const study of left().filter(applies)) reasons.set(study, reason);
  };
  if (kind === "open") return reasons;
  const firsts = new Map(answering.toReversed().map((study) => [reprintKey(study), study]));
  mark("repeat", (study) => study.record.citation.authors.length > 0 && firsts.get(reprintKey(study)) !== study);

  // Trials are too small and too short for many harms, so cohorts keep their say on those.
  const isStrong = ({ appraisal: { design } }: StudyReading): boolean =>
    isTrialEvidence(design) || (design === "observational" && ["harm", "safety", "increase"].includes(asks));
  if (left().some(isStrong)) mark("weaker-design", (study) => !isStrong(study));

  // Where nearly all studies are in children, so is the question.
  const [alike, unlike] = [left().filter(({ unlike }) => !unlike), left().filter(({ unlike }) => unlike)];
  const onlyPopulation = unlike.every((study) => study.unlike === "population");
  if (alike.length > 0 && (!onlyPopulation || 3 * heft(alike) >= heft(unlike)))
    mark("unlike", (study) => Boolean(study.unlike));

  const review = leadingReview(left());
  if (!review) return reasons;
  const covered = left().filter(
    (study) =>
      study !== review &&
      (isReview(study) || isCoveredBy(review, study)) &&
      (condition.length > 0 || sharesPatients(review, study)),
  );
  if (isBelied(review, covered)) return reasons;
  for (const study of covered) reasons.set(study, isReview(study) ? "older-review" : "in-review");
  return reasons;
}
