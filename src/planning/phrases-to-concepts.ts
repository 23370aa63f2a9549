import type { Concepts } from "../domain/concepts.js";
import { contentWords } from "../text/words.js";
import { withSynonyms } from "./synonyms.js";

/** The question's own words for each concept, before they are cleaned. */
export type Phrases = Partial<Record<keyof Concepts, string>>;

const COMPARISON =
  /,? (?:when )?(?:as )?(?:compared (?:with|to)|versus|vs\.?|rather than|instead of|than|relative to) /i;
const SETTING = /,? (?:in|for|among|after|following|during|before|undergoing|to treat|when treating|when given to) /i;
const PURPOSE =
  /^(?:at |in |for |to )?(?:reduc(?:e|ing)|prevent(?:ing)?|improv(?:e|ing)|lower(?:ing)?|(?:the )?prevention of) /i;
const TIME =
  /,? (?:at|after|within|over|by) [\d.]+(?:\s?(?:-|–|to)\s?\d+)? ?(?:h|hours?|days?|weeks?|months?|years?)\b/gi;

const PEOPLE =
  "patients?|people|persons?|adults?|individuals?|subjects?|those|women|men|children|infants?|adolescents?";
const LEAD_INS = new RegExp(
  `^(?:${[
    "an?|the|any|its|their|your|my|one's|taking|using|giving|adding|drinking|eating|treating|developing|getting|having|be",
    "(?:use|addition|administration|treatment|management|risk|rate|incidence|number|chance|likelihood|odds|development|occurrence)s? (?:of|with|for)",
    `(?:\\S+ ){0,3}?(?:${PEOPLE}) (?:(?:hospitali[sz]ed|diagnosed|admitted|living) )?(?:with|who have|suffering from|at risk of|undergoing)`,
  ].join("|")}) `,
  "i",
);
const TAILS = /(?<=\S) (?:patients?|sufferers|risk|use|really|actually|still|today|at all|be|too)$/i;
const EMPTY = /^(?:patients?|people|humans?|it|they|outcomes?|treatments?|therap(?:y|ies)|drugs?|risks?|use)$/i;

function splitAt(text: string, marker: RegExp): [string, string | undefined] {
  const match = marker.exec(` ${text}`);
  if (!match) return [text, undefined];
  return [` ${text}`.slice(0, match.index).trim(), ` ${text}`.slice(match.index + match[0].length)];
}

/** Hands the "compared with …" and "in …" parts of each phrase to the comparator and the condition. */
function distribute(phrases: Phrases): Phrases {
  const result: Phrases = {};
  const place = (concept: keyof Concepts, phrase: string | undefined): void => {
    if (!phrase) return;
    const [rest, rival] = splitAt(phrase, COMPARISON);
    const purpose = concept === "condition" && PURPOSE.test(rest);
    const [own, setting] = splitAt(purpose ? rest.replace(PURPOSE, "") : rest, SETTING);
    const target = purpose ? "outcome" : concept;
    if (target === "condition" && own && setting && !PURPOSE.test(setting) && /\b(?:with|who have) /i.test(setting)) {
      // "for pain in patients with cancer": the first is what should change, the second who has it.
      result.outcome ??= own;
    } else if (toTerms(own).length > 0) {
      result[target] ??= own;
    }
    place("condition", setting);
    place("comparator", rival);
  };
  for (const concept of ["intervention", "condition", "outcome", "comparator"] as const) {
    place(concept, phrases[concept]?.replace(TIME, ""));
  }
  return result;
}

/** "tranexamic acid (TXA)" and "death or stroke" each give two terms. */
function toTerms(phrase = ""): string[] {
  const bracketed = [...phrase.matchAll(/\(([^()]*)\)/g)].map(([, inside = ""]) => inside.trim());
  const abbreviations = bracketed.filter((inside) => /^\S*\p{Lu}\S*\p{Lu}\S*$/u.test(inside));
  let text = phrase
    .replace(/\([^()]*\)|["“”?!]/g, " ")
    .replace(/\s+/g, " ")
    .replace(/^[ ,.:;]+|[ ,.:;]+$/g, "");
  for (let last = ""; last !== text; ) [last, text] = [text, text.replace(LEAD_INS, "").replace(TAILS, "")];
  const terms = [...text.split(/,? (?:and\/)?or /i), ...abbreviations];
  return terms.filter((term) => contentWords(term).length > 0 && !EMPTY.test(term));
}

export function toConcepts(phrases: Phrases): Concepts {
  const { intervention, condition, outcome, comparator } = distribute(phrases);
  const expand = (phrase?: string): string[] => withSynonyms(toTerms(phrase));
  return {
    intervention: expand(intervention),
    condition: expand(condition),
    outcome: expand(outcome),
    comparator: expand(comparator),
  };
}
