import { coreOf } from "../text/terms.js";
import { stems } from "../text/words.js";

// Everyday names, abbreviations and national spellings. Each group names one thing; PubMed adds MeSH by itself.
const GROUPS = `
mortality | death | survival | dying
myocardial infarction | heart attack
hypertension | high blood pressure
heart failure | cardiac failure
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
type 2 diabetes | T2DM | non-insulin-dependent diabetes
type 1 diabetes | T1DM
depression | depressive disorder
cancer | carcinoma | neoplasm | malignancy
hospitalisation | hospitalization | hospital admission
cognition | cognitive function
cognitive decline | cognitive impairment | clinical decline
fracture | broken bones
children | child | paediatric | pediatric
older adults | elderly | older people
pregnancy | pregnant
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
triptans > sumatriptan | rizatriptan | zolmitriptan | eletriptan | naratriptan | almotriptan
corticosteroids | glucocorticoids | steroids > dexamethasone | prednisolone | hydrocortisone
`;

const keyOf = (term: string): string => stems(term).join(" ");

const SYNONYMS = new Map(
  `${GROUPS}${CLASSES}`
    .split("\n")
    .filter(Boolean)
    .flatMap((line) => {
      const names = line.replace(/ > .*/, "").split(" | ");
      return names.map((name): [string, string[]] => [keyOf(name), line.split(/ [|>] /)]);
    }),
);

/** The terms, then their other names. It only ever adds. */
export function withSynonyms(terms: readonly string[]): string[] {
  const others = terms.flatMap((term) => SYNONYMS.get(keyOf(term)) ?? SYNONYMS.get(keyOf(coreOf(term))) ?? []);
  const own = new Set(terms.flatMap((term) => [keyOf(term), keyOf(coreOf(term))]));
  return [...new Set([...terms, ...others.filter((term) => !own.has(keyOf(term)))])];
}
