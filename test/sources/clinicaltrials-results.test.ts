import { expect, test } from "vitest";
import { PostedResultsSchema } from "../../src/domain/posted-results.js";
import { describePostedResults, readPostedResults } from "../../src/sources/clinicaltrials-results.js";
import { sharedTest } from "../support/needs.js";
import { measure, postedStudy, versus } from "../support/posted-results.js";
import { readSharedText } from "../support/shared-data.js";

const read = (...measures) => readPostedResults(postedStudy(measures));

test("an outcome is one line, with the registry's own digits", () => {
  const analysis = { paramType: "Risk Ratio", paramValue: "0.50", ciPctValue: "95", pValue: "<0.001" };
  const limits = { ciLowerLimit: "0.35", ciUpperLimit: "0.71" };
  const results = read(measure("Recurrence \\<1 Year", versus(40, 80), { analysis: { ...analysis, ...limits } }));
  expect(describePostedResults(results)).toBe(
    "POSTED PRIMARY OUTCOME: Recurrence <1 Year (Participants): 80 of 400 with Placebo; 40 of 400 with Colchicine. Analysis: Risk Ratio 0.50 (95% CI 0.35 to 0.71), p < 0.001.",
  );
});

test("groups with nobody in them or no value give no figures", () => {
  const groups = [
    ["Placebo", 0, 0],
    ["Colchicine", "NA", 12],
  ];
  expect(read(measure("Recurrence", groups))).toBeUndefined();
  for (const study of [null, {}, { resultsSection: { outcomeMeasuresModule: 3 } }]) {
    expect(readPostedResults(study)).toBeUndefined();
  }
});

test("a row's own denominators override the outcome's, and eyes are not people", () => {
  const outcome = measure("Recurrence", versus(4, 8));
  outcome.classes[0].denoms = [{ units: "Participants", counts: [{ groupId: "OG000", value: "20" }] }];
  expect(read(outcome).outcomes[0].rows[0].groups[0].size).toBe(20);
  outcome.denoms.push({ units: "Eyes", counts: [] });
  expect(read(outcome).outcomes[0].rows[0].groups[0].size).toBeUndefined();
});

test("a huge posting is cut, and keeps its primary outcome", () => {
  const many = Array.from({ length: 500 }, (_, at) => measure(`Measure ${at}`, versus(1, 2), { type: "SECONDARY" }));
  const results = read(...many, measure("Recurrence", versus(40, 80)));
  expect(describePostedResults(results).length).toBeLessThanOrEqual(16_000);
  expect(results.outcomes.at(-1).title).toBe("Recurrence");
  expect(results.outcomes.length + results.outcomesLeftOut).toBe(501);
});

test("a total that was not posted is not a zero", () => {
  const eventGroups = [{ id: "EG000", title: "Colchicine", seriousNumAffected: 3, seriousNumAtRisk: 40 }];
  const otherEvents = [{ term: "Diarrhoea", stats: [{ groupId: "EG000", numAffected: 9, numAtRisk: 40 }] }];
  expect(describePostedResults(readPostedResults(postedStudy([], { eventGroups, otherEvents }))).split("\n")).toEqual([
    "POSTED ADVERSE EVENTS: Serious adverse events: 3 of 40 with Colchicine.",
    "POSTED ADVERSE EVENTS: Diarrhoea (non-serious): 9 of 40 with Colchicine.",
  ]);
});

sharedTest("recorded postings survive storage, and one with zero denominators has only harms", () => {
  const recorded = (name) => JSON.parse(readSharedText(`recordings/clinicaltrials/${name}.json`));
  const postings = recorded("search-full-zolgensma-18-studies").studies.flatMap(
    (study) => readPostedResults(study) ?? [],
  );
  expect(postings).toHaveLength(8);
  for (const results of postings)
    expect(PostedResultsSchema.parse(JSON.parse(JSON.stringify(results)))).toStrictEqual(results);
  const stopped = readPostedResults(recorded("study-NCT01783015-terminated-results"));
  expect(stopped.outcomes).toEqual([]);
  expect(stopped.adverseEvents).not.toEqual([]);
});
