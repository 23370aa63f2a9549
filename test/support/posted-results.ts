import { readStudyWithResults } from "../../src/sources/clinicaltrials-record.js";

/** A posted outcome in the registry's own shape. Each group is [title, value, size, spread]. */
export function measure(title, groups, { analysis, ...fields } = {}) {
  const ids = groups.map((_, at) => `OG00${at}`);
  const measurements = groups.map(([, value, , spread], at) => ({ groupId: ids[at], value: `${value}`, spread }));
  return {
    type: "PRIMARY",
    title,
    paramType: "COUNT_OF_PARTICIPANTS",
    unitOfMeasure: "Participants",
    groups: groups.map(([name], at) => ({ id: ids[at], title: name })),
    denoms: [
      { units: "Participants", counts: groups.map(([, , size], at) => ({ groupId: ids[at], value: `${size}` })) },
    ],
    classes: [{ categories: [{ measurements }] }],
    analyses: analysis ? [{ groupIds: ids, nonInferiorityType: "SUPERIORITY", ...analysis }] : [],
    ...fields,
  };
}

/** A made-up trial of colchicine in pericarditis, as the registry sends it. */
export const postedStudy = (outcomeMeasures, adverseEventsModule = undefined) => ({
  hasResults: true,
  protocolSection: {
    identificationModule: { nctId: "NCT09990001", briefTitle: "Colchicine for Pericarditis" },
    statusModule: { overallStatus: "COMPLETED" },
    designModule: { designInfo: { allocation: "RANDOMIZED" }, enrollmentInfo: { count: 800, type: "ACTUAL" } },
    conditionsModule: { conditions: ["Pericarditis"] },
    armsInterventionsModule: { interventions: [{ name: "Colchicine" }, { name: "Placebo" }] },
    descriptionModule: { briefSummary: "Colchicine reduces recurrence in patients with pericarditis." },
    outcomesModule: { primaryOutcomes: outcomeMeasures.map(({ title }) => ({ measure: title })) },
  },
  resultsSection: { outcomeMeasuresModule: { outcomeMeasures }, adverseEventsModule },
});

export const postedTrial = (...measures) => readStudyWithResults(postedStudy(measures));

/** Placebo comes first, as it often does in the registry. */
export const versus = (treated, control, spread = undefined) => [
  ["Placebo", control, 400, spread],
  ["Colchicine", treated, 400, spread],
];
