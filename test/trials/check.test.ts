import { expect, test } from "vitest";
import { createWorkspace, QUESTION } from "../support/cli.js";
import { nct, study, trialReport } from "../support/registered-trials.js";

const thisYear = new Date().getFullYear();
const resultsSection = {
  adverseEventsModule: {
    eventGroups: [
      { id: "EG000", title: "Sumatriptan", seriousNumAffected: 3, seriousNumAtRisk: 150 },
      { id: "EG001", title: "Placebo", seriousNumAffected: 2, seriousNumAtRisk: 150 },
    ],
  },
};

const trials = [
  study(1),
  study(2, { references: { 102: "RESULT" } }),
  study(3, { acronym: "CALM" }),
  study(4, { investigator: "Ada Tester, MD", enrolled: [412, "ACTUAL"] }),
  study(5, { hasResults: true, resultsSection }),
  study(6, { references: { 106: "DERIVED" }, enrolled: [1200, "ACTUAL"] }),
  study(7, { status: "TERMINATED", whyStopped: "Slow enrolment", enrolled: [34, "ACTUAL"] }),
  study(8, { status: "UNKNOWN", ended: ["2016-01", "ESTIMATED"], enrolled: [500, "ESTIMATED"] }),
  study(9, { status: "WITHDRAWN", whyStopped: "No funding", enrolled: [0, "ACTUAL"] }),
  study(10, { status: "RECRUITING", ended: [`${thisYear + 1}-01`, "ESTIMATED"], enrolled: [900, "ESTIMATED"] }),
  study(11, { studyType: "OBSERVATIONAL" }),
];
const papers = [
  trialReport(101, { trialIds: [nct(1)] }),
  trialReport(102),
  trialReport(103, { title: "Sumatriptan for acute migraine (CALM): a randomized trial" }),
  trialReport(104, { patients: 412, authors: ["Tester A"] }),
  trialReport(106, { title: "Sumatriptan for migraine: a study protocol", trialIds: [nct(6)], year: 2013 }),
];

async function research(served, options: string[] = [], failing: string[] = []) {
  const { run, services } = await createWorkspace(served);
  for (const service of failing) services.fail(service, 400);
  const done = (await run(["research", QUESTION, "--json", ...options])).json();
  const states = Object.fromEntries(done.report.trials.map(({ nctId, results }) => [Number(nctId.slice(4)), results]));
  return { ...done, states, services, markdown: (await run(["runs", "show", done.id])).stdout };
}

test("each trial gets its state, and the report counts those with no results found", async () => {
  const { report, states, markdown, evidence, services, usage } = await research({ papers, trials });
  expect(states).toEqual({
    ...{ 1: "published", 2: "published", 3: "published", 4: "published", 5: "posted" },
    ...{ 6: "none-found", 7: "none-found", 8: "none-found", 9: "not-due", 10: "not-due" },
  });
  expect(report.trialSummary).toMatchObject({ listing: "complete", overdue: { trials: 3, patients: 1234 } });
  expect(markdown.split("\n## ")[0]).toMatch(/3 of 10 registered trials checked.*1,234 patients, not counting 1 trial/);
  expect(markdown).toMatch(/No results found \(3\).*Slow enrolment.*Stopped early.*No funding.*Still running/s);
  expect(markdown).toContain("matched by investigator");
  expect(markdown).not.toMatch(/unpublished/i);
  expect(evidence.find(({ id }) => id === `nct:${nct(5)}`).registration.results.adverseEvents).toHaveLength(1);
  expect(report.studies).toContainEqual(expect.objectContaining({ evidenceIds: ["pmid:104", `nct:${nct(4)}`] }));
  expect(usage.requests).toBe(services.requests.length);
  expect(usage.requests).toBeLessThanOrEqual(30);
});

test.each([
  ["PubMed fails", [], ["pubmed"]],
  ["no source of papers is chosen", ["--sources", "clinicaltrials"], []],
])("when %s, no trial is said to have no results", async (_, options, failing) => {
  const { states, report } = await research({ papers, trials }, options, failing);
  expect(states).toMatchObject({ 5: "posted", 6: "not-checked", 7: "not-checked", 8: "not-checked" });
  expect(report.trialSummary.overdue).toEqual({ trials: 0, patients: 0 });
});

test("a registry that fails is not a registry with no trials", async () => {
  const { markdown } = await research({ papers, trials }, [], ["clinicaltrials"]);
  expect(markdown).toContain("missing results were not checked");
});

test("an excluded paper still shows that its trial reported, and a retracted one does not", async () => {
  const served = {
    trials: [study(1), study(2)],
    papers: [trialReport(101, { trialIds: [nct(1)] }), trialReport(102, { trialIds: [nct(2)], retracted: true })],
  };
  const { states, evidence, markdown } = await research(served, ["--exclude", "101"]);
  expect(states).toEqual({ 1: "published", 2: "none-found" });
  expect(evidence.map(({ id }) => id)).not.toContain("pmid:101");
  expect(markdown).toContain("its paper was retracted");
});

test("an excluded registration is left out with its posted results, and the report says so", async () => {
  const served = { papers, trials: [study(1), study(5, { hasResults: true, resultsSection })] };
  const { states, evidence, markdown } = await research(served, ["--exclude", `102,nct:${nct(5)}`]);
  expect(states).toEqual({ 1: "published" });
  expect(evidence.map(({ citation }) => citation.nctId)).not.toContain(nct(5));
  expect(markdown).toContain(`Excluded by you: PMID 102, ${nct(5)}`);
});

test("past the limit the check is partial, and its look-ups are batched", async () => {
  const many = Array.from({ length: 210 }, (_, at) => study(at + 1));
  const { report, markdown, usage } = await research({ papers, trials: many });
  expect(report.trialSummary).toMatchObject({ listing: "partial", checked: 200, overdue: { trials: 199 } });
  expect(markdown).toContain("This check is partial");
  expect(usage.requests).toBeLessThan(45);
});
