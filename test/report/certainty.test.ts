import { expect, test } from "vitest";
import { ratingsIn } from "../../src/appraisal/review-ratings.js";
import { cohort, HELPS, QUESTION, review, trial, withRatio } from "../support/sepsis-studies.js";
import { research, under } from "./setup.js";

const ask = (evidence, question = QUESTION) => research(evidence, { question });
const lowered = ({ rating }) => rating.concerns.filter(({ levels }) => levels > 0).map(({ domain }) => domain);

test("a large trial stops at moderate, since an abstract does not show its risk of bias", async () => {
  const { report, markdown } = await ask([trial("a", 4000, withRatio(0.8, 0.72, 0.9))]);
  expect(report).toMatchObject({ answer: "yes", certainty: "moderate" });
  expect(lowered(report)).toEqual([]);
  expect(markdown).toMatch(/Certainty: moderate.*could not be assessed.*not a formal assessment/);
});

test.each([
  ["imprecision", "low", [trial("a", 220, HELPS)]],
  ["imprecision", "very-low", [trial("a", 60, HELPS)]],
  ["indirectness", "low", [trial("a", 3000, HELPS, { who: "children" })]],
  ["inconsistency", "low", [trial("a", 2000, HELPS), trial("b", 2100, "Velostatin increased mortality.")]],
  ["risk-of-bias", "moderate", [review("r", 9000, `${HELPS} Most trials were at high risk of bias.`, { year: 2020 })]],
  ["missing-results", "low", [review("r", 9000, `${HELPS} There was evidence of publication bias.`, { year: 2020 })]],
])("%s lowers it to %s, and the report says why", async (domain, certainty, evidence) => {
  const { report, markdown } = await ask(evidence);
  expect(report.certainty).toBe(certainty);
  expect(lowered(report)).toEqual([domain]);
  for (const { reason } of report.rating.concerns) expect(markdown).toContain(reason);
});

test("no blinding matters for pain, and not for death", async () => {
  const open = trial("a", 3000, "Velostatin reduced mortality. Velostatin reduced pain.", { how: "open-label" });
  expect(lowered((await ask([open])).report)).toEqual([]);
  expect(lowered((await ask([open], "Does velostatin reduce pain in sepsis?")).report)).toEqual(["risk-of-bias"]);
});

test.each([
  ["a cohort", cohort("c", 50000, HELPS)],
  ["a review of cohorts", review("r", 50000, HELPS, { year: 2020, how: "cohort studies" })],
])("%s starts at low", async (_, study) => {
  expect((await ask([study])).report).toMatchObject({ answer: "yes", certainty: "low", rating: { start: "low" } });
});

test.each(["high", "moderate", "low", "very low"])(
  "a review's own rating, %s, is quoted and not passed",
  async (level) => {
    const finding = `Velostatin reduced mortality (RR 0.8, 95% CI 0.7 to 0.9; ${level}-certainty evidence).`;
    const { report, markdown } = await ask([review("r", 9000, finding, { year: 2020 })]);
    expect(report.certainty).toBe(level.replace(" ", "-"));
    expect(markdown).toContain(`own rating: “${finding}” [1]`);
  },
);

test("the rating of another outcome is not taken", async () => {
  const finding = `${HELPS} Velostatin shortened hospital stay (high-certainty evidence).`;
  expect((await ask([review("r", 9000, finding, { year: 2020 })])).report.certainty).toBe("moderate");
});

test.each([
  ["The certainty of the evidence was very low.", ["very-low"]],
  ["There was low- to moderate-quality evidence.", ["low", "moderate"]],
  ["Quality of life was low, and low doses gave high quality images.", []],
])("ratings in %j", (sentence, levels) => expect(ratingsIn(sentence)).toEqual(levels));

test("where there is no answer there is no certainty", async () => {
  const { report, markdown } = await ask([]);
  expect(report.certainty).toBeNull();
  expect(markdown).not.toContain("Certainty");
});

test("the newest review leads, older trials are not counted twice, and a review that disagrees is named", async () => {
  const { report, markdown } = await ask([
    review("old", 3000, "Velostatin increased mortality.", { year: 2005, author: "Ames" }),
    review("new", 9000, HELPS, { year: 2020, author: "Bell" }),
    trial("early", 900, HELPS, { year: 2010 }),
    trial("late", 700, HELPS, { year: 2023 }),
  ]);
  const counted = report.studies.filter((study) => study.counted).map(({ evidenceIds }) => evidenceIds[0]);
  expect(counted).toEqual(["new", "late"]);
  expect(report.summary).toContain("Another review disagrees: Ames 2005.");
  expect(under(markdown, "Against")).toContain("Velostatin increased mortality.");
  expect(under(markdown, "Studies")).toContain("probably inside the review");
});
