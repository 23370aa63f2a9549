import type { Sentence } from "../../appraisal/sections.js";
import type { Concepts, Understanding } from "../../domain/concepts.js";
import type { Name, Token } from "../../text/mentions.js";
import type { Cast } from "./cast.js";

export type Question = Understanding & {
  text: string;
  /** The smallest relative change in events that matters, such as 0.2 for a fifth. */
  importantEffect?: number;
};

export type Passage = {
  text: string;
  role: Sentence["role"] | "title" | "index";
  tokens: Token[];
  /** It comes from the full text. */
  appended?: boolean;
};

/** How the methods name the outcome, where they make it a primary or a secondary one. */
export type Definitions = Partial<Record<"primary" | "secondary", { share: number; valence: number }>>;

/** A question as one record words it, and how far the record is about it. */
export type Focus = {
  /** The question's concepts, with the record's own abbreviations added. */
  question: Question;
  names: Record<keyof Concepts, Name[]>;
  cast: Cast;
  definitions: Definitions;
  /** Roughly, how many were in each group of a trial that randomised people to two. */
  armSize?: number;
  /** It randomised clinics or villages, so its counts are less precise than they look. */
  clustered: boolean;
  /** The most of the outcome's name that any result gives. */
  fullestName: number;
  /** For each concept, the most of it that stands together in the record; 1 for a concept that is not asked about. */
  covers: Record<keyof Concepts, number>;
  /** Whether the study tested the intervention in the condition, and does not just name them in passing. */
  onTopic: boolean;
  /** The share of the question's words that stand in the record's title, aims and conclusions. */
  overlap: number;
};
