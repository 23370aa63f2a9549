import { expect, test } from "vitest";
import { readQuestion } from "../../src/planning/read-question.js";
import { openApp } from "../research/setup.js";
import { paper } from "../support/evidence.js";
import { research } from "./setup.js";

const trial = (drug, disease) =>
  paper(
    drug,
    `${drug} for ${disease}: a randomised trial`,
    `METHODS: We randomly assigned 900 patients with ${disease} to ${drug} or placebo.\nRESULTS: Compared with placebo, ${drug} was effective in ${disease}.`,
  );
const PAPERS = [
  trial("sumatriptan", "migraine"),
  trial("hydralazine", "hypertension"),
  trial("velocaptine", "narcolepsy"),
  trial("quinidine", "palpitations"),
  trial("quinine", "cramps"),
];
const libraryOf = (papers) => ({
  name: "library",
  search: async (query) =>
    papers.filter(({ citation }) => query.split(" ").every((word) => citation.title.includes(word))),
});
const ask = async (question) => (await research([], { question, tools: [libraryOf(PAPERS)] })).report;

test.each([
  ["Is sumatriptin effective for migrane?", "Is sumatriptan effective for migraine?"],
  ["Sumatirptan for migraine", "Sumatriptan for migraine"],
  // Only the library knows these two.
  ["Is velocaptane effective for narcolepsy?", "Is velocaptine effective for narcolepsy?"],
  ["Is velocaptine effective for narcolespy?", "Is velocaptine effective for narcolepsy?"],
])("%s gets a suggestion, and no answer to another question", async (question, meant) => {
  const report = await ask(question);
  expect(report).toMatchObject({ didYouMean: meant, claims: [] });
  expect(report.summary).toContain(`Did you mean “${meant}”`);
});

test.each([
  "Is hydroxyzine effective for hypertension?",
  "Is hydralazine effective for hypotension?",
  "Is quinine effective for palpitations?",
])("%s names real things, and is neither swapped nor questioned", async (question) => {
  const report = await ask(question);
  expect(report.answer).toBe("insufficient");
  expect(report.didYouMean).toBeUndefined();
});

test("a slip that one paper shares is still questioned", async () => {
  const papers = [
    trial("sumatriptan", "migrane"),
    ...Array.from({ length: 20 }, (_, at) => trial(`drug${at}`, "migraine")),
  ];
  const tools = [libraryOf(papers)];
  const { report } = await research([], { question: "Is sumatriptan effective for migrane?", tools });
  expect(report.didYouMean).toBe("Is sumatriptan effective for migraine?");
});

test("PubMed's records suggest a spelling that no built-in list knows", async () => {
  const papers = [
    { pmid: "90000001", title: "Velocaptine for narcolepsy", abstract: "Velocaptine was effective in narcolepsy." },
  ];
  const { app } = await openApp({ papers });
  const run = await app.research("Is velocaptane effective for narcolepsy?", { sources: ["pubmed"] });
  expect(run.report).toMatchObject({ answer: "insufficient", didYouMean: "Is velocaptine effective for narcolepsy?" });
});

test("a brand is read as its drug, and the answer says so", async () => {
  const report = await ask("Is Imitrex effective for migraine?");
  expect(report.answer).toBe("yes");
  expect(report.summary).toContain("“Imitrex” was read as sumatriptan");
});

test.each([
  ["Is Coumadin safer than generic warfarin?", "Coumadin"],
  ["Is Advil better than Nurofen for headache?", "Advil"],
  ["Is Claritin-D effective for rhinitis?", "Claritin-D"],
])("a brand stays a brand in: %s", (question, brand) => {
  expect(readQuestion(question).intervention).toEqual([brand]);
});
