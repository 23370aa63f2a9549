import type { Evidence } from "../../domain/evidence.js";
import { isWebPage } from "../../domain/web-page.js";
import { groupIntoStudies } from "../../evidence/studies.js";
import { asksForEffect, readAgain, type SecondReading } from "./agreement/second-reading.js";
import { isUntitled } from "./agreement/subject.js";
import type { Question } from "./question.js";
import { readRegistration } from "./read-registration.js";
import { type RecordReading, readPaper, type StudyReading } from "./read-study.js";
import { remembered } from "./remember.js";
import { isTrialEvidence } from "./select.js";

const readRecord = remembered<RecordReading>((record, question) =>
  record.registration ? readRegistration(record, question) : readPaper(record, question),
);

/** A record that fits the question this much worse than the best one is about something else. */
const FIT_SPREAD = 0.1;

/** By the clause reader, and then by agreement for the records that come closest to the question. */
function readRecords(evidence: readonly Evidence[], question: Question): Map<Evidence, RecordReading> {
  const firsts = evidence.map((record) => readRecord(record, question));
  const seconds = firsts.map((first) => readAgain(first, question, evidence.length === 1 && isUntitled(first.record)));
  const leastFit = Math.max(0, ...seconds.map((second) => second?.fit ?? 0)) - FIT_SPREAD;
  // Where trials were read arm by arm, looser readings add only noise.
  const isAnswered =
    asksForEffect(question) && firsts.some(({ excluded, appraisal }) => !excluded && isTrialEvidence(appraisal.design));
  // The clause reader takes any change for a "yes" to a question whose verb it does not know.
  const isGuess = question.kind === "yes-no" && question.asks === "other";
  const choose = (first: RecordReading, second?: SecondReading): RecordReading => {
    if (second && second.fit >= leastFit && !(isAnswered && first.excluded)) return second.reading;
    const { record, appraisal, excluded } = first;
    return isGuess && !excluded
      ? { record, appraisal, isNull: false, clarity: 1, quotes: [], excluded: "other-outcome" }
      : first;
  };
  return new Map(firsts.map((first, at) => [evidence[at] ?? first.record, choose(first, seconds[at])]));
}

/** Reads each study once, from the record that says most: a paper before its preprint or its registration. */
export function readStudies(found: readonly Evidence[], question: Question): StudyReading[] {
  // Everything that is weighed, pooled or rated starts here, so a web page bears on none of it.
  const evidence = found.filter((record) => !isWebPage(record));
  const standing = ({ excluded, appraisal, record }: RecordReading): number => {
    // A retraction also takes down the paper's preprint.
    if (excluded === "retracted") return 4;
    if (excluded) return excluded === "off-topic" ? 0 : excluded === "no-results" ? 1 : 2;
    return appraisal.preprint || record.registration ? 3 : 5;
  };
  const readings = readRecords(evidence, question);
  return groupIntoStudies(evidence).flatMap((records) => {
    const [best] = records.flatMap((record) => readings.get(record) ?? []).sort((a, b) => standing(b) - standing(a));
    return best ? [{ ...best, records: [...new Set([best.record, ...records])] }] : [];
  });
}
