import { describe, expect, test } from "vitest";
import { pickArms } from "../../../src/judges/builtin/posted-arms.js";
import { readRegistration } from "../../../src/judges/builtin/read-registration.js";
import { readQuestion } from "../../../src/planning/read-question.js";
import { readStudyWithResults } from "../../../src/sources/clinicaltrials-record.js";
import { sharedTest } from "../../support/needs.js";
import { measure, postedTrial, versus } from "../../support/posted-results.js";
import { readSharedText } from "../../support/shared-data.js";

const ask = (text, record) => readRegistration(record, { ...readQuestion(text), text });
const outcomeOf = (reading) => reading.stance ?? reading.excluded;

describe("arms", () => {
  const pick = (titles, comparator = []) => {
    const arms = pickArms(
      titles.map((title) => ({ title })),
      { intervention: ["colchicine"], comparator },
    );
    return arms && [arms.intervention.title, arms.comparator.title];
  };

  test.each([
    [["Colchicine 0.5 mg/day", "Placebo", "Total"]],
    [["Colchicine", "Colchicine Placebo", "Colchicine Overall"]],
    [["Colchicine", "No Colchicine"]],
    [["Colchicine + Aspirin", "Placebo + Aspirin", "Placebo"]],
    [["Aspirin Plus Colchicine", "Aspirin Alone"]],
    [["Colchicine and Usual Care", "Usual Care"]],
    [["Colchicine", "Placebo", "Placebo->Colchicine", "Placebo/Colchicine"]],
    [["Colchicine + Placebo for Prednisone", "Prednisone + Placebo for Colchicine", "Placebo"], ["prednisone"]],
  ])("are the first two of %j", (titles, comparator) => {
    expect(pick(titles.toReversed(), comparator)).toEqual(titles.slice(0, 2));
  });

  test.each([
    [["Colchicine"]],
    [["Arm A", "Arm B"]],
    [["Colchicine 0.5 mg", "Colchicine 1 mg", "Placebo"]],
    [["Colchicine + Aspirin", "Placebo"]],
    [["Colchicine", "Prednisone"]],
    [["Colchicine", "Active Control"]],
    [["Colchicine Then Placebo", "Placebo Then Colchicine"]],
    [["Part 2: Colchicine", "Part 1: Placebo"]],
    [["Colchicine", "Placebo"], ["prednisone"]],
  ])("are not found in %j", (titles, comparator) => {
    expect(pick(titles, comparator)).toBeUndefined();
  });

  test("that together outnumber those enrolled are the same people", () => {
    const groups = ["Colchicine", "Placebo"].map((title) => ({ title, size: 30 }));
    expect(pickArms(groups, { intervention: ["colchicine"], comparator: [] }, 32)).toBeUndefined();
  });
});

const HELPS = "Is colchicine effective for pericarditis?";
const RECURS = "Does colchicine reduce recurrence in patients with pericarditis?";
const DIES = "Does colchicine reduce mortality in patients with pericarditis?";
const HURTS = "Does colchicine reduce pain in patients with pericarditis?";
const PERCENT = { paramType: "NUMBER", unitOfMeasure: "percentage of participants" };
const SCORE = { paramType: "MEAN", unitOfMeasure: "score on a scale", dispersionType: "Standard Deviation" };
const DAYS = { paramType: "MEDIAN", unitOfMeasure: "days", analysis: { pValue: "0.001" } };
const scale = (description) => ({ ...SCORE, description });

test.each([
  ["yes", RECURS, "Number of Participants With Recurrence", versus(40, 80)],
  ["no", RECURS, "Number of Participants With Recurrence", versus(80, 40)],
  ["yes", RECURS, "Participants Free of Recurrence", versus(90, 80), PERCENT],
  ["yes", RECURS, "Time to Recurrence", versus(200, 90), DAYS],
  ["no", RECURS, "Time to Recurrence", versus(90, 200), DAYS],
  ["yes", HELPS, "Time to Recovery", versus(9, 20), DAYS],
  ["yes", HELPS, "Participants With Disease Remission", versus(60, 40), PERCENT],
  ["no", HELPS, "Treatment Failure", versus(60, 40), PERCENT],
  ["yes", HURTS, "Change in Pain Score", versus(-3, -1, 2), scale("Higher scores mean worse pain.")],
  ["yes", HURTS, "Change in Pain Score", versus(3, 1, 2), scale("Higher scores mean less pain.")],
  ["no", HURTS, "Pain Score", versus(3, 1, 2), scale("Lower scores are better.")],
  ["yes", HURTS, "Participants Pain-free at Day 7", versus(60, 40), PERCENT],
  ["lower", "Is mortality higher, lower, or the same when comparing colchicine to placebo?", "Death", versus(40, 80)],
  ["other-outcome", HURTS, "Change in Pain Score", versus(-3, -1, 2), SCORE],
  ["other-outcome", HURTS, "Reduction in Pain Score", versus(3, 1, 2), scale("Higher scores mean worse pain.")],
  ["other-outcome", HURTS, "Participants With 50% Reduction in Pain", versus(60, 40), PERCENT],
  ["other-outcome", HELPS, "Participants With Loss of Response", versus(60, 40), PERCENT],
  ["other-outcome", HELPS, "Overall Survival", versus(40, 80)],
  ["other-outcome", HELPS, "Participants With Adverse Events", versus(40, 80)],
  ["other-outcome", DIES, "Death or Hospitalization", versus(40, 80)],
  ["other-outcome", DIES, "Overall Survival: Percentage With an Event", versus(20, 40), PERCENT],
  ["yes", DIES, "Overall Survival at 1 Year", versus(80, 60), PERCENT],
  ["other-outcome", DIES, "Cardiovascular Death", versus(40, 80)],
  ["other-outcome", DIES, "Number of Participants With Recurrence", versus(40, 80)],
  ["other-outcome", RECURS, "Recurrence", versus(40, 80), { paramType: "NUMBER", unitOfMeasure: "events" }],
  ["other-outcome", RECURS, "Time to Recurrence", versus(200, 90), { ...DAYS, analysis: undefined }],
  ["other-comparator", RECURS, "Recurrence", [["Colchicine", 4, 400]]],
  ["no-results", RECURS, "Recurrence", versus(40, 80), { type: "POST_HOC" }],
])("%s: %s, from %s", (expected, question, title, groups, fields) => {
  expect(outcomeOf(ask(question, postedTrial(measure(title, groups, fields))))).toBe(expected);
});

test("a ratio runs from the intervention to the comparator, whichever way the sponsor's does", () => {
  const analysis = {
    paramType: "Odds Ratio",
    paramValue: "2.25",
    ciPctValue: "95",
    ciLowerLimit: "1.5",
    ciUpperLimit: "3.4",
  };
  const { stance, ratio, estimate } = ask(RECURS, postedTrial(measure("Recurrence", versus(40, 80), { analysis })));
  expect([stance, estimate]).toEqual(["yes", undefined]);
  expect([ratio.value, ratio.low, ratio.high].map((figure) => figure.toFixed(2))).toEqual(["0.50", "0.35", "0.71"]);
});

test("a small p for non-inferiority is no difference", () => {
  const analysis = { pValue: "<0.001", nonInferiorityType: "NON_INFERIORITY" };
  expect(ask(RECURS, postedTrial(measure("Recurrence", versus(78, 80), { analysis }))).isNull).toBe(true);
});

test("a secondary outcome does not rescue a primary one, and primaries that disagree are inconclusive", () => {
  const [failed, met] = [measure("Recurrence", versus(78, 80)), measure("Remission", versus(300, 200))];
  expect(ask(HELPS, postedTrial(failed, { ...met, type: "SECONDARY" })).isNull).toBe(true);
  expect(ask(HELPS, postedTrial(met, failed)).stance).toBe("uncertain");
});

sharedTest.for([
  ["search-full-page-NCT04280705-results-token", "Is remdesivir effective for COVID-19?", "yes"],
  ["search-full-page-NCT04280705-results-token", "Does remdesivir shorten time to recovery in COVID-19?", "yes"],
  ["search-full-page-NCT04280705-results-token", "Does remdesivir reduce mortality in COVID-19?", "uncertain"],
  ["study-NCT02552212-results-references", "Is certolizumab pegol effective for axial spondyloarthritis?", "yes"],
  ["study-NCT01283971-terminated-results", "Is tocilizumab effective for rheumatoid arthritis?", "other-comparator"],
  ["study-NCT01783015-terminated-results", "Is etanercept effective for rheumatoid arthritis?", "no-results"],
  [
    "study-NCT03381729-terminated-results",
    "Is onasemnogene effective for spinal muscular atrophy?",
    "other-comparator",
  ],
  ["study-NCT02210780-results", "Is dupilumab effective for atopic dermatitis?", "other-outcome"],
])("%s: %s", ([name, question, expected]) => {
  const reply = JSON.parse(readSharedText(`recordings/clinicaltrials/${name}.json`));
  expect(outcomeOf(ask(question, readStudyWithResults(reply.studies?.[0] ?? reply)))).toBe(expected);
});
