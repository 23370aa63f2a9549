import { expect, test } from "vitest";
import { paper } from "../support/evidence.js";
import { research } from "./setup.js";

const trial = (id, drug, size, result) =>
  paper(
    id,
    `${drug} in gout: randomised trial at site ${id}`,
    `METHODS: We randomly assigned ${size} patients with gout to ${drug} or placebo.\nRESULTS: ${result}`,
  );
const quoted = ({ report }) => report.claims.map(({ text }) => text);

test("a question on how a drug works gets the mechanism, and no trial's effects", async () => {
  const how = "Velovastatin lowered urate through inhibition of the URAT1 pathway.";
  const evidence = [
    trial("a", "velovastatin", 900, "Velovastatin reduced urate more than placebo."),
    paper("m", "Velovastatin in mice", `METHODS: Mice were given velovastatin.\nRESULTS: ${how}`),
  ];
  const done = await research(evidence, { question: "How does velovastatin lower urate?" });
  expect(quoted(done)).toEqual([how]);
  expect(done.report.summary).toContain("They come from 1 animal study.");
});

test("a question on which drugs help gets each drug, and not the largest trials of one", async () => {
  const helps = (drug) => `${drug} was effective in gout.`;
  const large = [1, 2, 3, 4, 5].map((at) => trial(`v${at}`, "velovastatin", 900 + at, helps("Velovastatin")));
  const costs = trial("c", "velovastatin", 2000, "The total cost of gout care was highest in the first year.");
  const done = await research([costs, ...large, trial("l", "lumafenac", 80, helps("Lumafenac"))], {
    question: "Which drugs help gout?",
  });
  expect(quoted(done)).toEqual([helps("Velovastatin"), helps("Velovastatin"), helps("Lumafenac")]);
  expect(done.report.summary).toContain("velovastatin (6) and lumafenac (1)");
});

test("a question on side effects names them in its first paragraph, and quotes no bare praise", async () => {
  const rash = "Rash was more common with velovastatin than with placebo (12% vs 4%).";
  const evidence = [
    trial("a", "velovastatin", 900, rash),
    trial("b", "velovastatin", 950, "Velovastatin was well tolerated."),
  ];
  const done = await research(evidence, { question: "What are the side effects of velovastatin?" });
  expect(done.report.summary).toContain("More common with it than in a control group: rash.");
  expect(quoted(done)).toEqual([rash]);
});

test("a symptom and its disease are both kept", async () => {
  const { report } = await research([], { question: "What treatments help spasticity in multiple sclerosis?" });
  expect(report.understanding).toMatchObject({ outcome: ["spasticity"], condition: ["multiple sclerosis"] });
});

test("the rate of fatal cases is not given as the rate of the harm", async () => {
  const content =
    "METHODS: This cohort study followed 900 patients given velovastatin.\nRESULTS: Fatal pancreatitis occurred in 0.1% of patients.";
  const { report } = await research([paper("c", "Safety of velovastatin", content)], {
    question: "Does velovastatin cause pancreatitis?",
  });
  expect(report.harms.map(({ harm, risk }) => [harm, risk.treated])).toEqual([["pancreatitis", undefined]]);
  expect(report.summary).toMatch(/Reported with it in 1 study.*pancreatitis/);
});
