import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { requiredTerms } from "../../src/domain/concepts.js";
import { readQuestion } from "../../src/planning/read-question.js";

/** Each row: question → kind and what it asks; intervention; condition; outcome; comparator (first terms). */
const READINGS = {
  "treatment and prevention": `
Is sumatriptan effective for acute migraine? → yes-no benefit; sumatriptan; acute migraine
does metformin prevent dementia → yes-no decrease; metformin; ; dementia
Does riluzole prolong survival in ALS? → yes-no increase; riluzole; ALS; survival
Does hydroxychloroquine work? → yes-no benefit; hydroxychloroquine
Are antibiotics necessary for uncomplicated diverticulitis? → yes-no benefit; antibiotics; uncomplicated diverticulitis
Can metformin be repurposed to treat Alzheimer's disease? → yes-no benefit; metformin; Alzheimer's disease
Is aspirin effective for primary prevention of stroke? → yes-no decrease; aspirin; primary prevention; stroke
Is propranolol effective for migraine prophylaxis? → yes-no decrease; propranolol; ; migraine
Does zinc reduce the severity of colds? → yes-no decrease; zinc; colds; severity
Is morphine effective for pain in patients with cancer? → yes-no benefit; morphine; cancer; pain
Is dexamethasone effective for croup in the emergency department? → yes-no benefit; dexamethasone; croup
Does coffee make you live longer? → yes-no benefit; coffee; ; survival
Melatonin for jet lag? → yes-no benefit; Melatonin; jet lag`,
  "should, and evidence": `
Should patients with heart failure take beta blockers? → yes-no benefit; beta blockers; heart failure
Should we give tranexamic acid (TXA) to trauma patients? → yes-no benefit; tranexamic acid; trauma
Should aspirin be given to patients with stroke? → yes-no benefit; aspirin; stroke
Should women take folic acid to prevent neural tube defects? → yes-no decrease; folic acid; women; neural tube defects
Should steroids be avoided in sepsis? → yes-no harm; steroids; sepsis
Should statins be stopped in people over 80? → yes-no benefit; statins discontinuation; people over 80
Is there evidence that vitamin D prevents fractures? → yes-no decrease; vitamin D; ; fractures
Is there good evidence to support the use of melatonin for jet lag? → yes-no benefit; melatonin; jet lag
Any evidence that zinc shortens colds? → yes-no decrease; zinc; ; colds
Could you tell me whether zinc helps the common cold, please? → yes-no benefit; zinc; common cold`,
  harm: `
Does HRT increase breast cancer risk? → yes-no increase; HRT; ; breast cancer
Is smoking a risk factor for ALS? → yes-no increase; smoking; ; ALS
Do people taking PPIs have more fractures? → yes-no increase; PPIs; ; fractures
Does paracetamol make asthma worse? → yes-no harm; paracetamol; ; asthma
Is it safe to use metformin in CKD? → yes-no safety; metformin; CKD
Can ibuprofen be used in pregnancy? → yes-no safety; ibuprofen; pregnancy
Is there a link between talc and ovarian cancer? → yes-no difference; talc; ; ovarian cancer
What are the side effects of semaglutide? → open harm; semaglutide; ; adverse events
statin side effects → open harm; statin; ; adverse events`,
  comparisons: `
Is rizatriptan better than sumatriptan for migraine? → yes-no benefit; rizatriptan; migraine; ; sumatriptan
Is ticagrelor better at preventing stent thrombosis than clopidogrel? → yes-no decrease; ticagrelor; ; stent thrombosis; clopidogrel
Does apixaban cause less bleeding than warfarin? → yes-no decrease; apixaban; ; bleeding; warfarin
Compared with warfarin, does dabigatran reduce stroke in AF? → yes-no decrease; dabigatran; AF; stroke; warfarin
Does paracetamol work as well as ibuprofen for back pain? → yes-no equivalence; paracetamol; back pain; ; ibuprofen
Is mortality lower with dexamethasone than with usual care in COVID-19? → yes-no decrease; dexamethasone; COVID-19; mortality; usual care
Does adding ezetimibe to a statin reduce stroke? → yes-no decrease; ezetimibe; ; stroke; statin
Is surgery effective for stones larger than 2 cm? → yes-no benefit; surgery; stones larger than 2 cm
apixaban vs. warfarin in AF: which is safer? → open other; apixaban; AF; ; warfarin
Ticagrelor v clopidogrel in ACS? → open other; Ticagrelor; ACS; ; clopidogrel
Which is better for migraine, sumatriptan or ibuprofen? → open other; sumatriptan; migraine; ; ibuprofen
Is pain at 6 weeks higher, lower, or the same when comparing splinting to surgery? → direction other; splinting; ; pain; surgery`,
  "negated and passive": `
Doesn't aspirin prevent colorectal cancer? → yes-no decrease; aspirin; ; colorectal cancer
Is it true that ivermectin doesn't work for COVID? → yes-no equivalence; ivermectin; COVID
Vitamin E does not prevent cancer, right? → yes-no equivalence; Vitamin E; ; cancer
Is amiodarone no better than placebo for cardiac arrest? → yes-no equivalence; amiodarone; cardiac arrest; ; placebo
Is warfarin not safe in pregnancy? → yes-no harm; warfarin; pregnancy
Is the risk of fracture reduced by vitamin D? → yes-no decrease; vitamin D; ; fracture
Can migraine be treated with magnesium? → yes-no benefit; magnesium; migraine`,
  "context before the question": `
In adults with type 1 diabetes, does metformin lower HbA1c? → yes-no decrease; metformin; type 1 diabetes; HbA1c
In adults with septic shock does hydrocortisone reduce mortality compared with placebo? → yes-no decrease; hydrocortisone; septic shock; mortality; placebo
My patient is 72 and has atrial fibrillation. Does apixaban reduce stroke? → yes-no decrease; apixaban; atrial fibrillation; stroke
Metformin is cheap. Does it prevent cancer? → yes-no decrease; Metformin; ; cancer
Does ketamine help depression? I need recent trials. → yes-no benefit; ketamine; depression
Statins after stroke: are they safe? → yes-no safety; Statins; stroke`,
  "open questions and keywords": `
How does metformin work? → open other; metformin; ; mechanism
By what mechanism do SGLT2 inhibitors protect the kidney? → open other; SGLT2 inhibitors; kidney; mechanism
Which drugs slow progression of ALS? → open other; ; ALS; progression
What existing drugs could be repurposed for long COVID? → open other; ; long COVID; efficacy
How to treat resistant hypertension → open other; ; resistant hypertension; efficacy
What prevents migraine? → open other; ; ; migraine
migraine sumatriptan → open other; sumatriptan; migraine
beta blockers heart failure mortality → open other; beta blockers; heart failure; mortality
insulin resistance → open other; ; insulin resistance`,
  "terms survive": `
IS VITAMIN A EFFECTIVE FOR MEASLES → yes-no benefit; vitamin A; measles
DOES RILUZOLE HELP IN ALS? → yes-no benefit; riluzole; ALS
is vitamin a safe in pregnancy → yes-no safety; vitamin A; pregnancy
Is blinatumomab effective in ALL? → yes-no benefit; blinatumomab; ALL
Do IL-6 inhibitors reduce mortality in severe COVID-19? → yes-no decrease; IL-6 inhibitors; severe COVID-19; mortality
Do omega-3 supplements prevent heart attacks? → yes-no decrease; omega-3 supplements; ; heart attacks
Does St. John's wort improve depression? → yes-no benefit; St. John's wort; ; depression
Does in vitro fertilisation increase the risk of birth defects? → yes-no increase; in vitro fertilisation; ; birth defects
Does lower limb exercise prevent falls? → yes-no decrease; lower limb exercise; ; falls
Does an increase in BMI cause asthma? → yes-no increase; increase in BMI; ; asthma
Does alcohol cause head and neck cancer? → yes-no increase; alcohol; ; head and neck cancer
Does vitamin A reduce mortality in children with measles? → yes-no decrease; vitamin A; measles in children; mortality
Is sumatriptan 100 mg better than 50 mg for migraine? → yes-no benefit; sumatriptan 100 mg; migraine; ; sumatriptan 50 mg`,
};

describe.each(Object.entries(READINGS))("%s", (_, table) => {
  const rows = table
    .trim()
    .split("\n")
    .map((row) => row.split(" → "));
  test.each(rows)("%s", (question, expected) => {
    const { kind, asks, intervention, condition, outcome, comparator } = readQuestion(question);
    const firstTerms = [intervention, condition, outcome, comparator].map(([first = ""]) => first);
    expect([`${kind} ${asks}`, ...firstTerms].join("; ").replace(/[; ]+$/, "")).toBe(expected);
  });
});

test.each([
  ["Does riluzole help in ALS?", "condition", ["ALS", "amyotrophic lateral sclerosis", "motor neurone disease"]],
  ["Does advanced life support (ALS) improve survival?", "intervention", ["advanced life support", "ALS"]],
  ["Is metformin effective in type 1 diabetes?", "condition", ["type 1 diabetes", "T1DM", "T1D"]],
  ["Does vitamin A prevent measles?", "intervention", ["vitamin A", "retinol"]],
  ["Does betel nut cause oral cancer?", "outcome", ["oral cancer"]],
  ["Is cladribine effective in MS?", "condition", ["MS", "multiple sclerosis"]],
  ["Is cladribine effective in multiple sclerosis?", "condition", ["multiple sclerosis"]],
  ["Does atorvastatin prevent stroke?", "intervention", ["atorvastatin"]],
  ["Do SSRIs cause GI bleeding?", "outcome", ["GI bleeding", "gastrointestinal bleeding"]],
  [
    "Is mindfulness-based stress reduction [MBSR] effective?",
    "intervention",
    ["mindfulness-based stress reduction", "MBSR"],
  ],
  [
    "Is dexamethasone 6 mg once daily for 10 days effective?",
    "intervention",
    ["dexamethasone 6 mg once daily", "dexamethasone"],
  ],
  ["Is sumatriptan 100 mg better than 50 mg?", "intervention", ["sumatriptan 100 mg"]],
  ["Are statins safe in people over 80?", "condition", ["people over 80", "older adults", "elderly", "older people"]],
  ["Does exercise reduce pain and disability?", "outcome", ["pain", "disability"]],
])("other names only add: %s", (question, concept, terms) => {
  expect(readQuestion(question)[concept]).toEqual(terms);
});

test("any jumble of question words leaves something to search for", () => {
  const word = fc.constantFrom(
    ..."is does not it what which in for with than vs or A ( ) : ? , reduce safe aspirin children 5 mg".split(" "),
  );
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 14 }), (words) => {
      const terms = requiredTerms(readQuestion(words.join(" "))).flat();
      expect(terms.length).toBeGreaterThan(0);
      expect(terms).not.toContain("");
    }),
    { seed: 1, numRuns: 500 },
  );
});
