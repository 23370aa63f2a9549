import type { Evidence } from "../domain/evidence.js";
import type { Lead, Named } from "../domain/repurposing.js";
import { isAbbreviation, isTreatment, withSynonyms } from "../planning/synonyms.js";
import { isDrugName } from "../text/drug-names.js";
import { names } from "../trials/subject.js";

const SALT =
  /(?: (?:(?:di|mono|tri|hemi)?(?:hydrochloride|hydrobromide|maleate|mesylate|sodium|potassium|calcium|sulfate|phosphate|citrate|tartrate|acetate|fumarate|succinate|tosylate|besylate|malate|hydrate|esylate)|anhydrous|hyclate|carbonate))+$/;
/** Without its second word such a name is another substance, or none. */
const NEEDS_ITS_SALT = /^(?:\w*(?:yl|ic|ous)|sodium|potassium|calcium|magnesium)$/;
/** These pass for treatments by their ending, or are treatments and no one drug. */
const NO_DRUG =
  /(?:(?:nucleo|pep|glyco|phospha)tide|(?:c|cyc|a|aba)lone|s|exercise|acupuncture|biotic|serotonin|calcitonin|spine|^streptozo\w+|^(?:puro|tunica|iono|bleo)mycin)$/;
/** Classes of drugs, and the chemical rings that their names end in. */
const FAMILY =
  /^(?:non\w+|triptan|anthracycline|(?:benz[oi]?|nitro|amino|iso)?(?:thi|thiadi|ox|oxadi|i?mid|tri|pyr|carb|tetr|ind|is?ox)azole|(?:fluoro)?quinolone|(?:benzo)?diazepine|\w+ic)$/;
/** The body makes these, so papers name them without giving them. */
const ENDOGENOUS = /^(?:insulin|zinc|magnesium|\w*sterone|cortisone|(?:poly|natriuretic)\w+|o?estrogen|retinol)$/;

/** "AFATINIB DIMALEATE" is afatinib. A code name keeps its capitals. */
export function plainDrugName(name: string): string {
  if (/\d/.test(name) && !/\p{L}{6}/u.test(name)) return name.toUpperCase();
  const whole = name.toLowerCase();
  const parent = whole.replace(SALT, "");
  return NEEDS_ITS_SALT.test(parent) ? whole : parent;
}

export const namesOf = ({ name, aliases }: Lead): string[] => [name, ...aliases];

const spaced = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/['’]s\b/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;

/** A test for whole names, since part of a drug's name is often another drug. */
export function namesAnyOf(terms: readonly string[]): (text: string) => boolean {
  const wanted = terms.map(spaced);
  return (text) => {
    const words = spaced(text);
    return wanted.some((term) => words.includes(term));
  };
}

/** The hits that the user can have meant. More than one means that the name is ambiguous. */
export function diseasesMeant(typed: string, hits: readonly Named[]): Named[] {
  const key = (name: string): string => spaced(name).replace(/[ao]e/g, "e").replace("tumour", "tumor");
  const called = (name = ""): Named[] => hits.filter((hit) => key(hit.name) === key(name));
  const spelt = typed.length > 2 && isAbbreviation(typed.toUpperCase()) ? withSynonyms([typed.toUpperCase()])[1] : "";
  const exact = [called(typed), called(spelt)].find((list) => list.length > 0) ?? [...hits];
  // A disease and its symptom in the phenotype ontology often share one name.
  const diseases = exact.filter(({ id }) => !id.startsWith("HP_"));
  return called(typed).length > 1 && diseases.length > 0 ? diseases : exact;
}

function drugsIn(text: string): string[] {
  const words = text.toLowerCase().match(/\p{L}{5,}(?![\p{L}\d]|[- ](?:induced|resistan|associated))/gu) ?? [];
  return words.filter(
    (word) =>
      (isDrugName(word) || (isTreatment(word) && !NO_DRUG.test(word))) && !ENDOGENOUS.test(word) && !FAMILY.test(word),
  );
}

/** Drugs that records about the disease name in their titles or test, the most often named first. */
export function drugsNamedIn(evidence: readonly Evidence[], disease: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const { citation, content, registration, retracted } of evidence) {
    if (retracted || !names(disease, `${citation.title}\n${content}`)) continue;
    const inText = drugsIn(content);
    // A drug that an abstract names once is seldom what it studied.
    const dweltOn = inText.filter((drug) => inText.filter((other) => other === drug).length > 2);
    const named = drugsIn([citation.title, ...(registration?.interventions ?? [])].join("\n"));
    for (const drug of new Set([...named, ...dweltOn])) counts.set(drug, (counts.get(drug) ?? 0) + 1);
  }
  return [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b)).map(([drug]) => drug);
}
