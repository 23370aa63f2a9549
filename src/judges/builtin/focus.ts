import { readSentences } from "../../appraisal/sections.js";
import type { Concepts, Understanding } from "../../domain/concepts.js";
import type { Evidence } from "../../domain/evidence.js";
import { aliasesIn, coverage, termUnits } from "../../text/terms.js";

export type Question = Understanding & { text: string };

/** A question as one record words it, and how far the record is about it. */
export type Focus = {
  /** The question's concepts, with the record's own abbreviations added. */
  question: Question;
  /** For each concept, the share of its words that the record holds; 1 for a concept that is not asked about. */
  covers: Record<keyof Concepts, number>;
  /** Whether the intervention is what the study tested, and not a name in passing. */
  central: boolean;
  /** The share of the question's words that stand in the record's title, aims and conclusions. */
  overlap: number;
};

export const unitsOf = (text: string): Set<string> => new Set(termUnits(text));

/** Half of a name is too little: "breast cancer" is not "lung cancer". */
export const NAMED = 0.6;

export function focusOn(record: Evidence, asked: Question): Focus {
  const { title } = record.citation;
  const text = `${title}\n${record.content}`;
  const widen = (terms: string[]): string[] => (terms.length > 0 ? [...terms, ...aliasesIn(text, terms)] : terms);
  const question = {
    ...asked,
    intervention: widen(asked.intervention),
    condition: widen(asked.condition),
    outcome: widen(asked.outcome),
    comparator: widen(asked.comparator),
  };
  const everything = unitsOf([text, ...(record.mesh ?? [])].join("\n"));
  const cover = (terms: string[]): number => (terms.length > 0 ? coverage(terms, everything) : 1);

  const sentences = readSentences(record);
  const names = (part: string): boolean => coverage(question.intervention, unitsOf(part)) >= NAMED;
  const naming = sentences.filter(({ role, text: sentence }) => role !== "background" && names(sentence));
  const purpose = sentences
    .filter(({ role }) => role !== "result" && role !== "other")
    .map((sentence) => sentence.text);
  const stated = unitsOf([title, ...purpose].join("\n"));
  const own = [...unitsOf(asked.text)];
  return {
    question,
    covers: {
      intervention: cover(question.intervention),
      condition: cover(question.condition),
      outcome: cover(question.outcome),
      comparator: cover(question.comparator),
    },
    central:
      question.intervention.length === 0 ||
      names(title) ||
      naming.length >= Math.min(2, Math.ceil(sentences.length / 4)),
    overlap: own.filter((unit) => stated.has(unit)).length / Math.max(1, own.length),
  };
}
