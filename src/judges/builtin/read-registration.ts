import { appraiseRecord } from "../../appraisal/appraise.js";
import type { Evidence } from "../../domain/evidence.js";
import { focusOn, type Question } from "./focus.js";
import type { RecordReading } from "./read-study.js";

export function readRegistration(record: Evidence, question: Question): RecordReading {
  const excluded = focusOn(record, question).onTopic ? "no-results" : "off-topic";
  return { record, appraisal: appraiseRecord(record), isNull: false, clarity: 1, quotes: [], excluded };
}
