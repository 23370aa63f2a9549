import { stem } from "../../text/words.js";

const list = (text: string): string[] => text.trim().split(/\s+/);
const stemSet = (text: string): ReadonlySet<string> => new Set(list(text).map(stem));

/** Stems that any report of a study may use, and that so say nothing of its subject. */
export const GENERIC = stemSet(`patient participant subject people person individual adult group arm trial study
  research researcher author investigator review meta analysis pooled randomized result finding data evidence
  conclusion conclude show shown showed found find report observe see seen note demonstrate indicate reveal detect
  confirm according overall compare comparison relative relatively treat treatment therapy drug agent intervention
  medication receive take took taken give given gave get got use user assign allocate rate risk incidence level score
  number proportion percentage percent frequency frequent frequently often common commonly mean average median total
  outcome endpoint end point primary measure occur occurrence experience develop achieve reach produce provide lead led
  cause make made remain become became work statistically clinically substantially markedly considerably much very about
  approximately around respectively however although though whereas yet only just still even well over against up down
  out one two p n ci confidence interval value ratio odds chance time hour day week month year baseline follow later
  like due confer yield offer perform fare prove turn case event episode amount extent degree across alone clear`);

/** Words that assert an effect without giving its direction. */
export const EFFECT =
  /^(?:significan(?:t|tly|ce)|differ(?:s|ed|ent|ently|ences?)?|effects?|affect(?:s|ed)?|chang(?:e|es|ed)|alter(?:s|ed)?|influenc(?:e|es|ed)|impact|efficacy)$/;

export const ASSOCIATION = /^(?:associat(?:ed|ions?)|correlat(?:es?|ed|ions?)|linked|links?|tied)$/;

export const UNWANTED = stemSet(`mortality pain bleeding adverse toxicity symptom relapse recurrence complication
  infection fracture stroke hospitalization nausea vomiting headache disability anxiety depression`);
export const WANTED = stemSet("survival remission response recovery cure relief quality healing free");

// The first word of a line stands for the rest.
const SYNONYMS = new Map(
  `mortality death die died dying dead fatal
  survival survive alive live
  bleeding bleed haemorrhage
  adverse side
  hospitalization hospital admission admitted
  kidney renal
  liver hepatic
  heart cardiac myocardial
  infarction attack
  lung pulmonary
  cancer tumour carcinoma malignancy
  children child paediatric
  women woman female
  men man male
  elderly older old
  mice mouse murine
  recurrence recur relapse
  tolerated tolerability
  safe safety
  placebo dummy sham
  discontinuation withdrawal withdrew stop stopped dropout
  fracture broken
  duration length`
    .split("\n")
    .map((line) => list(line).map(stem))
    .flatMap((group) => group.map((word) => [word, group[0] ?? word] as const)),
);

/** One key for a word's forms and its plainest synonyms. */
export function keyOf(word: string): string {
  const root = stem(word);
  return SYNONYMS.get(root) ?? root;
}

/** Endings of International Nonproprietary Names, and of a few older ones. */
export const DRUG_NAME =
  /..(?:mab|nib|statin|pril|sartan|olol|dipine|azole|triptan|[mx]ycin|cillin|cycline|oxacin|vir|parin|[xg]aban|gatran|grel|gliptin|gliflozin|glitazone|formin|tide|pirin|profen|coxib|fenac|oxetine|pram|azepam|apine|idone|[so]olone|asone|quine|mectin|platin|taxel|caine|dronate|setron|farin|thiazide|tamol|pentin|lukast|terol|gepant)$/;
