import { expect, test } from "vitest";
import { rankCandidates } from "../../src/repurposing/candidates.js";
import { diseasesMeant, drugsNamedIn, plainDrugName } from "../../src/repurposing/names.js";
import { toLead } from "../../src/repurposing/shortlist.js";
import { stopCause } from "../../src/repurposing/stop-cause.js";
import { scoreTargets } from "../../src/repurposing/target-score.js";
import { OpenTargetsClient } from "../../src/sources/open-targets.js";
import { paper } from "../support/evidence.js";
import { startStandIn } from "../support/stand-in.js";

test.each([
  ["Stopped by the Data Safety Monitoring Board for futility", "futility"],
  ["The study did not meet its primary endpoint; there were no safety concerns", "futility"],
  ["Not due to safety concerns but to lack of efficacy", "futility"],
  ["Not for safety reasons, the study was unlikely to meet its primary endpoint", "futility"],
  ["No evidence of clinical benefit", "futility"],
  ["Hepatotoxicity", "safety"],
  ["Increased mortality in the treatment arm", "safety"],
  ["Business decision, not related to safety or lack of efficacy", "unrelated"],
  ["Portfolio review. No safety or efficacy concerns.", "unrelated"],
  ["Slow accrual; no efficacy or safety issues", "unrelated"],
  ["Continuing was futile given the slow recruitment", "unrelated"],
  ["Paused for the safety of participants during the COVID-19 pandemic", "unrelated"],
  ["Overwhelming efficacy at interim analysis", "benefit"],
  ["On the advice of the Data and Safety Monitoring Board", "unknown"],
  [undefined, "unknown"],
])("reads the reason %j as %s", (reason, cause) => {
  expect(stopCause(reason)).toBe(cause);
});

test("gives known drugs no say in a target's score", () => {
  const target = (symbol, evidence) => ({ id: symbol, symbol, evidence });
  const scored = scoreTargets([
    target("A", { clinical: 1, known_drug: 1 }),
    target("B", { clinical: 1, genetic_association: 0.4 }),
    target("C", { genetic_association: 0.4 }),
  ]);
  expect(scored.map(({ symbol }) => symbol)).toEqual(["B", "C"]);
  expect(scored[0].score).toBe(scored[1].score);
});

test.each([
  ["Alzheimer's disease", ["Alzheimer disease", "familial Alzheimer disease"], 1],
  ["ALS", ["amyotrophic lateral sclerosis", "juvenile amyotrophic lateral sclerosis"], 1],
  ["leukaemia", ["acute leukemia", "leukemia"], 1],
  ["diabetes", ["diabetes mellitus", "diabetes insipidus"], 2],
])("counts the diseases that %j can mean", (typed, names, count) => {
  expect(
    diseasesMeant(
      typed,
      names.map((name) => ({ id: name, name })),
    ),
  ).toHaveLength(count);
});

test("takes a salt for its parent, unless the salt is the drug", () => {
  const names = ["AFATINIB DIMALEATE", "DIMETHYL FUMARATE", "SODIUM CITRATE", "azd-3759"];
  expect(names.map(plainDrugName)).toEqual(["afatinib", "dimethyl fumarate", "sodium citrate", "AZD-3759"]);
});

test("finds drugs in papers, and not what only caused the disease or sounds like a drug", () => {
  const titles = [
    "Metformin eases bleomycin-induced lung fibrosis",
    "A peptide alone, or rapamycin, in lung fibrosis",
    "Imatinib in leukaemia",
    "A benzimidazole and a triptan in lung fibrosis",
  ];
  const papers = titles.map((title) => paper(title, title, ""));
  expect(drugsNamedIn(papers, ["lung fibrosis"])).toEqual(["metformin", "rapamycin"]);
});

test("never reads a failed field as an empty list", async () => {
  const server = await startStandIn([{ json: { data: { disease: null }, errors: [{ message: "Timed out" }] } }]);
  await expect(new OpenTargetsClient({ baseUrl: server.url }).drugsTriedIn("EFO_1")).rejects.toThrow(
    /reported an error/,
  );
  await server.close();
});

const METHODS = "METHODS: We randomly assigned 800 adults with migraine to alfatinib, bravomab or placebo.";
test.each([
  ["failed", "Alfatinib for migraine: a randomized trial", "Alfatinib was not effective for migraine."],
  ["inconclusive", "Alfatinib for migraine: a randomized trial", "Higher doses of alfatinib did not improve migraine."],
  [
    "no-results",
    "Bravomab versus alfatinib in migraine: a randomized trial",
    "Alfatinib was not effective for migraine.",
  ],
  ["no-results", "Bravomab for migraine: a randomized trial", "Added to alfatinib, it was not effective for migraine."],
])("gives %s for %j, which concludes %j", (outcome, title, conclusion) => {
  const leads = ["alfatinib", "bravomab"].map((name) => toLead({ name, sightings: [] }));
  const landscape = {
    disease: { names: ["migraine"] },
    basis: "literature",
    targets: [],
    leads,
    passedOver: [],
    searched: [],
  };
  const evidence = [paper("1", title, `${METHODS}\nCONCLUSIONS: ${conclusion}`)];
  expect(rankCandidates({ evidence }, landscape).find(({ drug }) => drug === "alfatinib")).toMatchObject({
    outcome,
    group: "tried",
  });
});
