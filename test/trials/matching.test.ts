import { expect, test } from "vitest";
import { readQuestion } from "../../src/planning/read-question.js";
import { readStudy } from "../../src/sources/clinicaltrials-record.js";
import { isDue } from "../../src/trials/due.js";
import { matchReports } from "../../src/trials/own-report.js";
import { testsSubject } from "../../src/trials/relevance.js";
import { subjectOf } from "../../src/trials/subject.js";
import { QUESTION } from "../support/cli.js";
import { paper } from "../support/evidence.js";
import { sharedTest } from "../support/needs.js";
import { nct, study, trialReport } from "../support/registered-trials.js";
import { readSharedText } from "../support/shared-data.js";

const about = (question = QUESTION) => subjectOf(readQuestion(question));
const [NEW, ACTIVE, DUMMY] = ["EXPERIMENTAL", "ACTIVE_COMPARATOR", "PLACEBO_COMPARATOR"];
const arms = (...lines: string[]) => lines.map((line) => line.split("/"));

test.each([
  ["against placebo", {}, true],
  ["at two doses", { arms: arms(`${NEW}/Sumatriptan 50 mg`, `${NEW}/Sumatriptan 100 mg`) }, true],
  ["under a code name", { title: "GR43175 (Sumatriptan) in Migraine", arms: arms(`${NEW}/GR43175`) }, true],
  ["as a third arm", { arms: arms(`${NEW}/Ubrogepant`, `${ACTIVE}/Sumatriptan`, `${DUMMY}/Placebo`) }, true],
  ["as another drug's yardstick", { arms: arms(`${NEW}/Ubrogepant`, `${ACTIVE}/Sumatriptan`) }, false],
  ["given to every arm", { arms: arms(`${NEW}/Naproxen/Sumatriptan`, `${DUMMY}/Placebo/Sumatriptan`) }, false],
  ["as rescue", { title: "Ubrogepant in Migraine", arms: arms(`${NEW}/Ubrogepant/Rescue sumatriptan`) }, false],
  ["that had failed", { title: "Ubrogepant in Migraine After Sumatriptan", arms: arms(`${NEW}/Ubrogepant`) }, false],
  ["in another disease", { title: "Sumatriptan in Cluster Headache", conditions: ["Cluster Headache"] }, false],
  ["in volunteers", { title: "Sumatriptan Levels in Healthy Volunteers" }, false],
  ["only observed", { studyType: "OBSERVATIONAL" }, false],
])("a trial with the drug %s", (_, changes, tests) => {
  expect(testsSubject(readStudy(study(1, changes)), about())).toBe(tests);
});

sharedTest.each([
  ["Does remdesivir reduce mortality in adults hospitalised with COVID-19?", true],
  ["Is remdesivir effective for Ebola?", false],
  ["Is dexamethasone effective for COVID-19?", false],
])("the recorded ACTT-1 registration and %s", (question, tests) => {
  const page = readSharedText("recordings/clinicaltrials/search-full-page-NCT04280705-results-token.json");
  expect(testsSubject(readStudy(JSON.parse(page).studies[0]), about(question))).toBe(tests);
});

/** How one paper is linked to each of the studies. */
function links(studies, changes) {
  const { pmid, title, abstract, year, authors, publication_types, trialIds = [] } = trialReport(7, changes);
  const citation = { pmid, authors, date: `${year}` };
  const record = paper("p", title, abstract, { citation, trialIds, publicationTypes: publication_types });
  return [...matchReports(studies.map(readStudy), [record], about()).values()].map(([match]) => match?.matchedBy);
}

const numbered = { ending: `(ClinicalTrials.gov number, ${nct(1)}.)` };
const review = { title: "Triptans for migraine: a systematic review", publication_types: ["Systematic Review"] };
const protocol = { title: "Sumatriptan for migraine: study protocol for a randomized trial" };
const led = { investigator: "Prof. Ada van Tester, MD" };

test.each([
  ["with the number in its abstract", {}, numbered, "number"],
  ["indexed under the number", {}, { trialIds: [nct(1)] }, "number"],
  ["that is a review", { references: { 7: "RESULT" } }, { ...numbered, ...review }, undefined],
  ["that is a protocol", { references: { 7: "DERIVED" } }, { ...numbered, ...protocol }, undefined],
  ["that only plans", {}, { abstract: `METHODS: Adults are randomized.\nDISCUSSION: ${nct(1)} will tell.` }, undefined],
  ["that awaits the trial", {}, { patients: 40, ending: `A larger trial (${nct(1)}) is under way.` }, undefined],
  ["listed as a result", { references: { 7: "RESULT" } }, {}, "reference"],
  ["listed as a result, but older", { references: { 7: "RESULT" } }, { year: 2013 }, undefined],
  ["listed as a result, but far larger", { references: { 7: "RESULT" } }, { patients: 1200 }, undefined],
  ["listed, but of another trial", { references: { 7: "RESULT" } }, { trialIds: [nct(2)] }, undefined],
  ["listed as background", { references: { 7: "BACKGROUND" } }, { patients: 220 }, undefined],
  ["with the acronym", { acronym: "CALM" }, { title: "Sumatriptan for migraine (CALM): a trial" }, "acronym"],
  ["with a sequel's acronym", { acronym: "CALM" }, { title: "Sumatriptan for migraine (CALM-2): a trial" }, undefined],
  ["with the acronym as a word", { acronym: "CALM" }, { title: "Sumatriptan to calm migraine" }, undefined],
  ["by the investigator", led, { authors: ["van Tester AB"] }, "investigator"],
  ["by the investigator, of another size", led, { authors: ["van Tester AB"], patients: 80 }, undefined],
  ["by a namesake", led, { authors: ["Tester Z"] }, undefined],
  ["that is merely alike", {}, {}, undefined],
])("a paper %s", (_, registered, changes, matchedBy) => {
  expect(links([study(1, registered)], changes)).toEqual([matchedBy]);
});

test("one paper by an investigator reports only one of two like trials", () => {
  const twins = [study(1, { ...led, enrolled: [310, "ACTUAL"] }), study(2, led)];
  expect(links(twins, { authors: ["Tester A"] })).toEqual([undefined, "investigator"]);
});

test.each([
  ["COMPLETED", "2019-06-14", "ACTUAL", true],
  ["COMPLETED", "2019-06-15", "ACTUAL", false],
  ["COMPLETED", "2019-06", "ACTUAL", false],
  ["COMPLETED", "2018", "ACTUAL", true],
  ["ACTIVE_NOT_RECRUITING", "2018-01", "ACTUAL", true],
  ["RECRUITING", "2018-01", "ESTIMATED", false],
  ["UNKNOWN", "2018-01", "ESTIMATED", true],
  ["WITHDRAWN", "2018-01", "ACTUAL", false],
])("on 15 June 2020, a trial that is %s with primary completion %s (%s)", (status, date, type, due) => {
  expect(isDue(readStudy(study(1, { status, ended: [date, type] })).registration, "2020-06-15T10:00:00Z")).toBe(due);
});
