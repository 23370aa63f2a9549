import type { Concepts } from "../domain/concepts.js";
import { contentWords } from "../text/words.js";
import { isKnownDisease, withSynonyms } from "./synonyms.js";
import { isPopulation, PEOPLE, THEMES, withoutDose } from "./wording.js";

/** The question's own words for each concept, before they are cleaned. */
export type Phrases = Partial<Record<keyof Concepts, string>>;

const COMPARISON =
  "(?:when )?(?:as )?(?:compared (?:with|to)|versus|vs\\.?|rather than|instead of|(?<!(?:older|younger|larger|smaller|longer|shorter|greater|more|less) (?=than \\d))than|relative to)";
const SETTING =
  "(?<!^ (?:an? |the )?(?:increase|decrease|rise|fall|change|delay|reduction|retention) )in(?! (?:vitro|vivo|situ|utero|combination|addition)\\b)|for|among|after|following|during|before|while|when(?: given to| treating)?|to treat|(?:at|to)(?= (?:prevent|reduc|lower|improv)(?:e|ing)? )";
const MARKER = new RegExp(`,? (?:(${COMPARISON})|${SETTING})(?= )(?![^()]*\\))`, "gi");
const PURPOSE =
  /^(?:the )?(?:(?<stage>primary|secondary) )?(?:reduc(?:e|ing)|prevent(?:ing)?|improv(?:e|ing)|lower(?:ing)?|(?:prevention|prophylaxis) of) (?<aim>.+)|^(?!primary|secondary)(?<prevented>.+) (?:prevention|prophylaxis)$/i;
const COURSE =
  /^(?<course>progression|recurrence|duration|severity|frequency) of (?<disease>(?!.*\b(?:stay|ventilation|hospital\w*|labou?r)$).+)/i;
const HEALING = /^(?:the )?healing (?:of )?(?<healed>.+)/i;
const ADDED_TO = /^(?:adding|(?:the )?addition of) (?<added>.+?) to (?<base>.+)/i;
const TIME =
  /,? (?:at|after|within|over|by|for) [\d.]+(?:\s?(?:-|–|to)\s?\d+)? ?(?:h|hours?|days?|weeks?|months?|years?)\b(?! old| of age)/gi;
const WHO_HAS = new RegExp(
  `^(?<who>(?:\\S+ ){0,3}?(?:${PEOPLE})(?: (?:over|under|aged) \\S+(?: years)?)?) (?:(?:hospitali[sz]ed|diagnosed|admitted|living) )?(?:with|who have|who has|suffering from|at (?:high )?risk of|undergoing|taking|on|receiving|who (?:take|use)) (?<what>.+)`,
  "i",
);
// Evidence from adults does not carry over to these, so they stay in the condition's name.
const SPECIAL_GROUPS: [RegExp, string[]][] = [
  [/\b(?:child(?:ren)?|kids)\b/i, ["children", "paediatric", "pediatric", "adolescents", "infants"]],
  [/\b(?:infants?|neonates|newborns|babies)\b/i, ["infants", "neonates", "newborns"]],
  [/\badolescents?\b/i, ["adolescents", "children"]],
  [/\bpregnan/i, ["pregnancy", "pregnant"]],
];

const LEAD_INS = new RegExp(
  `^(?:${[
    "an?|the|any|its|their|your|my|his|her|one's|either|even|taking|using|giving|adding|drinking|eating|treat|treating|developing|getting|having|be|with",
    "(?:use|addition|administration|treatment|management|risk|rate|incidence|number|chance|likelihood|odds|development|occurrence|symptoms)s? (?:of|with|for)",
  ].join("|")}) `,
  "i",
);
const TAILS =
  /(?<=\S) (?:patients?|sufferers|risk|use|really|actually|still|today|at all|be|is|are|too|of)$|(?<=\S) without \w+ing .*/i;
const EMPTY =
  /^(?:patients?|people|humans?|it|they|we|you|me|him|outcomes?|treatments?|therap(?:y|ies)|drugs?|risks?|use|general|(?:clinical |general )?practice|primary care|emergency department|community(?: setting)?)$/i;

/** `groups` say who is treated, and `diagnoses` what those people have. */
type Slots = Record<keyof Concepts | "groups" | "diagnoses", string[]>;

/** Cuts each phrase at "compared with …" and "in …", and hands the pieces to the concept that they name. */
function distribute(phrases: Phrases): Slots {
  const slots: Slots = { intervention: [], condition: [], outcome: [], comparator: [], groups: [], diagnoses: [] };
  const place = (concept: keyof Concepts, piece = ""): void => {
    const text = piece.trim();
    if (toTerms(text).length === 0) return;
    const { who, what } = WHO_HAS.exec(text)?.groups ?? {};
    const { stage, aim, prevented } = (concept === "condition" && PURPOSE.exec(text)?.groups) || {};
    const { course, disease } = (concept === "outcome" && COURSE.exec(trim(text))?.groups) || {};
    const { healed } = (concept === "condition" && HEALING.exec(text)?.groups) || {};
    if (healed) {
      slots.outcome.push("healing");
      slots.condition.push(healed);
    } else if (course && disease) {
      slots.outcome.push(course);
      slots.condition.push(disease);
    } else if (who && what) {
      slots[concept === "condition" ? "diagnoses" : concept].push(what);
      if (concept === "condition") slots.groups.push(who);
    } else if (aim ?? prevented) {
      place("outcome", aim ?? prevented);
      if (stage) slots.groups.push(`${stage} prevention`);
    } else slots[concept === "condition" && isPopulation(text) ? "groups" : concept].push(text);
  };
  // The verb's own object comes first: it outranks a setting that trails another phrase.
  for (const concept of ["condition", "outcome", "intervention", "comparator"] as const) {
    const [own, ...rest] = ` ${phrases[concept] ?? ""}`.replace(TIME, "").split(MARKER);
    place(concept, own);
    for (let at = 0; at < rest.length; at += 2) place(rest[at] ? "comparator" : "condition", rest[at + 1]);
  }
  return slots;
}

const abbreviationsIn = (phrase: string): string[] =>
  [...phrase.matchAll(/\(([^()]*)\)/g)]
    .map(([, inside = ""]) => inside.trim())
    .filter((inside) => /^\S*\p{Lu}\S*\p{Lu}\S*$/u.test(inside) && withoutDose(inside) === inside);

function trim(phrase: string): string {
  let text = phrase.replace(/\s+/g, " ").replace(/^[ ,.:;]+|[ ,.:;]+$/g, "");
  for (let last = ""; last !== text; ) [last, text] = [text, text.replace(LEAD_INS, "").replace(TAILS, "")];
  return text;
}

/** "tranexamic acid (TXA)" and "death or stroke" each give two terms. */
function toTerms(phrase = "", separator = /,? (?:and\/)?or (?!older|more|over|without|with )|, (?=.* or )/i): string[] {
  const text = phrase.replace(/(?<=^|\s)\([^()]*\)/g, " ").replace(/[?!]/g, " ");
  const terms = [...text.split(separator).map(trim), ...abbreviationsIn(phrase)];
  // In capitals a function word is a name: ALL is a leukaemia.
  return terms.filter((term) => (contentWords(term).length > 0 || /^[A-Z]{3}$/.test(term)) && !EMPTY.test(term));
}

const expand = (phrase = "", terms = toTerms(phrase)): string[] => withSynonyms(terms, abbreviationsIn(phrase));

/** A paper on either of "pain and disability" is wanted, but "head and neck cancer" is one thing. */
function outcomeTerms(phrase = ""): string[] {
  const terms = toTerms(phrase).flatMap((term) => {
    const parts = toTerms(term, /,? and |, /i);
    const sharesHead = parts[0]?.split(" ").length === 1 && parts.at(-1)?.includes(" ") && !isKnownDisease(parts[0]);
    return sharesHead || parts.length === 0 ? [term] : parts;
  });
  return expand(phrase, [...terms, ...terms.map((term) => term.replace(/^\d+-(?:day|week|month|year) /i, ""))]);
}

/** Few papers word an age limit as the question does, so the age group's name is added. */
function groupTerms(group = ""): string[] {
  const isOld = /\b(?:over|above|older than|aged) [6-9]\d\b/i.test(group);
  const named = isOld ? "older adults" : SPECIAL_GROUPS.find(([pattern]) => pattern.test(group))?.[1][0];
  return expand(group, [...toTerms(group), ...(named ? [named] : [])]);
}

function conditionTerms(disease: string | undefined, groups: string[]): string[] {
  if (!disease) return groupTerms(groups[0]);
  const names = expand(disease);
  const [, special] = SPECIAL_GROUPS.find(([pattern]) => groups.some((group) => pattern.test(group))) ?? [];
  return special ? special.flatMap((group) => names.slice(0, 3).map((name) => `${name} in ${group}`)) : names;
}

/** A dose stays in the first term. The bare drug is added, unless the question compares doses of it. */
function armTerms(own = "", rival = ""): Pick<Concepts, "intervention" | "comparator"> {
  const { added, base } = ADDED_TO.exec(own)?.groups ?? {};
  if (added) return armTerms(added, rival || base);
  const drug = withoutDose(trim(own));
  const other = rival && !withoutDose(rival) ? `${drug} ${rival}` : rival;
  if (drug && withoutDose(trim(other)) === drug) return { intervention: toTerms(own), comparator: toTerms(other) };
  const arm = (phrase: string): string[] => {
    const terms = toTerms(phrase);
    return expand(phrase, [...terms, ...terms.map(withoutDose).filter(Boolean)]);
  };
  return { intervention: arm(own), comparator: arm(other) };
}

export function toConcepts(phrases: Phrases): Concepts {
  const { intervention, condition, outcome, comparator, groups, diagnoses } = distribute(phrases);
  // "for pain in patients with cancer": the first is what should change, the second who has it.
  if (outcome.length === 0 && diagnoses.length > 0) outcome.push(...condition.splice(0, 1));
  // The same holds of "for spasticity in multiple sclerosis", even where the outcome is only an open question's theme.
  const [symptom = "", disease = ""] = condition;
  if (isKnownDisease(disease) && !isKnownDisease(symptom) && (outcome[0] ?? THEMES.benefit) === THEMES.benefit)
    outcome.unshift(...condition.splice(0, 1));
  const arms = armTerms(intervention[0], comparator[0]);
  return {
    intervention: arms.intervention,
    condition: conditionTerms(diagnoses[0] ?? condition[0], groups),
    outcome: outcomeTerms(outcome[0]),
    comparator: arms.comparator,
  };
}
