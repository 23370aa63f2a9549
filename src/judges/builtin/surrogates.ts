import type { Span } from "../../text/mentions.js";
import type { Question } from "./question.js";

// What is measured in a laboratory or on a scan, and that a patient does not feel.
const MARKER =
  /\b(?:(?:bio)?markers?|surrogate|(?:serum|plasma|blood|urinary|circulating) \w+|concentrations?|cholesterol|[hl]dl|triglycerides?|lipids?|hba1c|glycated|glucose|c-reactive|crp|cytokines?|interleukin|troponin|bnp|viral (?:load|clearance|shedding)|cd4|titres?|titers?|amyloid|tau|plaques?|mineral density|bmd|intima|ejection fraction|endothelial|albuminuria|proteinuria|expression)\b/i;
const CLINICAL =
  /\b(?:mortality|deaths?|surviv\w+|symptom\w*|pain\w*|quality of life|hospital\w+|admissions?|events?|strokes?|infarctions?|fractures?|disabilit\w+|cogniti\w+|clinical\w*|recover\w+|cure[sd]?|relapses?|remission)\b/i;
/** Conditions that are defined by a measurement. */
const DEFINED_BY: [RegExp, RegExp][] = [
  [/diabet|glyca?emi/i, /hba1c|glycated|glucose/i],
  [/lipid|cholesterol/i, /cholesterol|[hl]dl|triglyceride|lipid/i],
  [/hypertens/i, /blood pressure/i],
  [/deficiency|a?emia\b/i, /./],
];
const STANDS_FOR_BEFORE = /\b(?:(?:bio)?markers?|surrogates?|predictors?|risk factors?|indices) (?:of|for) (?:\w+ )?$/i;
const STANDS_FOR_AFTER = /^[- ](?:risk )?(?:(?:bio)?markers?|factors?)\b|^ risk (?:scores?|profile)/i;

/** Whether a clause reports a marker where the question asks what happens to patients. `outcome` is where it names that. */
export function isSurrogate(clause: string, { text }: Question, outcome?: Span): boolean {
  if (outcome) {
    const standsFor =
      STANDS_FOR_BEFORE.test(clause.slice(0, outcome.start)) || STANDS_FOR_AFTER.test(clause.slice(outcome.end));
    return standsFor && !/marker|factor|score/i.test(text);
  }
  const defines = DEFINED_BY.some(([condition, measure]) => condition.test(text) && measure.test(clause));
  return MARKER.test(clause) && !CLINICAL.test(clause) && !defines && !MARKER.test(text);
}
