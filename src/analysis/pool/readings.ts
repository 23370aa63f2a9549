import { appraiseRecord } from "../../appraisal/appraise.js";
import { type Evidence, type Passage, yearOf } from "../../domain/evidence.js";
import type { Figures } from "../../domain/figures.js";
import { focusOn } from "../../judges/builtin/focus.js";
import type { Question } from "../../judges/builtin/question.js";
import { extractFigures } from "../extract-figures.js";
import type { Trial } from "./eligibility.js";

export type Reading = { record: Evidence; figures: Figures };
/** Its readings come best first. */
export type ReadTrial = Trial & { readings: Reading[] };

export type Material = {
  fullTexts?: Record<string, Passage[]>;
  /** A model's figures for the question's outcome, already checked against their quotes. */
  proposed?: readonly Figures[];
};

/** A reviewed paper leads, unless a preprint or the registry has this many times its patients. */
const REVIEWED = 1.25;

// One copy, since what has been read of a record is remembered by its identity.
const copies = new WeakMap<Evidence, Evidence>();

export function withFullText(record: Evidence, { fullTexts }: Material): Evidence {
  const passages = fullTexts?.[record.id];
  if (!passages) return record;
  if (copies.get(record)?.passages !== passages) copies.set(record, { ...record, passages });
  return copies.get(record) as Evidence;
}

export const sizeOf = ({ record, figures: { counts } }: Reading): number | null =>
  counts ? counts.nT + counts.nC : appraiseRecord(record).participants;

function merit(reading: Reading): number {
  const isReviewed = !reading.record.registration && !appraiseRecord(reading.record).preprint;
  return (sizeOf(reading) ?? 1) * (isReviewed ? REVIEWED : 1);
}

/** The judge also says "another comparison" where it could not follow the wording, so the arms are looked at again. */
function hasOtherComparison({ study, reports }: Trial, question: Question): boolean {
  if (study.excluded !== "other-comparator") return false;
  return !reports.some((record) => {
    const { cast, covers } = focusOn(record, question);
    return !record.registration && (cast.wantsInactive ? cast.controlled : covers.comparator >= 1);
  });
}

export function readTrial(trial: Trial, question: Question, material: Material): ReadTrial {
  if (hasOtherComparison(trial, question)) return { ...trial, barred: "a different comparison", readings: [] };
  const readings = trial.reports.flatMap((record) => {
    const figures =
      extractFigures(withFullText(record, material), question) ??
      material.proposed?.find(({ evidenceId }) => evidenceId === record.id);
    return figures ? [{ record, figures }] : [];
  });
  readings.sort((a, b) => merit(b) - merit(a) || (yearOf(b.record) ?? 0) - (yearOf(a.record) ?? 0));
  return { ...trial, readings };
}
