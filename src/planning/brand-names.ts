// Well-known brands of a single drug, by that drug. A brand that is also an everyday word is left out.
const TABLE = `
adalimumab Humira | aducanumab Aduhelm | alendronate Fosamax | allopurinol Zyloprim Zyloric | alprazolam Xanax
amlodipine Norvasc Istin | apixaban Eliquis | aripiprazole Abilify | atenolol Tenormin | atomoxetine Strattera
atorvastatin Lipitor | azithromycin Zithromax | baclofen Lioresal | bupropion Wellbutrin Zyban | canagliflozin Invokana
captopril Capoten | carbamazepine Tegretol | carvedilol Coreg | celecoxib Celebrex | cetirizine Zyrtec Zirtek
citalopram Celexa Cipramil | clopidogrel Plavix | clozapine Clozaril | dabigatran Pradaxa | dapagliflozin Farxiga Forxiga
denosumab Prolia | desloratadine Clarinex | diazepam Valium | diclofenac Voltaren Voltarol | digoxin Lanoxin
diltiazem Cardizem | donanemab Kisunla | donepezil Aricept | dulaglutide Trulicity
duloxetine Cymbalta | dupilumab Dupixent | eletriptan Relpax | empagliflozin Jardiance | enalapril Vasotec
enoxaparin Lovenox Clexane | erenumab Aimovig | escitalopram Lexapro Cipralex | esomeprazole Nexium | etanercept Enbrel
evolocumab Repatha | ezetimibe Zetia Ezetrol | famotidine Pepcid | fexofenadine Allegra Telfast | finasteride Proscar Propecia
fluconazole Diflucan | fluoxetine Prozac | furosemide Lasix | gabapentin Neurontin | glimepiride Amaryl
haloperidol Haldol | ibuprofen Advil Motrin Nurofen Brufen | imatinib Gleevec Glivec | infliximab Remicade
isotretinoin Accutane Roaccutane | lamotrigine Lamictal | lansoprazole Prevacid Zoton | lecanemab Leqembi
levetiracetam Keppra | levothyroxine Synthroid | liraglutide Victoza Saxenda | lisinopril Zestril Prinivil
loratadine Claritin Clarityn | lorazepam Ativan | losartan Cozaar | memantine Namenda Ebixa | metformin Glucophage
methylphenidate Ritalin Concerta | metoprolol Lopressor Toprol | montelukast Singulair | naproxen Aleve Naprosyn
nifedipine Adalat Procardia | nivolumab Opdivo | olanzapine Zyprexa | omeprazole Prilosec Losec
ondansetron Zofran | oseltamivir Tamiflu | oxybutynin Ditropan | oxycodone OxyContin | pantoprazole Protonix
paracetamol Tylenol Panadol Calpol | paroxetine Paxil Seroxat | pembrolizumab Keytruda | pioglitazone Actos
pravastatin Pravachol | pregabalin Lyrica | propranolol Inderal | quetiapine Seroquel | raloxifene Evista
ramipril Altace Tritace | ranitidine Zantac | remdesivir Veklury | risperidone Risperdal | rituximab Rituxan MabThera
rivaroxaban Xarelto | rizatriptan Maxalt | rofecoxib Vioxx | rosiglitazone Avandia | rosuvastatin Crestor
salbutamol Ventolin | semaglutide Ozempic Wegovy Rybelsus | sertraline Zoloft Lustral | sildenafil Viagra
simvastatin Zocor | sitagliptin Januvia | spironolactone Aldactone | sumatriptan Imitrex Imigran | tadalafil Cialis
tamoxifen Nolvadex | tamsulosin Flomax | ticagrelor Brilinta Brilique | tiotropium Spiriva | tirzepatide Mounjaro Zepbound
tizanidine Zanaflex | tocilizumab Actemra | tolterodine Detrol Detrusitol | topiramate Topamax | tramadol Ultram
trastuzumab Herceptin | valsartan Diovan | varenicline Chantix Champix | venlafaxine Effexor | warfarin Coumadin
zolmitriptan Zomig | zolpidem Ambien`;

const DRUG_OF = new Map(
  TABLE.trim()
    .split(/ \| |\n/)
    .flatMap((entry) => {
      const [drug = "", ...brands] = entry.split(" ");
      return brands.map((brand): [string, string] => [brand.toLowerCase(), drug]);
    }),
);

// "Claritin-D" and "Tylenol PM" hold a second drug.
const NAME = /(?<![\p{L}-])\p{L}+(?![\p{L}-]| (?:D|PM|Plus|HCT)\b)[®™]?/gu;

/** Every brand and drug in the table, in lower case. */
export const BRAND_WORDS: readonly string[] = [...DRUG_OF].flat();

/** The brands in a question that stand for their drug. One that is set against its own drug, or a twin, stays a brand. */
export function brandsIn(question: string): { brand: string; drug: string }[] {
  const names = [...new Set(question.match(NAME))];
  const drugOf = (name: string): string | undefined => DRUG_OF.get(name.replace(/[®™]/, "").toLowerCase());
  return names.flatMap((brand) => {
    const drug = drugOf(brand);
    const isCompared = names.some((other) => other !== brand && (drugOf(other) ?? other.toLowerCase()) === drug);
    return drug && !isCompared ? [{ brand, drug }] : [];
  });
}

/** Papers name the drug, so that is what is searched for. */
export function withoutBrands(question: string): string {
  const brands = brandsIn(question);
  return question.replace(NAME, (name) => brands.find(({ brand }) => brand === name)?.drug ?? name);
}
