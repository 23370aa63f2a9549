import type { Certainty, Concern, Rating } from "../../domain/certainty.js";
import { capitalise } from "../../text/phrases.js";
import { type Block, type Line, paragraph } from "../document.js";
import type { References } from "./references.js";

const DOMAINS: Record<Concern["domain"], string> = {
  "risk-of-bias": "risk of bias",
  inconsistency: "inconsistency",
  imprecision: "imprecision",
  indirectness: "indirectness",
  "missing-results": "missing results",
  other: "",
};

export const AUTOMATIC_ESTIMATE = "An automatic estimate in the manner of GRADE, not a formal assessment.";

export const certaintyName = (certainty: Certainty): string => certainty.replace("-", " ");

/** "Imprecision (down one level): only 120 participants." */
export function describeConcern({ domain, levels, atMost, reason }: Concern): string {
  const effect = atMost ? `at most ${certaintyName(atMost)}` : `down ${levels === 1 ? "one level" : "two levels"}`;
  return `${capitalise(domain === "other" ? effect : `${DOMAINS[domain]} (${effect})`)}: ${reason}.`;
}

export function layOutCertainty(rating: Rating | undefined, references: References): Block[] {
  if (!rating) return [];
  const { certainty, start, design, concerns, reviewRating } = rating;
  const reasons = [`Evidence from ${design} starts at ${certaintyName(start)}.`, ...concerns.map(describeConcern)];
  const quoted: Line = reviewRating
    ? [` The review's own rating: “${reviewRating.quote}” `, references.citeQuote(reviewRating)]
    : [];
  return [
    paragraph(
      { strong: `Certainty: ${certaintyName(certainty)}.` },
      ` ${reasons.join(" ")}`,
      ...quoted,
      ` ${AUTOMATIC_ESTIMATE}`,
    ),
  ];
}
