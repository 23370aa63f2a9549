import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { inputsCsv } from "../../src/analysis/pool/inputs-csv.js";
import { MockJudgeHandler, SearchError } from "../../src/index.js";
import { paper } from "../support/evidence.js";
import { research, under } from "./setup.js";

const question = "Does colchicine reduce mortality in sepsis?";
const ask = (evidence, options = {}) => research(evidence, { question, ...options });

/** A made-up trial. */
function trial(
  name,
  [eventsT, nT, eventsC, nC],
  { design = "randomized controlled trial", day = 28, result, citation, ...extra } = {},
) {
  const counts = `By day ${day}, death occurred in ${eventsT} of ${nT} patients in the colchicine group and in ${eventsC} of ${nC} patients in the placebo group.`;
  return paper(
    name,
    `Colchicine versus placebo for sepsis in ${name}: a ${design}`,
    `METHODS: In this ${design}, ${nT + nC} patients with sepsis received colchicine or placebo.\nRESULTS: ${result ?? counts}`,
    { ...extra, citation: { authors: [`${name} A`], date: "2020", ...citation } },
  );
}

// None is significant alone.
const THREE = [trial("Peru", [60, 500, 80, 500]), trial("Mali", [45, 400, 61, 400]), trial("Laos", [33, 300, 45, 300])];
const labels = ({ inputs }) => inputs.map(({ row }) => row.label);
const hazard = (value, low, high) => ({
  result: `Mortality was lower with colchicine than with placebo (hazard ratio ${value}, 95% CI ${low} to ${high}).`,
});

test("trials that each fall short together give the answer, the assessment and the absolute effect", async () => {
  const { run, report, markdown } = await ask(THREE);

  expect(report.analyses).toMatchObject([{ measure: "RR", model: "reml", k: 3, role: "answer" }]);
  expect(report.analyses[0].estimate).toBeCloseTo(0.742, 2);
  expect([report.answer, run.assessment.answer]).toEqual(["yes", "yes"]);
  expect(report.summary).toContain("3 randomised trials of 2,400 participants: pooled risk ratio 0.74");
  expect(under(markdown, "Pooled result")).toMatch(
    /155 in 1,000.*40 fewer per 1,000.*all 3 eligible.*```text.*Peru 2020/s,
  );
  expect(under(markdown, "Figures pooled")).toContain("death occurred in 60 of 500 patients");
});

test("an interval that still holds an important benefit is uncertain, and one that does not is a no", async () => {
  const wide = await ask([trial("Peru", [45, 500, 50, 500]), trial("Mali", [38, 400, 40, 400])]);
  const narrow = await ask([trial("Peru", [500, 5000, 498, 5000]), trial("Mali", [401, 4000, 400, 4000])]);

  expect([wide.report.answer, wide.run.assessment.answer, narrow.report.answer]).toEqual([
    "uncertain",
    "uncertain",
    "no",
  ]);
  expect(wide.report.rating.concerns.map(({ domain }) => domain)).toContain("imprecision");
});

test("asked about survival, fewer deaths are a yes", async () => {
  const { report } = await ask(THREE, { question: "Does colchicine improve survival in sepsis?" });
  expect(report.analyses[0].estimate).toBeCloseTo(0.742, 2);
  expect(report.answer).toBe("yes");
});

test.each(["overall survival", "progression-free survival"])("a lower hazard is better %s", async (outcome) => {
  const result = `Colchicine improved ${outcome} compared with placebo (hazard ratio 0.70, 95% CI 0.55 to 0.89).`;
  const trials = [trial("Peru", [0, 500, 0, 500], { result }), trial("Mali", [0, 400, 0, 400], { result })];
  const { report } = await ask(trials, { question: `Does colchicine improve ${outcome} in sepsis?` });

  expect(report.analyses).toMatchObject([{ measure: "HR", estimate: expect.closeTo(0.7) }]);
  expect(report.answer).toBe("yes");
});

test.each([
  [/retracted/, { retracted: true }],
  [/cluster/, { design: "cluster-randomized trial" }],
  [/crossover/, { design: "randomized crossover trial" }],
  [/not randomised/, { design: "non-randomized controlled trial" }],
  [/another time/, { day: 90 }],
  [/part of a trial/, { design: "subgroup analysis of a randomized controlled trial" }],
  [/only a hazard ratio/, hazard("0.50", "0.30", "0.83")],
])("a trial is left out as %s", async (reason, options) => {
  const { report } = await ask([...THREE, trial("Fiji", [5, 100, 30, 100], options)]);

  expect(report.analyses.map(labels)).toEqual([["Peru 2020", "Mali 2020", "Laos 2020"]]);
  expect(report.analyses[0].leftOut).toMatchObject([{ label: "Fiji 2020", reason: expect.stringMatching(reason) }]);
});

test("a preprint and its paper are one row, and a shared control arm is used once", async () => {
  const citation = { nctId: "NCT01234567" };
  const { report } = await ask([
    trial("Early", [55, 480, 70, 480], { citation, preprint: true }),
    trial("Final", [60, 500, 80, 500], { citation }),
    trial("High", [45, 400, 61, 403]),
    trial("Low", [25, 200, 61, 403]),
  ]);

  expect(labels(report.analyses[0])).toEqual(["Final 2020", "High 2020"]);
  expect(report.analyses[0].leftOut).toMatchObject([{ reason: expect.stringContaining("control arm with High 2020") }]);
});

test("hazard ratios pool among themselves", async () => {
  const { report } = await ask([
    trial("Peru", [0, 500, 0, 500], hazard("0.70", "0.55", "0.89")),
    trial("Mali", [0, 400, 0, 400], hazard("0.70", "0.52", "0.94")),
  ]);
  expect(report.analyses).toMatchObject([{ measure: "HR", k: 2, estimate: expect.closeTo(0.7) }]);
});

test("without the largest trial the pool is exploratory, and does not give the answer", async () => {
  const largest = trial("Cuba", [0, 9000, 0, 9000], {
    result: "Colchicine did not reduce mortality compared with placebo.",
  });
  const { report, markdown } = await ask([...THREE, largest]);

  expect(report.answer).not.toBe("yes");
  expect(under(markdown, "Pooled result (exploratory)")).toMatch(
    /Cuba 2020.*3 of the 4 eligible trials found, and 2,400 of their 20,400/s,
  );
});

const review = (trials, people) =>
  paper(
    "review",
    "Colchicine for sepsis: a systematic review and meta-analysis",
    `METHODS: We searched MEDLINE and Embase.\nRESULTS: We included ${trials} randomised trials with ${people} participants. Colchicine did not reduce mortality compared with placebo (RR 0.99, 95% CI 0.93 to 1.05).`,
    { citation: { authors: ["Review A"], date: "2022" } },
  );

test("a review that pools more leads; a smaller one gives way, and is named if it disagrees", async () => {
  const larger = (await ask([...THREE, review(12, 21000)])).report;
  const smaller = (await ask([...THREE, review(2, 1400)])).report;

  expect([larger.answer, larger.analyses[0].role, larger.analyses[0].k]).toEqual(["no", "exploratory", 3]);
  expect(larger.summary).toContain("(RR 0.99, 95% CI 0.93 to 1.05)");
  expect(larger.summary).not.toContain("0.74");
  expect(smaller.summary).toMatch(/^Yes.*A review disagrees: Review 2022/);
});

test("a failed source makes the pool exploratory", async () => {
  const down = { name: "down", search: () => Promise.reject(new SearchError("No answer.")) };
  const { report } = await ask([], { tools: [{ name: "mine", search: async () => THREE }, down] });
  expect(report.analyses[0].exploratory).toEqual(["a search of down failed"]);
});

test("where another judge differs from the pool, the report follows the figures and says so", async () => {
  const { run, report } = await ask(THREE, { judge: new MockJudgeHandler([{ answer: "no", sufficient: true }]) });

  expect([report.answer, run.assessment.answer]).toEqual(["yes", "no"]);
  expect(run.warnings.join()).toMatch(/answered "no".*pooled figures/);
});

test("trials that differ widely lower the certainty", async () => {
  const { report } = await ask([trial("Peru", [40, 500, 100, 500]), trial("Mali", [90, 400, 60, 400])]);
  expect(report.summary).toMatch(/^Uncertain: the studies found disagree/);
  expect(report.rating.concerns.map(({ domain }) => domain)).toContain("inconsistency");
});

test("with no outcome named, the one that most trials count is pooled and labelled", async () => {
  const { report, markdown } = await ask(THREE, { question: "Is colchicine effective for sepsis?" });

  expect(report.analyses).toMatchObject([{ outcome: "mortality", role: "context", k: 3 }]);
  expect(report.answer).not.toBe("no");
  expect(markdown).toContain("The question names no outcome.");
});

test("one usable trial is said in a line", async () => {
  const { report, markdown } = await ask(THREE.slice(0, 1));
  expect(report.analyses).toEqual([]);
  expect(markdown).toMatch(/^No meta-analysis: fewer than two/m);
});

test("a trial's name is no formula in the CSV, and cannot close the plot's code block", async () => {
  const { report, markdown } = await ask([
    ...THREE,
    trial("Fiji", [5, 100, 8, 100], { citation: { authors: ["=```x A"] } }),
  ]);

  expect(parse(inputsCsv(report.analyses[0]), { columns: true })[3]).toMatchObject({
    study: "'=```x 2020",
    events_t: "5",
    n_c: "100",
  });
  expect(markdown).toContain("````text");
});

test.each([
  [7, 4],
  [9, 3],
])("a model that proposes %i deaths where the paper says 7 leaves a pool of %i", async (eventsT, k) => {
  const quotes = ["In the colchicine group, 7 of 100 patients died.", "In the placebo group, 12 of 100 patients died."];
  const unread = trial("Fiji", [0, 100, 0, 100], { result: quotes.join(" Follow-up was complete. ") });
  const studies = [{ evidenceId: "Fiji", counts: { eventsT, nT: 100, eventsC: 12, nC: 100 }, ratio: null, quotes }];
  const plan = { intervention: ["colchicine"], condition: ["sepsis"], outcome: ["mortality"], comparator: [] };
  const { report, markdown } = await ask([...THREE, unread], { script: { plan, figures: { studies } } });

  expect(report.analyses[0].k).toBe(k);
  expect(markdown.includes("proposed by a model")).toBe(k === 4);
});
