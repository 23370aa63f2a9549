import type { Evidence } from "../domain/evidence.js";
import type { Design } from "../domain/report.js";
import { phrases } from "./patterns.js";

export type Appraisal = {
  design: Design;
  participants: number | null;
  subjects: "people" | "animals" | "cells" | null;
  blinding: "double" | "single" | "open" | null;
  preprint: boolean;
  /** The words that each value came from. */
  basis: { design?: string; participants?: string; subjects?: string; blinding?: string };
};

const DESIGNS: [Design, RegExp][] = [
  ["protocol", phrases("(?:study|trial)_protocol")],
  ["systematic-review", phrases("systematic_review meta_?analysis")],
  ["animal", phrases("mice rats? mouse rabbits dogs")],
  ["rct", phrases("(?<!non-)randomi[sz]ed randomly_(?:assigned|allocated)")],
  ["case-report", phrases("case_reports?")],
  ["review", phrases("review")],
  ["observational", phrases("cohort case_control retrospective cross_sectional")],
];

export function appraiseRecord(evidence: Evidence): Appraisal {
  const text = [evidence.citation.title, ...(evidence.publicationTypes ?? []), evidence.content].join("\n");
  const [design, cue] = DESIGNS.find(([, pattern]) => pattern.test(text)) ?? ["other"];
  const words = cue?.exec(text)?.[0];
  return {
    design,
    participants: null,
    subjects: design === "animal" ? "animals" : null,
    blinding: null,
    preprint: evidence.preprint ?? false,
    basis: words ? { design: words } : {},
  };
}

export async function appraise(evidence: Evidence): Promise<Appraisal> {
  return appraiseRecord(evidence);
}
