import { describe, expect, test } from "vitest";
import { OutcomeReportSchema } from "../../src/domain/outcomes.js";
import { weighEvidence } from "../../src/judges/builtin/weigh.js";
import { readQuestion } from "../../src/planning/read-question.js";
import { layOutOutcomes } from "../../src/report/layout/outcomes.js";
import { References } from "../../src/report/layout/references.js";
import { renderBlocks } from "../../src/report/markdown.js";
import { reportOutcomes } from "../../src/report/outcomes/report-outcomes.js";
import { paper } from "../support/evidence.js";
import { cohort, trial } from "../support/sepsis-studies.js";

const HARMS = "What are the side effects of velostatin?";

function ask(text, evidence) {
  const question = { ...readQuestion(text), text };
  return OutcomeReportSchema.parse(reportOutcomes(weighEvidence(evidence, question), question));
}
const risks = (finding, details = {}, question = HARMS) =>
  Object.fromEntries(ask(question, [trial("a", 2000, finding, details)]).harms.map(({ harm, risk }) => [harm, risk]));

describe("a harm's risk", () => {
  test.each([
    "Rash was more common with velostatin than with placebo (12% vs 4%).",
    "Rash was less common with placebo than with velostatin (4% vs 12%).",
    "Rash occurred in 4% of the placebo group and 12% of the velostatin group.",
    "Rash was the most common adverse event (velostatin: 12%, placebo: 4%).",
    "Rash occurred in 4% and 12% of patients given placebo and velostatin, respectively.",
    "Rash was more frequent with velostatin (12% vs 4%).",
  ])("keeps each figure with its group: %s", (finding) => {
    expect(risks(finding).rash).toMatchObject({ treated: "12%", control: "4%", comparator: "placebo" });
  });

  test.each([
    "Compared with placebo, velostatin caused more rash (12% vs 4%).",
    "Rash was more common with velostatin than with placebo (4% vs 12%).",
    "Rash occurred in 12% with velostatin 10 mg, 20% with velostatin 20 mg and 4% with placebo.",
    "The most common adverse event was rash (12%).",
    "More patients withdrew because of rash with velostatin than with placebo (2% vs 1%).",
    "With velostatin the adverse event of rash was 40% higher.",
  ])("gives no figure that could be another's: %s", (finding) => {
    const { treated, control } = risks(finding).rash ?? {};
    expect([treated, control]).toEqual([undefined, undefined]);
  });

  test("takes no disease's abbreviation for a comparator", () => {
    const { rash } = risks(
      "Velostatin increased the adverse event of rash (OR 2.0; 95% CI 1.5 to 2.6) in ICU patients.",
    );
    expect(rash).toMatchObject({ comparator: "placebo", direction: "more" });
  });

  test("gives each harm its own ratio, as written", () => {
    const found = risks(
      "Velostatin increased pruritus (OR 5.50, 95% CI 3.10 to 9.80) and sedation (OR 1.20, 95% CI 0.90 to 1.60) compared with placebo.",
    );
    expect(found.itching).toMatchObject({ estimate: "OR 5.50 (3.10 to 9.80)", direction: "more" });
    expect(found.sleepiness).toMatchObject({ estimate: "OR 1.20 (0.90 to 1.60)", direction: "no-clear-difference" });
  });
});

describe("what counts as a harm", () => {
  test("a name that no list knows counts beside a known one", () => {
    const found = risks("The most common adverse events with velostatin were nausea, hiccups and metallic taste.");
    expect(Object.keys(found)).toEqual(["nausea", "hiccups", "metallic taste"]);
  });

  test.each([
    ["Mortality was lower with velostatin than with placebo (12% vs 20%).", {}],
    ["Headache recurred in 28% of patients taking velostatin and 26% taking placebo.", {}],
    ["Nausea occurred in 10% with velostatin and 30% with placebo.", { title: "Velostatin to prevent nausea" }],
    ["No adverse events such as rash were seen with velostatin.", {}],
    ["Six velostatin patients had an adverse event (none of them had edema).", {}],
    ["The most common adverse event with sumatriptan was dizziness.", {}],
    ["Adverse events with velostatin plus warfarin included bleeding.", {}],
  ])("not: %s", (finding, details) => {
    expect(risks(finding, details)).toEqual({});
  });

  test("synonyms share a row, shown from the study with a control", () => {
    const { harms } = ask(HARMS, [
      cohort("c", 9000, "The most common side effect of velostatin was drowsiness."),
      trial("a", 2000, "Somnolence was more common with velostatin than with placebo (12% vs 4%; P = 0.001)."),
    ]);
    expect(harms).toMatchObject([
      { harm: "sleepiness", source: { evidenceId: "a" }, alsoIn: ["c"], rating: { certainty: "moderate" } },
    ]);
  });

  test("a cohort counts, at low certainty, and a question on one harm gets that row alone", () => {
    const finding = "Velostatin users had more cough than non-users (HR 2.10, 95% CI 1.50 to 2.90).";
    const { harms } = ask("Does velostatin cause cough?", [
      cohort("c", 9000, `${finding} Rash occurred in 3% of patients taking velostatin.`),
    ]);
    expect(harms).toMatchObject([{ harm: "cough", risk: { direction: "more" }, rating: { certainty: "low" } }]);
  });

  test("a retracted paper gives no row", () => {
    const finding = "Rash was more common with velostatin than with placebo (12% vs 4%).";
    expect(ask(HARMS, [trial("a", 2000, finding, {}, { retracted: true })]).harms).toEqual([]);
  });
});

test("a registry's table gives rows, without the treated disease or deaths that were fewer", () => {
  const event = (kind, term, placebo, drug) => ({
    kind,
    term,
    groups: [
      { id: "0", title: "Placebo", affected: placebo, atRisk: 300 },
      { id: "1", title: "Velostatin", affected: drug, atRisk: 310 },
    ],
    line: `POSTED ADVERSE EVENTS: ${term ?? kind}: ${placebo} of 300 with Placebo; ${drug} of 310 with Velostatin.`,
  });
  const adverseEvents = [
    event("deaths", undefined, 40, 20),
    event("serious", "Sepsis", 6, 9),
    event("other", "Pruritus", 4, 30),
  ];
  const record = paper(
    "NCT00000001",
    "The VELO trial",
    ["A trial.", ...adverseEvents.map(({ line }) => line)].join("\n"),
    {
      citation: { nctId: "NCT00000001" },
      registration: {
        status: "COMPLETED",
        allocation: "RANDOMIZED",
        conditions: ["Sepsis"],
        interventions: ["Velostatin"],
        hasResults: true,
        results: { outcomes: [], adverseEvents },
      },
    },
  );
  expect(ask(HARMS, [record]).harms).toMatchObject([
    { harm: "itching", drug: "velostatin", risk: { treated: "30 of 310", control: "4 of 300", direction: "more" } },
  ]);
});

describe("the summary of findings", () => {
  const evidence = [
    trial(
      "a",
      4000,
      "Mortality was lower with velostatin than with placebo (RR 0.80, 95% CI 0.72 to 0.90). " +
        "Mechanical ventilation did not differ between velostatin and placebo (RR 0.85, 95% CI 0.50 to 1.45). " +
        "Stroke volume was higher with velostatin than with placebo (P = 0.01).",
    ),
  ];
  const rows = (question) =>
    ask(question, evidence).outcomes.map(({ outcome, found, rating }) => [outcome, found, rating?.certainty]);

  test.each([
    "Does velostatin reduce mortality or mechanical ventilation in sepsis?",
    "Is velostatin effective for sepsis?",
  ])("rates each outcome by itself: %s", (question) => {
    expect(rows(question)).toEqual([
      ["mortality", "lower", "moderate"],
      ["mechanical ventilation", "uncertain", "low"],
    ]);
  });

  test("takes no result from another treatment in the same study", () => {
    const finding = "Hydrochlorothiazide reduced mortality compared with placebo (RR 0.80, 95% CI 0.72 to 0.90).";
    const other = trial("b", 9000, `${finding} Stroke was lower with velostatin than with placebo (P = 0.001).`, {
      title: "Velostatin or hydrochlorothiazide in sepsis: a randomised trial",
    });
    expect(ask("Does velostatin reduce mortality or stroke in sepsis?", [other]).outcomes).toMatchObject([
      { outcome: "mortality", found: "insufficient" },
      { outcome: "stroke", found: "lower" },
    ]);
  });

  test("does not take a p value between subgroups for no difference", () => {
    const finding =
      "The reduction in mortality with velostatin was 21% in the older group and 26% in the younger group (p=0.55).";
    const found = ask("Does velostatin reduce mortality or stroke in sepsis?", [trial("b", 3000, finding)]).outcomes;
    expect(found).toEqual([]);
  });

  test("is left out where it would repeat the answer", () => {
    expect(rows("Does velostatin reduce mortality in sepsis?")).toEqual([]);
  });
});

test("the table cites each row, prints a shared quote once, and says that not reported is not absent", () => {
  const finding = "Adverse events with velostatin included rash and nausea.";
  const evidence = [trial("a", 2000, finding)];
  const blocks = layOutOutcomes(ask(HARMS, evidence), new References(evidence));
  const { rows } = blocks.find(({ type }) => type === "table");
  expect(rows.map((row) => [row[0][0], row[3][1]])).toEqual([
    ["Rash", { cite: 1, quotes: [{ text: finding }] }],
    ["Nausea", { cite: 1, quotes: [{ text: finding }] }],
  ]);
  expect(renderBlocks(blocks).split(finding)).toHaveLength(2);
  expect(JSON.stringify(blocks)).toContain("Not reported is not absent");
});
