import { appraiseRecord, isPreclinical } from "../appraisal/appraise.js";
import type { Evidence } from "../domain/evidence.js";

/** The headings under which findings without a stance are shown, in this order. */
export const THEMES = [
  "Effects",
  "Comparisons with other treatments",
  "Harms",
  "Mechanism",
  "Dose and delivery",
  "Risk and prognosis",
  "Diagnosis",
  "Costs",
  "Other findings",
] as const;
export type Theme = (typeof THEMES)[number];

// The first that matches wins, so the narrow themes come first.
const CUES: [Theme, RegExp][] = [
  ["Costs", /\b(?:costs?|economic|QALYs?)\b/i],
  ["Diagnosis", /\b(?:diagnostic|specificity|predictive value|screening test)\b/i],
  ["Harms", /\b(?:adverse|side[- ]effects?|toxic\w*|harms?|unsafe|discontinu\w+|withdrawals?|complications?)\b/i],
  [
    "Mechanism",
    /\b(?:mechanisms?|receptors?|pathways?|express(?:ion|ed)|bind(?:s|ing)|mediat\w+|activat\w+|enzymes?)\b/i,
  ],
  [
    "Dose and delivery",
    /\b(?:pharmacokinetic\w*|bioavailab\w+|dose[- ](?:response|related|dependent)|dosing|half-life)\b/i,
  ],
  [
    "Effects",
    /\b(?:effica\w+|effective\w*|benefi\w+|improv\w+|reduc\w+|relie\w+|slow\w+|superior|placebo|lower\w*)\b/i,
  ],
  ["Harms", /\b(?:safe(?:ty)?|tolera\w+)\b/i],
  ["Risk and prognosis", /\b(?:risks?|associat\w+|predict\w+|prognos\w+|prevalence|incidence)\b/i],
];

export function themeOf(sentence: string, source: Evidence): Theme {
  if (isPreclinical(appraiseRecord(source))) return "Mechanism";
  return CUES.find(([, cue]) => cue.test(sentence))?.[0] ?? "Other findings";
}
