import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { extractFigures } from "../../src/analysis/extract-figures.js";
import { proposeFigures } from "../../src/analysis/propose-figures.js";
import { FiguresSchema } from "../../src/domain/figures.js";
import { readQuestion } from "../../src/planning/read-question.js";
import { paper } from "../support/evidence.js";
import { httpReply, startModelServer } from "../support/model-server.js";

const ask = (text) => ({ ...readQuestion(text), text });
const question = ask("Does colchicine reduce mortality in pericarditis?");
const METHODS = "Adults with pericarditis were randomly assigned to colchicine (n = 50) or placebo (n = 48).";
const trial = (results, extra = {}) =>
  paper("a", "Colchicine for pericarditis: a randomised trial", `METHODS: ${METHODS}\nRESULTS: ${results}`, extra);
const counts = { eventsT: 5, nT: 50, eventsC: 9, nC: 48 };

test("every summary of the sample gives counts and the ratio that follows from them", () => {
  const rows = readFileSync(new URL("../../sample/library.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  for (const { title, abstract } of rows.map((row) => JSON.parse(row))) {
    const drug = /trial of (\w+)/.exec(title)[1];
    const { counts, ratio } = FiguresSchema.parse(
      extractFigures(paper("a", title, abstract), ask(`Does ${drug} reduce mortality in COVID-19?`)),
    );
    expect(counts.eventsT / counts.nT / (counts.eventsC / counts.nC)).toBeCloseTo(ratio.value, 2);
  }
});

test("a ratio is taken only where it runs from the intervention to the comparator", () => {
  const ratioOf = (results) => extractFigures(trial(results), question)?.ratio;
  expect(ratioOf("Colchicine reduced mortality compared with placebo (HR 0.60, 95% CI 0.40 to 0.90).")).toEqual({
    measure: "HR",
    value: 0.6,
    low: 0.4,
    high: 0.9,
  });
  expect(
    ratioOf("Mortality was higher with placebo than with colchicine (HR 1.67, 95% CI 1.11 to 2.50)."),
  ).toBeUndefined();
  expect(ratioOf("Colchicine reduced mortality compared with placebo (HR 0.60, 90% CI 0.40 to 0.90).")).toBeUndefined();
  expect(
    ratioOf("Death occurred in 5/50 given colchicine and 9/48 given placebo (RR 1.88, 95% CI 0.68 to 5.19)."),
  ).toBeUndefined();
});

test("a table of the full text is read with its place, and the discussion is not", () => {
  const passages = [
    {
      location: "Table 2",
      part: "table",
      text: "Table 2. Outcomes\nOutcome | Colchicine (n = 50) | Placebo (n = 48)\nDeath at 28 days | 5 (10) | 9 (19)",
    },
    {
      location: "Discussion",
      part: "discussion",
      text: "Death occurred in 1/70 given colchicine and 9/70 given placebo.",
    },
  ];
  const figures = extractFigures(trial("Pain eased.", { passages }), question);
  expect(figures).toMatchObject({ counts, origin: "table", comparator: "Placebo", timePoint: { days: 28 } });
  expect(figures.quotes[0]).toEqual({ text: "Death at 28 days | 5 (10) | 9 (19)", location: "Table 2" });
});

test("posted results give the outcome's own row or, without one, the table of deaths", () => {
  const groups = [
    { id: "1", title: "Placebo", size: 48, value: 9, atRisk: 47, affected: 8 },
    { id: "2", title: "Colchicine", size: 50, value: 5, atRisk: 49, affected: 4 },
  ];
  const posted = (title) => {
    const outcomes = [
      {
        type: "PRIMARY",
        title,
        timeFrame: "28 days",
        unit: "Participants",
        kind: "COUNT_OF_PARTICIPANTS",
        rows: [{ groups, line: "row" }],
        analyses: [],
      },
    ];
    const results = { outcomes, adverseEvents: [{ kind: "deaths", groups, line: "deaths" }] };
    return extractFigures(
      trial("", {
        registration: { status: "COMPLETED", conditions: [], interventions: [], hasResults: true, results },
      }),
      question,
    );
  };
  expect(posted("All-cause mortality")).toMatchObject({ counts, origin: "registry", timePoint: { days: 28 } });
  expect(posted("Death or stroke").counts).toEqual({ eventsT: 4, nT: 49, eventsC: 8, nC: 47 });
});

const TREATED = "In the colchicine group, 5 patients (10%) died.";
const CONTROL = "In the placebo group, 9 patients (19%) died.";
const STROKE = "Stroke occurred in 2/50 given colchicine and 3/48 given placebo.";
const scattered = trial(`${TREATED} ${CONTROL} ${STROKE}`);

async function propose(changes) {
  const studies = [{ evidenceId: "a", counts, ratio: null, quotes: [TREATED, CONTROL, METHODS], ...changes }];
  const { models } = await startModelServer({ figures: { studies } });
  return proposeFigures(scattered, question, models());
}

test("a model joins sentences that the rules leave apart", async () => {
  expect(extractFigures(scattered, question)).toBeUndefined();
  const { figures } = await propose({});
  expect(figures).toMatchObject([{ counts, origin: "model", derived: false, comparator: "placebo" }]);
  expect(figures[0].quotes.map(({ text }) => text)).toEqual([TREATED, CONTROL, METHODS]);
});

test.each([
  ["swaps the arms", { counts: { eventsT: 9, nT: 48, eventsC: 5, nC: 50 } }],
  ["changes a count", { counts: { ...counts, eventsT: 4 } }],
  ["changes a size", { counts: { ...counts, nT: 51 } }],
  ["invents a quote", { quotes: ["Death occurred in 5/50 given colchicine and 9/48 given placebo."] }],
  ["quotes another outcome", { counts: { eventsT: 2, nT: 50, eventsC: 3, nC: 48 }, quotes: [STROKE] }],
  ["invents a ratio", { counts: null, ratio: { measure: "RR", value: 0.53, low: 0.19, high: 1.48 } }],
])("a model that %s is rejected", async (_, changes) => {
  expect(await propose(changes)).toMatchObject({ figures: [], rejected: [{ evidenceId: "a" }] });
});

test("a model that fails is named, and gives no figures", async () => {
  const { models } = await startModelServer({ figures: httpReply(400) });
  expect(await proposeFigures([scattered], question, models())).toMatchObject({
    figures: [],
    fallbacks: [{ from: "test-model" }],
  });
});
