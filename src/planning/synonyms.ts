import { stems } from "../text/words.js";
import { withoutQualifiers } from "./wording.js";

// Everyday names, abbreviations and national spellings. Each group names one thing; PubMed adds MeSH by itself.
const GROUPS = `
mortality | death | survival | dying
myocardial infarction | heart attack | MI
atrial fibrillation | AF | afib
acute coronary syndrome | ACS
heart failure with preserved ejection fraction | HFpEF
heart failure with reduced ejection fraction | HFrEF
deep vein thrombosis | DVT
acute kidney injury | AKI
acute respiratory distress syndrome | ARDS
acute lymphoblastic leukaemia | ALL
multiple sclerosis | MS
rheumatoid arthritis | RA
systemic lupus erythematosus | SLE
obstructive sleep apnoea | OSA
traumatic brain injury | TBI
tuberculosis | TB
long COVID | post-COVID-19 condition | post-acute sequelae of SARS-CoV-2
pre-eclampsia | preeclampsia
diarrhoea | diarrhea
gastrointestinal | GI
sedation | somnolence | drowsiness | sleepiness
hot flushes | hot flashes | vasomotor symptoms
peripheral oedema | ankle oedema | ankle swelling | leg oedema
blood pressure | BP
HbA1c | glycated haemoglobin | A1c
weight loss | weight reduction | lose weight
smoking cessation | quit smoking | stop smoking
breastfeeding | lactation
hypertension | high blood pressure | HTN
heart failure | cardiac failure | CHF
cardiovascular events | cardiovascular disease | cardiovascular outcomes
coronary heart disease | coronary artery disease | ischaemic heart disease
stroke | cerebrovascular accident
venous thromboembolism | VTE | blood clots
bleeding | haemorrhage | hemorrhage
COVID-19 | SARS-CoV-2 | coronavirus disease 2019 | COVID
influenza | flu
amyotrophic lateral sclerosis | ALS | motor neurone disease
attention deficit hyperactivity disorder | ADHD
chronic obstructive pulmonary disease | COPD
gastroesophageal reflux | gastro-oesophageal reflux | GERD | GORD | acid reflux
irritable bowel syndrome | IBS
inflammatory bowel disease | IBD
chronic kidney disease | CKD | chronic renal failure
post-traumatic stress disorder | PTSD
obsessive-compulsive disorder | OCD
polycystic ovary syndrome | PCOS
urinary tract infection | UTI
type 2 diabetes | T2DM | T2D | non-insulin-dependent diabetes
type 1 diabetes | T1DM | T1D
depression | depressive disorder
cancer | carcinoma | neoplasm | malignancy
hospitalisation | hospitalization | hospital admission
cognition | cognitive function
cognitive decline | cognitive impairment | clinical decline
fracture | broken bones
children | child | paediatric | pediatric
older adults | elderly | older people
pregnancy | pregnant
`;

const TREATMENTS = `
cognitive behavioural therapy | CBT
tranexamic acid | TXA
IL-6 | interleukin-6
vitamin A | retinol
paracetamol | acetaminophen
aspirin | acetylsalicylic acid
adrenaline | epinephrine
salbutamol | albuterol
vitamin D | cholecalciferol | ergocalciferol
vitamin C | ascorbic acid
omega-3 | fish oil | n-3 fatty acids
`;

// What stands after ">" is covered by a question about what stands before it, and not the other way round.
const CLASSES = `
statins | HMG-CoA reductase inhibitors > atorvastatin | simvastatin | pravastatin | rosuvastatin | lovastatin | fluvastatin
hormone replacement therapy | HRT > hormone therapy | estrogen
ACE inhibitors | angiotensin-converting enzyme inhibitors > enalapril | ramipril | lisinopril | captopril | perindopril
beta blockers > metoprolol | carvedilol | bisoprolol | atenolol | propranolol
calcium channel blockers | calcium antagonists > amlodipine | nifedipine | verapamil | diltiazem
proton pump inhibitors | PPIs > omeprazole | esomeprazole | lansoprazole | pantoprazole | rabeprazole
NSAIDs | non-steroidal anti-inflammatory drugs > ibuprofen | naproxen | diclofenac
SSRIs | selective serotonin reuptake inhibitors > fluoxetine | sertraline | paroxetine | citalopram | escitalopram
SGLT2 inhibitors | sodium-glucose cotransporter 2 inhibitors > empagliflozin | dapagliflozin | canagliflozin
GLP-1 receptor agonists | GLP-1 agonists > semaglutide | liraglutide | dulaglutide | exenatide
DOACs | NOACs | direct oral anticoagulants > apixaban | rivaroxaban | dabigatran | edoxaban
ARBs | angiotensin receptor blockers > losartan | valsartan | candesartan | telmisartan
IL-6 inhibitors | IL-6 antagonists | interleukin-6 receptor antagonists > tocilizumab | sarilumab
triptans > sumatriptan | rizatriptan | zolmitriptan | eletriptan | naratriptan | almotriptan
corticosteroids | glucocorticoids | steroids > dexamethasone | prednisolone | hydrocortisone
`;

// "ALL" is a function word to `stems`.
const keyOf = (term: string): string => stems(term).join(" ") || term;

// These are read when the user types them, but never added: in a paper "MS" is often mass spectrometry.
const AMBIGUOUS = /^(?:[A-Z]{2}|ALL)$/;

function toTable(lines: string): Map<string, string[]> {
  return new Map(
    lines
      .split("\n")
      .filter(Boolean)
      .flatMap((line) => {
        const names = line.replace(/ > .*/, "").split(" | ");
        return names.map((name): [string, string[]] => [
          keyOf(name),
          line.split(/ [|>] /).filter((other) => !AMBIGUOUS.test(other)),
        ]);
      }),
  );
}

const SYNONYMS = toTable(`${GROUPS}${TREATMENTS}${CLASSES}`);
const KNOWN_TREATMENTS = new Set([...toTable(`${TREATMENTS}${CLASSES}`).values()].flat().map(keyOf));
export const KNOWN_NAMES: readonly string[] = `${GROUPS}${TREATMENTS}${CLASSES}`.split(/ [|>] |\n/);
const ABBREVIATIONS = new Set(KNOWN_NAMES.filter((name) => /^[A-Z]+$/.test(name)));
// The endings that international non-proprietary names give to drug families.
const DRUG_NAME =
  /^(?:\w{2,}(?:mab|nib|pril|sartan|olol|dipine|a?zole|cillin|m[iy]cin|cycline|floxacin|vir|formin|gliptin|parin|farin|xaban|grel|oxetine|[ai]pine|azepam|tide|sone|lone|profen|coxib|caine|quine|mectin|tonin|cicine|chicine|setron|dronate|thiazide|pentin|ketamine)|ketamine|insulin|lithium|zinc|magnesium|antibiotics?|probiotics?|exercise|acupuncture|vitamin [a-k]\d*)$/i;

export const isAbbreviation = (word: string): boolean => word !== "ALL" && ABBREVIATIONS.has(word);
export const isTreatment = (name: string): boolean => DRUG_NAME.test(name) || KNOWN_TREATMENTS.has(keyOf(name));
export const isKnownDisease = (name: string): boolean => SYNONYMS.has(keyOf(name)) && !isTreatment(name);

/** "GI bleeding" gives "gastrointestinal bleeding". */
function spelledOut(term: string): string {
  return term.replace(/(?<![\w-])[A-Z]{2,}(?![\w-])/g, (word) =>
    isAbbreviation(word) ? (SYNONYMS.get(keyOf(word))?.[0] ?? word) : word,
  );
}

/**
 * The terms, then their other names. It only ever adds. An abbreviation that the user defined is not looked up:
 * "advanced life support (ALS)" is no motor neurone disease.
 */
export function withSynonyms(terms: readonly string[], defined: readonly string[] = []): string[] {
  const coreOf = (term: string): string => withoutQualifiers(term, isTreatment(withoutQualifiers(term, true)));
  const others = terms
    .filter((term) => !defined.includes(term))
    .flatMap((term) => SYNONYMS.get(keyOf(term)) ?? SYNONYMS.get(keyOf(coreOf(term))) ?? [spelledOut(term)]);
  const own = new Set(terms.flatMap((term) => [term.toLowerCase(), coreOf(term).toLowerCase()]));
  const plural = (name: string): boolean => own.has(`${name}s`) || own.has(name.replace(/s$/, ""));
  return [
    ...new Set([...terms, ...others.filter((name) => !own.has(name.toLowerCase()) && !plural(name.toLowerCase()))]),
  ];
}
