import { describe, expect, test } from "vitest";
import { readEstimates } from "../../../src/appraisal/estimates.js";
import { appraise, BuiltinJudgeHandler } from "../../../src/index.js";
import { readPaper } from "../../../src/judges/builtin/read-study.js";
import { readQuestion } from "../../../src/planning/read-question.js";
import { paper } from "../../support/evidence.js";

const TITLE = "Velostatin in heart failure: a randomised trial";
const METHODS = "We randomly assigned 2000 patients with heart failure to velostatin or placebo.";
const trial = (results, methods = "") => paper("a", TITLE, `METHODS: ${METHODS} ${methods}\nRESULTS: ${results}`);
const asking = (outcome, comparator = "placebo") =>
  `Is ${outcome} higher, lower, or the same when comparing velostatin to ${comparator}?`;
const read = (text, record) => readPaper(record, { ...readQuestion(text), text });

test.each([
  [
    "higher",
    "Velostatin decreased pain (WMD: -0.45; 95% CI: -0.64, -0.25), and bleeding (OR:8.95; 95% CI: 5.36, 14.95).",
  ],
  ["higher", "Velostatin reduced stroke (RR 0.6, 95% CI 0.5 to 0.8) and bleeding (RR 2.1, 95% CI 1.5 to 2.9)."],
  ["lower", "Velostatin increased remission (OR 2.1, 95% CI 1.5 to 2.9) and bleeding (OR 0.6, 95% CI 0.5 to 0.8)."],
  ["lower", "Velostatin reduced stroke (RR 0.6, 95% CI 0.5 to 0.8) and bleeding (RR 0.7, 95% CI 0.5 to 0.9)."],
])("in a list under one verb, an outcome's own ratio says %s: %s", (stance, results) => {
  expect(read(asking("bleeding"), trial(results)).stance).toBe(stance);
});

describe("figures for each group", () => {
  test.each([
    ["lower", "In the placebo group, 200 patients (20%) died. In the velostatin group, 100 patients (10%) died."],
    [
      "lower",
      "Eight patients in the placebo group died, whereas only 1 patient in the velostatin group died (P=0.01).",
    ],
    [
      "higher",
      "Seven of 13 in the velostatin group vs 0 of 14 in the placebo group died. This difference was significant (P=.002).",
    ],
    ["no-difference", "Death occurred in 101 of 1000 given velostatin and 99 of 1000 given placebo."],
    ["higher", "Mortality was 9% and 21% in the placebo and velostatin groups, respectively."],
    ["no-difference", "Mortality was 14% with velostatin and 19% with placebo (P\u2009=\u2009.21)."],
    [undefined, "In the placebo group 12 patients died, and in the velostatin group 9 died."],
    [undefined, "Mortality was 9% in women and 21% in men."],
  ])("give %s: %s", (stance, results) => {
    expect(read(asking("mortality"), trial(results)).stance).toBe(stance);
  });

  test("give a ratio, and a quote that holds both sentences", () => {
    const results = "In the placebo group, 200 patients (20%) died. In the velostatin group, 100 patients (10%) died.";
    const { ratio, quotes, estimate } = read(asking("mortality"), trial(results));
    expect(ratio?.value).toBeCloseTo(0.5);
    expect(quotes).toEqual([results]);
    expect(estimate).toBeUndefined();
  });

  test("of a cluster trial are not tested as if people had been randomised", () => {
    const results = "Death occurred in 100 of 1000 given velostatin and 140 of 1000 given placebo.";
    expect(read(asking("mortality"), trial(results)).stance).toBe("lower");
    expect(read(asking("mortality"), trial(results, "Clinics were the clusters.")).stance).toBeUndefined();
  });

  test("may stand under labels that the paper never explains", () => {
    const record = trial("Mortality was lower in the tablet group than in the placebo group (P=0.01).");
    expect(read(asking("mortality"), record).stance).toBe("lower");
  });
});

test("each ratio of a list is read, though only the first names its interval", () => {
  const estimates = readEstimates("Stroke (HR 0.80, 95% CI 0.70–0.91) and death (0.92, 0.75–1.13).");
  expect(estimates.map(({ measure, value }) => [measure, value])).toEqual([
    ["HR", 0.8],
    ["HR", 0.92],
  ]);
});

describe("the primary outcome", () => {
  const results =
    "The primary outcome was less common with velostatin than with placebo (hazard ratio 0.70, 95% CI 0.60 to 0.82).";

  test("is what the methods say that it is", () => {
    const reading = read(asking("mortality"), trial(results, "The primary outcome was death from any cause."));
    expect([reading.stance, reading.estimate?.value]).toEqual(["lower", 0.7]);
  });

  test.each([
    "The primary outcome was a composite of death and stroke.",
    "The primary outcome was death or admission.",
    "The primary outcome was stroke, and the secondary outcome was death.",
  ])("is not mortality in: %s", (methods) => {
    expect(read(asking("mortality"), trial(results, methods)).stance).toBeUndefined();
  });
});

test.each([
  ["mortality", "Velostatin led to fewer relapses/deaths than placebo (OR 0.51, 95% CI 0.27 to 0.94).", undefined],
  ["mortality", "Velostatin reduced admission or death compared with placebo (P=0.01).", undefined],
  ["death from cancer", "Velostatin reduced deaths compared with placebo (P=0.01).", undefined],
  ["major haemorrhage", "Major bleeding was more common with velostatin than with placebo (P=0.01).", "higher"],
  ["AKI", "Velostatin increased acute kidney injury compared with placebo (P=0.01).", "higher"],
  ["heart failure relapse", "Relapse was less common with velostatin than with placebo (P=0.01).", "lower"],
  ["pulse", "Pulse showed a decrease, but there was no significant difference between the groups.", "no-difference"],
])("asked about %s, “%s” gives %s", (outcome, results, stance) => {
  expect(read(asking(outcome), trial(results)).stance).toBe(stance);
});

test.each([
  "Velostatin is not recommended for heart failure but remains indicated for general health benefits.",
  "Evidence that velostatin was effective for heart failure was lacking.",
  "A benefit of velostatin in heart failure could not be shown.",
])("is no yes: %s", (conclusion) => {
  const record = paper("a", TITLE, `METHODS: ${METHODS}\nCONCLUSIONS: ${conclusion}`);
  expect(read("Does velostatin help in heart failure?", record).stance).toBe("no");
});

test.each([
  [177, "RESULTS: Mortality was higher with early treatment (45% [40 of 88 patients] vs. 30% [27 of 89 patients])."],
  [
    9541,
    "METHODS: We enrolled 2545 women and 6996 men.\nRESULTS: In all, 772 of the 4761 patients assigned to vitamin E and 739 of the 4780 assigned to placebo had an event.",
  ],
  [
    9541,
    "RESULTS: In all, 772 of the 4761 patients assigned to vitamin E and 739 of the 4780 assigned to placebo had an event.",
  ],
])("the arms' denominators add up to %i", async (participants, content) => {
  expect((await appraise(paper("a", TITLE, content))).participants).toBe(participants);
});

describe("with embeddings", () => {
  const question = asking("breathlessness");
  const evidence = [trial("Dyspnoea was less common with velostatin than with placebo (P=0.01).")];
  const prepared = [];
  const embeddings = {
    local: true,
    prepare: async ({ download }) => `model ${prepared.push(download)}`,
    embed: async (texts) => texts.map((text) => Float32Array.from(/breath|dyspn/.test(text) ? [1, 0] : [0, 1])),
  };
  const answer = async (options) => (await new BuiltinJudgeHandler(options).assess(question, evidence)).answer;

  test("a paper's own name for the outcome is followed, and nothing is downloaded", async () => {
    expect(await answer({})).toBe("insufficient");
    expect(await answer({ embeddings })).toBe("lower");
    expect(prepared).toEqual(["never"]);
  });

  test("a model that fails changes nothing", async () => {
    const broken = { ...embeddings, embed: () => Promise.reject(new Error("out of memory")) };
    expect(await answer({ embeddings: broken })).toBe("insufficient");
  });
});
