/** A made-up trial of sumatriptan against placebo as the registry gives it: completed in 2015, with no results. */
export function study(number: number, changes = {}) {
  const {
    title = "Sumatriptan in Migraine",
    status = "COMPLETED",
    ended = ["2015-06", "ACTUAL"],
    enrolled = [300, "ACTUAL"],
    studyType = "INTERVENTIONAL",
    conditions = ["Migraine"],
    arms = [
      ["EXPERIMENTAL", "Sumatriptan"],
      ["PLACEBO_COMPARATOR", "Placebo"],
    ],
    references = {},
    acronym,
    whyStopped,
    investigator,
    ...rest
  } = changes;
  return {
    protocolSection: {
      identificationModule: { nctId: nct(number), briefTitle: title, acronym },
      statusModule: {
        overallStatus: status,
        whyStopped,
        startDateStruct: { date: "2013-01" },
        primaryCompletionDateStruct: { date: ended[0], type: ended[1] },
      },
      designModule: {
        studyType,
        designInfo: { allocation: "RANDOMIZED" },
        enrollmentInfo: { count: enrolled[0], type: enrolled[1] },
      },
      conditionsModule: { conditions },
      armsInterventionsModule: {
        armGroups: arms.map(([type, ...given], at) => ({
          label: `Arm ${at}`,
          type,
          interventionNames: given.map((name) => `Drug: ${name}`),
        })),
        interventions: [...new Set(arms.flatMap(([, ...given]) => given))].map((name) => ({ name })),
      },
      referencesModule: { references: Object.entries(references).map(([pmid, type]) => ({ pmid, type })) },
      contactsLocationsModule: { overallOfficials: investigator ? [{ name: investigator }] : [] },
    },
    ...rest,
  };
}

export const nct = (number: number) => `NCT9${`${number}`.padStart(7, "0")}`;

/** A made-up report of such a trial, as a stand-in's row. `ending` closes its abstract. */
export const trialReport = (pmid: number, { patients = 300, ending = "", ...changes } = {}) => ({
  pmid: `${pmid}`,
  title: `Sumatriptan for acute migraine in region ${pmid}: a randomized controlled trial`,
  abstract: [
    `METHODS: We randomly assigned ${patients} adults with acute migraine to sumatriptan or placebo.`,
    "RESULTS: Sumatriptan relieved headache in 60% of patients, against 30% with placebo (P<0.001).",
    `CONCLUSIONS: Sumatriptan is effective for acute migraine. ${ending}`,
  ].join("\n"),
  year: 2016,
  authors: [`Writer${pmid} A`],
  publication_types: ["Randomized Controlled Trial"],
  ...changes,
});
