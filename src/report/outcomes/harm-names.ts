import { phrases } from "../../appraisal/patterns.js";
import { isDrugName } from "../../text/drug-names.js";
import { outside, type Span, spansOf } from "../../text/mentions.js";
import { STOP_WORDS, words } from "../../text/words.js";

export type HarmMention = Span & { harm: string };

const EVENTS =
  "(?:adverse_(?:drug_|clinical_)?(?:events?|effects?|reactions?|experiences?)|side_?effects?|(?:TE)?AEs?)";
export const ANY_EVENT = "any adverse event";
export const SERIOUS_EVENTS = "serious adverse events";
export const STOPPING = "stopping for adverse events";
/** Words that say that a sentence is about harms. */
export const HARM_CUE = phrases(`${EVENTS} SAEs? toxicit(?:y|ies) toxic_effects? tolerability tolerated safety`);

/** Harms that go by several names. Where two overlap, the first listed holds. */
const SYNONYMS: Record<string, string> = {
  [STOPPING]: `(?:withdr[ae]w\\w*|discontinu\\w+|drop(?:ped)?_?outs?)_(?:\\S+_){0,3}(?:due_to|because_of|owing_to|for)_(?:an_)?${EVENTS}
    ${EVENTS}_(?:leading|that_led|led)_to_(?:\\S+_){0,2}(?:withdrawal|discontinuation)`,
  [SERIOUS_EVENTS]: `serious_(?:treatment_emergent_)?${EVENTS} SAEs?`,
  "ARIA-E (brain swelling)": `ARIA_(?:E|o?edema) (?:amyloid_related_)?imaging_abnormalit(?:y|ies)(?:_with)?_(?:o?edema|effusions?)(?:(?:_or_|/)effusions?)?`,
  "ARIA-H (brain bleeding)": `ARIA_(?:H|(?:micro)?ha?emorrhages?) (?:amyloid_related_)?imaging_abnormalit(?:y|ies)(?:_with)?_(?:micro)?ha?emorrhages?`,
  "ARIA (amyloid-related imaging abnormalities)": "ARIAs? amyloid_related_imaging_abnormalit(?:y|ies)",
  "infusion reactions": "infusion_(?:related_)?reactions?",
  "injection-site reactions": "injection_site_(?:reactions?|pain|erythema)",
  "application-site reactions": "application_site_(?:reactions?|pruritus|erythema)",
  "gastrointestinal effects": `(?:gastro_?intestinal|GI)_(?:tract_|related_)?(?:${EVENTS}|symptoms|complaints|disturbances?|events|upset|intolerance)`,
  "extrapyramidal symptoms": `extrapyramidal_(?:${EVENTS}|symptoms?|signs|effects|reactions|events)`,
  "raised liver enzymes": `(?:elevat|increas|rais|abnormal)\\w*_(?:(?:in|of)_)?(?:serum_)?(?:liver_(?:enzymes?|function)|(?:(?:hepatic|liver|alanine)_)?(?:transaminases?|aminotransferases?))
    (?:transaminase|aminotransferase|liver_enzyme|liver_function)_(?:elevations?|increases?|abnormalities)`,
  "liver injury": "hepatotoxicity (?:liver|hepatic)_(?:injury|toxicity|damage|failure)",
  "kidney injury": "nephrotoxicity (?:renal|kidney)_(?:injury|toxicity) acute_(?:renal|kidney)_failure",
  "muscle pain": "myalgias? muscle_(?:pain|aches?|symptoms)",
  sleepiness: "somnolence drowsiness sleepiness sedation",
  fatigue: "fatigue tiredness asthenia",
  dizziness: "dizziness light_?headedness",
  "dry mouth": "dry_mouth xerostomia mouth_dryness",
  itching: "pruritus itch(?:ing)?",
  insomnia: "insomnia sleeplessness (?:trouble|difficulty)_sleeping sleep_(?:problems|disturbances?)",
  "loss of appetite":
    "anorexia(?!_nervosa) (?:decreased?|reduced|loss_of|poor)_appetite appetite_(?:loss|suppression|decrease)",
  "increased appetite": "increased_appetite",
  "weight gain": "weight_(?:gain|increase) increased_(?:body_)?weight",
  "weight loss": "weight_(?:loss|decrease) decreased_(?:body_)?weight",
  "nausea or vomiting": "nausea(?:_(?:and|or|and/or)_|/)vomiting",
  vomiting: "vomiting emesis",
  diarrhoea: "diarrho?ea loose_stools",
  "abdominal pain": "(?:abdominal|stomach)_(?:pain|cramps?|discomfort) stomach_?aches?",
  "chest symptoms": "chest_(?:pain|symptoms|tightness|pressure)",
  headache: "headaches?(?!_(?:relief|response|recurrence|free|severity|pain))",
  rash: "(?:skin_)?rash(?:es)?",
  cough: "(?:dry_)?cough(?:ing)?",
  oedema: "(?:(?:peripheral|ankle|leg|pedal)_)?o?edema",
  "hot flushes": "hot_fl[au]sh(?:es)?",
  "blurred vision": "(?:blurred|abnormal)_vision visual_disturbances?",
  "sexual dysfunction": "sexual_(?:dysfunction|side_effects) impotence (?:decreased|reduced)_libido",
  "major bleeding": "(?:major|severe|serious)_(?:bleed(?:ing|s)?|ha?emorrhages?)",
  "minor bleeding": "minor_(?:bleed(?:ing|s)?|ha?emorrhages?)",
  "intracranial bleeding": "(?:intracranial|(?:intra)?cerebral)_(?:bleed(?:ing|s)?|ha?emorrhages?)",
  "gastrointestinal bleeding": "(?:gastro_?intestinal|GI)_(?:tract_)?(?:bleed(?:ing|s)?|ha?emorrhages?)",
  "vaginal bleeding": "(?:vaginal|uterine|breakthrough)_bleeding",
  bleeding: "bleeding(?!_time) ha?emorrhages?",
  "ulcer complications": "ulcer_complications?",
  "peptic ulcers": "(?:gastro_?duodenal|gastric|duodenal|peptic|gastrointestinal)_ulcer(?:s|ations?)?",
  "venous thromboembolism": "venous_thromboemboli(?:sm|c_(?:events?|disease)) VTE",
  "QT prolongation": "QTc?_(?:interval_)?prolongation prolong\\w+_(?:of_the_)?QTc?",
  "suicidal thoughts or acts": "suicidality suicidal_(?:ideation|behaviou?r|thoughts) suicide_attempts?",
};
/** Harms that keep the paper's own name. */
const OTHERS = `nausea ataxia constipation dyspepsia flatulence flushing tremor palpitations? syncope seizures? agitation nervousness
  irritability confusion hallucinations? akathisia (?:tardive_)?dyskinesias? dystonia parkinsonism alopecia urticaria
  angio_?o?edema anaphylaxis rhabdomyolysis myopathy neuropathy pancreatitis dyspno?ea (?:naso)?pharyngitis rhinitis arthralgia
  para?esthesias? dysgeusia epistaxis sweating gyna?ecomastia bronchospasm candidiasis (?:lactic_|keto)acidosis osteonecrosis
  (?:brady|tachy)cardia (?:orthostatic_|postural_)?hypotension \\w+(?:cyto|tro|ko|co)penia ana?emia urinary_retention
  (?:severe_|nocturnal_)?hypoglyca?emi(?:a|c_(?:episodes|events)) hyp(?:o|er)(?:kal|natr|calc|prolactin)a?emia
  (?:urinary_tract|(?:upper_)?respiratory(?:_tract)?|genital|serious)_infections? breast_(?:tenderness|pain)`;
/** As often a trial's target as a harm: they count only where the drug brought more of them. */
const GRAVE = phrases(`mortality deaths? strokes? myocardial_infarctions? heart_failure fractures? pneumonia falls
  (?:breast|endometrial|bladder|ovarian)_cancer pulmonary_embolism deep_ve(?:in|nous)_thrombosis gallbladder_disease`);

/** Complaints that an illness brings as often as a drug does. */
const SYMPTOMS =
  phrases(`headache nausea vomiting fatigue insomnia cough pain constipation diarrhoea itching seizures? agitation
  hot_flushes weight_loss chest_symptoms dyspepsia tremor irritability bleeding`);

const everywhere = (pattern: RegExp): RegExp => new RegExp(pattern, "gi");
const KNOWN = Object.entries(SYNONYMS).map(([harm, list]) => ({ harm, pattern: everywhere(phrases(list)) }));
const OWN_NAMES = [everywhere(phrases(OTHERS)), everywhere(GRAVE)];
const ANY = everywhere(phrases(EVENTS));
const SPELLINGS: [RegExp, string][] = [
  [/(?<!a)emi(?:a|c \w+)$|aemic \w+$/, "aemia"],
  [/pare(?=sthes)/, "parae"],
  [/pnea$/, "pnoea"],
  [/(?<=esthesia|infection|infarction|stroke|dyskinesia)s$/, ""],
  [/^deaths?$/, "mortality"],
];
const plain = (name: string): string =>
  SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), name.toLowerCase().replace(/\s+/g, " "));

// "The most common adverse events were a, b and c", "side effects such as a and b".
const LIST_OPENS = new RegExp(
  `${phrases(EVENTS).source}(?:[^.;]{0,90}? (?:were|was|are|included?)|,? (?:such as|including|mainly|notably)):? `,
  "i",
);
const LIST_ITEM =
  /(?<=^|, |,? and )(?!and |or )[a-z][a-z-]+(?: (?!and\b|or\b)[a-z][a-z-]+){0,2}(?= *(?:,|\.?$| and ))/g;
const NO_HARM =
  /^(?:mild|moderate|severe|transient|minor|minimal|rare|common|similar|comparable|frequent|infrequent|few|none|no|not|low|high|\w+ly|\w+(?:ed|ble)|placebo|groups?|patients|events?|effects?|doses?|treatment|therapy|more|less|most)$/;

export const isSymptom = (harm: string): boolean => SYMPTOMS.test(harm);
export const isGrave = (harm: string): boolean => GRAVE.test(harm);

/** Unknown names count as harms where they stand in a list of adverse events beside a known one. */
function listedIn(prose: string, known: readonly Span[]): Span[] {
  const opening = LIST_OPENS.exec(prose);
  if (!opening) return [];
  const from = opening.index + opening[0].length;
  const list = prose.slice(from).split(/;| (?:while|whereas|but|which|were|was|with|in|for) /)[0] ?? "";
  const items = spansOf(LIST_ITEM, list).map(({ start, end }) => ({ start: from + start, end: from + end }));
  const unknown = outside(items, known);
  const isName = ({ start, end }: Span): boolean =>
    words(prose.slice(start, end)).every((word) => !STOP_WORDS.has(word) && !NO_HARM.test(word) && !isDrugName(word));
  return unknown.length < items.length ? unknown.filter(isName) : [];
}

/** The harms that a sentence names, in order. `prose` is the sentence with its brackets blanked. */
export function findHarms(sentence: string, prose = sentence, extra: readonly HarmMention[] = []): HarmMention[] {
  const found: HarmMention[] = [];
  const add = (spans: Span[], harm?: string): void => {
    for (const span of outside(spans, found))
      found.push({ ...span, harm: harm ?? plain(sentence.slice(span.start, span.end)) });
  };
  for (const { harm, pattern } of KNOWN) add(spansOf(pattern, sentence), harm);
  for (const pattern of OWN_NAMES) add(spansOf(pattern, sentence));
  for (const mention of extra) add([mention], mention.harm);
  add(listedIn(prose, found));
  add(spansOf(ANY, sentence), ANY_EVENT);
  return found.sort((a, b) => a.start - b.start);
}

const knownName = (term: string): string | undefined =>
  findHarms(term).find(({ start, end }) => end - start === term.length)?.harm;

export const isKnownHarm = (term: string): boolean => knownName(term) !== undefined;

/** The name under which a term from a question or a registry is listed. */
export const harmName = (term: string): string => knownName(term) ?? plain(term);
