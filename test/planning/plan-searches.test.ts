import { expect, test } from "vitest";
import { requiredTerms } from "../../src/domain/concepts.js";
import { broaden, followUpSearches, openingSearches, queryFor } from "../../src/planning/plan-searches.js";
import { readQuestion } from "../../src/planning/read-question.js";
import { toPubmedQuery } from "../../src/sources/pubmed-query.js";

const plan = (question) => openingSearches(readQuestion(question));
const firstTerms = ({ concepts }) =>
  requiredTerms(concepts)
    .map(([first]) => first)
    .join(" + ");

test.each([
  ["Is sumatriptan effective for acute migraine?", ["sumatriptan + acute migraine", "sumatriptan + migraine"]],
  ["Does hydroxychloroquine work?", ["hydroxychloroquine"]],
  ["Does betel nut cause oral cancer?", ["betel nut + oral cancer"]],
  ["Is apixaban safer than warfarin?", ["apixaban + warfarin"]],
  ["Is sertraline safe in pregnancy?", ["sertraline + pregnancy"]],
  ["Does vitamin D reduce falls in older adults?", ["vitamin D + older adults + falls", "vitamin D + falls"]],
  ["Is zinc better than placebo for colds in children?", ["zinc + colds in children", "zinc + colds"]],
  ["What is the best treatment for gout?", ["gout + efficacy", "gout"]],
  [
    "Does oral dabigatran 150 mg reduce major bleeding in type 1 diabetes compared with warfarin?",
    [
      "oral dabigatran 150 mg + type 1 diabetes + major bleeding + warfarin",
      "dabigatran + type 1 diabetes + bleeding + warfarin",
      "dabigatran + type 1 diabetes + warfarin",
      "dabigatran + type 1 diabetes",
    ],
  ],
])("a search that finds nothing is broadened and keeps its subject: %s", (question, ladder) => {
  expect(broaden(plan(question)[0]).map(firstTerms)).toEqual(ladder);
});

test.each([
  ["reviews", "systematic-review"],
  ["trials", "rct"],
])("the search for %s has a ladder that keeps the design", (purpose, design) => {
  const searches = plan("Does apixaban reduce stroke in severe CKD compared with warfarin?");
  const ladder = broaden(searches.find((search) => search.purpose === purpose));
  expect(ladder.map(firstTerms)).toEqual([
    "apixaban + CKD + stroke + warfarin",
    "apixaban + CKD + warfarin",
    "apixaban + CKD",
  ]);
  expect(ladder.map(({ concepts }) => concepts.design)).toEqual([design, design, design]);
});

test("the newest reviews are sought, and trials that word the outcome otherwise", () => {
  const searches = plan("Does riluzole prolong survival in ALS?");
  expect(searches.find(({ purpose }) => purpose === "reviews").sort).toBe("newest");
  expect(searches.filter(({ purpose }) => purpose === "trials").map(firstTerms)).toEqual([
    "riluzole + ALS + survival",
    "riluzole + ALS",
  ]);
});

test("a sentence is searched as concepts with synonyms, without its other words or its direction", () => {
  const [topic] = plan("Is there any good evidence that paracetamol really reduces the risk of heart attacks?");
  expect(toPubmedQuery(topic.concepts)).toBe(
    "(paracetamol OR acetaminophen) AND ((heart attacks) OR (myocardial infarction))",
  );
});

test.each([
  ["Does vitamin A prevent measles?", "vitamin A"],
  ["Is oral metformin effective in adults with type 1 diabetes?", "type 1 diabetes"],
  ["Does riluzole prolong survival in early ALS?", "ALS"],
  ["Does IL-6 predict death in severe sepsis?", "IL-6"],
  ["Do omega-3 supplements prevent stroke?", "omega-3"],
])("every query for %s holds %s", (question, term) => {
  for (const { concepts } of plan(question).flatMap(broaden)) expect(toPubmedQuery(concepts)).toContain(term);
});

test("a tool with no syntax of its own gets keywords, and a follow-up gets its subject back", () => {
  const tool = { name: "plain", search: async () => [] };
  const concepts = readQuestion("Is sumatriptan effective for acute migraine?");
  expect(openingSearches(concepts).map((search) => queryFor(tool, search))).toEqual([
    "sumatriptan acute migraine",
    "sumatriptan migraine systematic review",
    "sumatriptan migraine randomized controlled trial",
  ]);
  expect(queryFor(tool, followUpSearches(concepts, ["nasal spray"])[0])).toBe("sumatriptan nasal spray");
});
