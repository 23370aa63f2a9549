import type { Evidence } from "../../domain/evidence.js";
import type { Question } from "./question.js";

/** A question that names no outcome has each trial read for a score of them. */
const MOST_QUESTIONS = 40;

/** Each step of a run has its own copy of the question. What `read` gives is shared, and must not be changed. */
export function remembered<Value>(
  read: (record: Evidence, question: Question) => Value,
): (record: Evidence, question: Question) => Value {
  const readings = new WeakMap<Evidence, Map<string, Value>>();
  return (record, question) => {
    const key = JSON.stringify([question, record.retracted]);
    const known = readings.get(record) ?? new Map<string, Value>();
    if (known.has(key)) return known.get(key) as Value;
    const value = read(record, question);
    if (known.size >= MOST_QUESTIONS) known.clear();
    readings.set(record, known.set(key, value));
    return value;
  };
}
