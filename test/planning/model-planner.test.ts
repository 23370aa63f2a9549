import { expect, test } from "vitest";
import { planWithModel } from "../../src/planning/model-planner.js";
import { QUESTION, understanding } from "../support/migraine-trials.js";
import { httpReply, startModelServer } from "../support/model-server.js";

const NOTHING = { intervention: [], condition: [], outcome: [], comparator: [] };

async function plan(reply, question = QUESTION, byRules = understanding) {
  const { models } = await startModelServer({ plan: reply });
  return planWithModel(question, byRules, models());
}

test("synonyms follow the user's words, and invented concepts are dropped", async () => {
  const reply = {
    intervention: ["Imitrex", "Sumatriptan", "migraine", "x OR y", "triptan[mh]"],
    condition: ["acute migraine", "migraine attack"],
    outcome: ["effective", "pain relief"],
    comparator: ["placebo"],
  };
  expect(await plan(reply)).toEqual({
    understanding: {
      ...understanding,
      intervention: ["sumatriptan", "Imitrex"],
      condition: ["acute migraine", "migraine attack"],
      planner: "test-model",
    },
    fallbacks: [],
  });
});

test.for([
  ["vitamin A", ["retinol"], ["vitamin D", "vitamin", "vitamins E"]],
  ["vitamin D", ["vitamin D3", "cholecalciferol"], ["vitamin A"]],
  [
    "type 1 diabetes",
    ["T1DM", "type I diabetes"],
    ["type 2 diabetes", "T2DM", "type II diabetes", "diabetes mellitus"],
  ],
  ["IL-6", ["interleukin 6", "IL6"], ["IL-1", "interleukin-17"]],
  ["interferon beta", ["IFN-β"], ["interferon alpha"]],
  ["breast cancer", ["breast neoplasms"], ["cancer"]],
  ["ALS", ["amyotrophic lateral sclerosis"], []],
] as const)("%s gains %j but not %j", async ([subject, kept, dropped]) => {
  const byRules = { ...understanding, ...NOTHING, condition: [subject] };
  const result = await plan(
    { ...NOTHING, condition: [subject, ...dropped, ...kept] },
    `What is known of ${subject}?`,
    byRules,
  );
  expect(result.understanding.condition).toEqual([subject, ...kept]);
});

test("a concept that the rules missed is added", async () => {
  const result = await plan(
    { ...NOTHING, outcome: ["queasiness", "nausea"] },
    "Does sumatriptan ease nausea in acute migraine?",
  );
  expect(result.understanding).toMatchObject({ intervention: ["sumatriptan"], outcome: ["nausea", "queasiness"] });
});

test.for([
  "no plan",
  httpReply(401),
  NOTHING,
  { ...NOTHING, intervention: ["aspirin"], condition: ["stroke"] },
  { ...NOTHING, intervention: ["migraine"], condition: ["sumatriptan"] },
])("an unusable plan leaves the rules' reading: %j", async (reply) => {
  expect(await plan(reply)).toEqual({ understanding, fallbacks: [{ from: "test-model", reason: expect.any(String) }] });
});
