import type { Evidence } from "../domain/evidence.js";
import type { Figures } from "../domain/figures.js";
import type { Question } from "../judges/builtin/question.js";
import { readCounts } from "./extract-counts.js";

export function extractFigures(record: Evidence, question: Question): Figures | undefined {
  const [intervention = "", comparator = "", outcome = ""] = [
    question.intervention[0],
    question.comparator[0],
    question.outcome[0],
  ];
  const found = readCounts(record.content, { intervention, comparator, outcome });
  if (!found) return undefined;
  const { eventsT, nT, eventsC, nC, quote } = found;
  return {
    evidenceId: record.id,
    counts: { eventsT, nT, eventsC, nC },
    outcome,
    comparator: found.comparator,
    quotes: [{ text: quote, location: "Abstract" }],
    derived: false,
    origin: "text",
  };
}
