import { describe, expect, test } from "vitest";
import { verifyClaim } from "../../../src/report/verify/verify-claim.js";
import { paper } from "../../support/evidence.js";

// Made-up results, each with faithful paraphrases and with false ones beside the fault that their reason must name.
const CASES = [
  {
    quote: "Headache relief at 2 hours was more frequent with sumatriptan than with placebo (61% vs 27%; P<0.001).",
    faithful: [
      "Sumatriptan relieved headache within two hours in 61% of patients, compared with 27% on placebo.",
      "Sumatriptan was superior to placebo for headache relief at 2 hours.",
      "More patients had headache relief with sumatriptan (61%) than with placebo (27%).",
      "Headache relief was less common with placebo than with sumatriptan (27% vs 61%).",
      "Sumatriptan significantly improved 2-hour headache relief (P < .001).",
    ],
    unfaithful: [
      ["Placebo was superior to sumatriptan for headache relief.", /swapped/],
      ["Headache relief occurred in 27% with sumatriptan and 61% with placebo.", /own group/],
      ["Sumatriptan gave more headache relief than placebo (27% vs 61%).", /own group/],
      ["Rizatriptan gave more headache relief than placebo.", /rizatriptan/],
      ["Sumatriptan gave headache relief at 2 days in 61% of patients.", /unit/],
      ["Sumatriptan gave headache relief in 61 patients.", /unit/],
      ["Sumatriptan improved headache relief (P>0.001).", /< or >/],
      ["Headache relief was similar with sumatriptan and placebo.", /negation/],
      ["Sumatriptan doubled headache relief.", /doubled/],
      ["Sumatriptan reduces the risk of stroke.", /stroke/],
    ],
  },
  {
    quote:
      "Hydroxychloroquine did not reduce 28-day mortality compared with usual care (rate ratio 1.09; 95% CI 0.97 to 1.23).",
    faithful: [
      "Hydroxychloroquine failed to lower mortality at 28 days.",
      "There was no reduction in deaths with hydroxychloroquine versus usual care (RR 1.09, 95% CI 0.97–1.23).",
      "Mortality was similar with hydroxychloroquine and usual care.",
      "In patients with COVID-19, hydroxychloroquine had no effect on 28-day mortality.",
      "Hydroxychloroquine didn't reduce the risk of death.",
    ],
    unfaithful: [
      ["Hydroxychloroquine reduced 28-day mortality.", /negation/],
      ["Hydroxychloroquine increased mortality (rate ratio 1.09).", /negation/],
      ["Hydroxychloroquine did not increase mortality.", /direction/],
      ["Hydroxychloroquine did not reduce mortality (rate ratio 1.0).", /1\.0/],
      ["Hydroxychloroquine did not reduce mortality in COVID-18.", /COVID-18/],
      ["Hydroxychloroquine did not reduce mortality in trial NCT01234567.", /NCT01234567/],
    ],
  },
  {
    quote: "Aspirin reduced myocardial infarction but increased major bleeding.",
    faithful: [
      "Aspirin lowered the risk of heart attack, although major bleeding was more common.",
      "Major bleeding was higher with aspirin.",
      "Aspirin raised the risk of major bleeding while preventing myocardial infarction.",
      "Aspirin led to fewer myocardial infarctions at the cost of more major bleeding.",
    ],
    unfaithful: [
      ["Aspirin increased myocardial infarction but reduced major bleeding.", /direction/],
      ["Aspirin reduced major bleeding.", /direction/],
      ["Aspirin reduced myocardial infarction and major bleeding.", /direction/],
      ["Aspirin reduced myocardial infarction without increasing major bleeding.", /negation/],
      ["Exercise reduced myocardial infarction.", /exercise/],
    ],
  },
  {
    quote: "Metformin lowered HbA1c but not body weight.",
    faithful: [
      "Metformin reduced HbA1c.",
      "Metformin did not lower body weight.",
      "Body weight was unchanged with metformin.",
    ],
    unfaithful: [
      ["Metformin lowered body weight.", /negation/],
      ["Metformin did not lower HbA1c.", /negation/],
    ],
  },
  {
    quote: "Coffee consumption was associated with a lower risk of dementia in women.",
    faithful: [
      "In women, drinking coffee was linked to a reduced risk of dementia.",
      "Women who consumed coffee had a lower dementia risk.",
    ],
    unfaithful: [
      ["Coffee consumption prevents dementia in women.", /association/],
      ["Coffee consumption was associated with a lower risk of dementia.", /women/],
      ["Coffee consumption was associated with a lower risk of dementia in men.", /men/],
    ],
  },
  {
    quote: "Vitamin D may reduce falls in patients with osteoporosis.",
    faithful: [
      "Vitamin D might lower the risk of falls among people with osteoporosis.",
      "In osteoporosis, vitamin D supplementation could reduce falls.",
    ],
    unfaithful: [
      ["Vitamin D reduces falls in patients with osteoporosis.", /hedge/],
      ["Vitamin D may reduce falls.", /osteoporosis/],
      ["Vitamin A may reduce falls in patients with osteoporosis.", /Vitamin A/],
    ],
  },
  {
    quote:
      "Pain scores were lower with acupuncture than with sham, but the difference was not statistically significant.",
    faithful: [
      "Acupuncture did not significantly reduce pain compared with sham.",
      "Pain scores did not differ significantly between acupuncture and sham.",
      "Acupuncture produced a non-significant reduction in pain.",
    ],
    unfaithful: [
      ["Acupuncture significantly reduced pain compared with sham.", /negation/],
      ["Pain scores were lower with acupuncture than with sham.", /negation/],
    ],
  },
  {
    quote:
      "Among 1,234 patients, lisinopril produced a greater reduction in systolic pressure than atenolol (difference, −3·2 mm Hg).",
    faithful: [
      "Lisinopril lowered systolic pressure by 3.2 mmHg more than atenolol in 1234 patients.",
      "Atenolol reduced systolic pressure less than lisinopril.",
      "Lisinopril was more effective than atenolol at lowering systolic pressure.",
    ],
    unfaithful: [
      ["Atenolol reduced systolic pressure more than lisinopril.", /swapped/],
      ["Lisinopril produced a smaller reduction in systolic pressure than atenolol.", /direction/],
      ["Lisinopril increased systolic pressure.", /direction/],
      ["Lisinopril lowered systolic pressure in 234 patients.", /234/],
      ["The difference in systolic pressure with lisinopril was 3.2 mm Hg.", /3\.2/],
    ],
  },
  {
    quote:
      "Death occurred in 11% of the dexamethasone group and 14% of the control group (hazard ratio, 0.78; P=0.01).",
    faithful: [
      "Dexamethasone significantly reduced mortality (HR 0.78).",
      "Mortality was 14% with control and 11% with dexamethasone.",
      "Fewer patients died on dexamethasone than on control (11% versus 14%).",
    ],
    unfaithful: [
      ["Dexamethasone increased mortality (HR 0.78).", /direction/],
      ["Mortality was 14% with dexamethasone and 11% with control.", /own group/],
      ["Dexamethasone made no difference to mortality.", /negation/],
      ["Dexamethasone reduced mortality by 22%.", /22%/],
    ],
  },
  {
    quote: "Adverse events were similar in the two groups.",
    faithful: ["Side effects did not differ between the groups.", "There was no difference in adverse events."],
    unfaithful: [
      ["Adverse events differed between the groups.", /negation/],
      ["Adverse events were not similar in the two groups.", /negation/],
    ],
  },
  {
    quote: "Nausea occurred in 12% and 5% of patients given liraglutide and placebo, respectively.",
    faithful: ["Nausea affected 12% on liraglutide and 5% on placebo."],
    unfaithful: [["Nausea affected 5% on liraglutide and 12% on placebo.", /own group/]],
  },
];

describe.each(CASES)("$quote", ({ quote, faithful, unfaithful }) => {
  const source = paper("s", "A trial in adults", `METHODS: We enrolled adults with COVID-19.\nRESULTS: ${quote}`);
  const verify = (text) => verifyClaim({ text, support: [{ evidenceId: "s", quote }] }, [source]);

  test.each(faithful)("accepts: %s", (text) => {
    expect(verify(text)).toEqual({ verified: true });
  });

  test.each(unfaithful)("refuses: %s", (text, fault) => {
    expect(verify(text)).toEqual({ verified: false, reason: expect.stringMatching(fault) });
  });
});
