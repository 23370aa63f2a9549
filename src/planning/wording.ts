import { coreOf } from "../text/terms.js";

const AMOUNT =
  "\\d[\\d.,]*(?: ?(?:-|–|to) ?\\d[\\d.,]*)? ?(?:mg|mcg|[µμu]g|g|grams?|iu|units?|ml|mmol|%)(?:/\\w+)*(?![\\w-])";
const SCHEDULE = "(?:(?:once|twice|\\w+ times) )?(?:daily|weekly|monthly|(?:a|per) (?:day|week))|bid|tid|qd|prn";
const DOSE = new RegExp(`(?<![\\w-])(?:${AMOUNT}(?: of)?|(?:${SCHEDULE})\\b(?! (?:living|life|activit)))`, "gi");

/** "Aspirin 81 mg daily" gives "aspirin"; a bare dose gives "". */
export function withoutDose(term: string): string {
  return term.replace(DOSE, " ").replace(/\s+/g, " ").trim();
}

/** A term without its qualifiers. "Oral" is a route in "oral iron", but the site of the disease in "oral cancer". */
export function withoutQualifiers(term: string, isTreatment: boolean): string {
  const core = coreOf(withoutDose(term) || term);
  return !isTreatment && /\boral /i.test(term) && !/\boral\b/i.test(core) ? `oral ${core}` : core;
}

export const PEOPLE =
  "patients?|people|persons?|adults?|individuals?|subjects?|participants|those|wom[ae]n|m[ae]n|child(?:ren)?|kids|infants?|neonates|newborns|babies|adolescents?|elderly|seniors";
const POPULATION = new RegExp(
  `^(?:(?:the|very|healthy|older|old|young|elderly|adult|high-risk|(?:post|pre)-?menopausal|pregnant|hospitali[sz]ed) )*(?:${PEOPLE}|pregnan(?:t|cy|cies)|(?:primary|secondary) prevention)(?: (?:over|under|aged|older|younger|above|below)\\b.*)?$`,
  "i",
);

/** Whether a phrase says only who is treated, and names no disease. */
export const isPopulation = (phrase: string): boolean => POPULATION.test(phrase);

/** What an open question is searched with when it names no outcome of its own. */
export const THEMES = {
  harms: "adverse events or adverse effects or side effects or safety",
  benefit: "efficacy or effective or pharmacotherapy",
  mechanism: "mechanism or mode of action",
  causes: "risk factors or aetiology or etiology or cause",
};
