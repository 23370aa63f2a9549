import type { Evidence } from "../../domain/evidence.js";
import { groupIntoStudies } from "../../evidence/studies.js";
import type { Question } from "./focus.js";
import { readRegistration } from "./read-registration.js";
import { type RecordReading, readPaper, type StudyReading } from "./read-study.js";

const readRecord = (record: Evidence, question: Question): RecordReading =>
  record.registration ? readRegistration(record, question) : readPaper(record, question);

/** Reads each study once, from the record that says most: a paper before its preprint or its registration. */
export function readStudies(evidence: readonly Evidence[], question: Question): StudyReading[] {
  const standing = ({ excluded, appraisal, record }: RecordReading): number => {
    // A retraction also takes down the paper's preprint.
    if (excluded === "retracted") return 4;
    if (excluded) return excluded === "off-topic" ? 0 : excluded === "no-results" ? 1 : 2;
    return appraisal.preprint || record.registration ? 3 : 5;
  };
  return groupIntoStudies(evidence).flatMap((records) => {
    const [best] = records.map((record) => readRecord(record, question)).sort((a, b) => standing(b) - standing(a));
    return best ? [{ ...best, records: [...new Set([best.record, ...records])] }] : [];
  });
}
