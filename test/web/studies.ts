import type { World } from "../support/open-targets-stand-in.js";
import { nct, study } from "../support/registered-trials.js";

export const QUESTION = "Does sumatriptan reduce mortality in acute migraine?";

/** A made-up trial whose deaths can be pooled. */
export const deathsTrial = (
  pmid: number,
  author: string,
  year: number,
  perArm: number,
  died: number,
  changes = {},
) => ({
  pmid: `${pmid}`,
  title: `Sumatriptan for acute migraine in region ${pmid}: a randomized controlled trial`,
  abstract: [
    `METHODS: We randomly assigned ${2 * perArm} patients with acute migraine to sumatriptan or placebo.`,
    `RESULTS: Death occurred in ${died} of ${perArm} patients in the sumatriptan group and in ${2 * died} of ${perArm} in the placebo group.`,
    "CONCLUSIONS: Sumatriptan significantly reduced mortality in acute migraine.",
  ].join("\n"),
  year,
  journal: "Journal of Test Fixtures",
  authors: [`${author} A`],
  publication_types: ["Randomized Controlled Trial"],
  ...changes,
});

/** Three papers, and a registered trial of each fate. */
export const MIGRAINE = {
  papers: [
    deathsTrial(90000001, "Beta", 2016, 450, 30),
    deathsTrial(90000002, "Alpha", 2019, 1200, 70),
    deathsTrial(90000003, "Gamma", 2011, 340, 22),
  ],
  trials: [
    study(1, { enrolled: [900, "ACTUAL"], references: { 90000001: "RESULT" } }),
    study(2, { enrolled: [510, "ACTUAL"], ended: ["2017-03", "ACTUAL"] }),
    study(3, { status: "WITHDRAWN", whyStopped: "No funding", enrolled: [0, "ACTUAL"] }),
    study(4, {
      status: "RECRUITING",
      ended: [`${new Date().getFullYear() + 2}-01`, "ESTIMATED"],
      enrolled: [800, "ESTIMATED"],
    }),
  ],
};
export const UNREPORTED = nct(2);

export const DISEASE = "pulmonary fibrosis";
const elsewhere = { psoriasis: "APPROVAL" };

/** Made-up drugs: one untried, one that failed, one approved. */
export const DRUGS: World = {
  diseases: [
    {
      id: "EFO_1",
      name: DISEASE,
      targets: { GENE1: { genetic_association: 0.9 }, GENE2: { genetic_association: 0.6 } },
    },
  ],
  drugs: [
    { name: "alfatinib", acts: { GENE1: "INHIBITOR" }, stages: elsewhere },
    { name: "deltasartan", acts: { GENE2: "ANTAGONIST" }, stages: { ...elsewhere, [DISEASE]: "PHASE_3" } },
    { name: "golfenidone", acts: { GENE2: "INHIBITOR" }, stages: { [DISEASE]: "APPROVAL" } },
  ],
};
export const FAILED_TRIAL = {
  pmid: "90000009",
  title: `Deltasartan for ${DISEASE}: a randomized controlled trial`,
  abstract: [
    `METHODS: We randomly assigned 900 adults with ${DISEASE} to deltasartan or placebo.`,
    "RESULTS: Compared with placebo, deltasartan did not improve lung function (P=0.81).",
    `CONCLUSIONS: Treatment with deltasartan was not effective for ${DISEASE}.`,
  ].join("\n"),
  year: 2018,
  authors: ["Delta A"],
  publication_types: ["Randomized Controlled Trial"],
};
