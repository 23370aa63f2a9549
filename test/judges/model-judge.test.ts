import { expect, test } from "vitest";
import { JudgeError } from "../../src/domain/errors.js";
import { JudgeAssessmentSchema } from "../../src/domain/judge.js";
import { BuiltinJudgeHandler } from "../../src/judges/builtin/builtin-judge.js";
import { createJudgeHandler } from "../../src/judges/create-judge.js";
import { HFInferenceJudgeHandler } from "../../src/judges/huggingface-judge.js";
import { MockJudgeHandler } from "../../src/judges/mock-judge.js";
import { ModelJudgeHandler } from "../../src/judges/model-judge.js";
import { mouseStudy, QUESTION, trial, understanding } from "../support/migraine-trials.js";
import { assessmentReply, httpReply, startModelServer } from "../support/model-server.js";

async function judge(reply, evidence = [trial("a")], options = {}) {
  const { config, calls } = await startModelServer({ assessment: reply });
  const assessment = await new ModelJudgeHandler(config).assess(QUESTION, evidence, options);
  return { ...JudgeAssessmentSchema.parse(assessment), calls };
}

test.for(["openai", "anthropic", "ollama"])("%s can say no, and stop", async (provider) => {
  const { url } = await startModelServer({ assessment: assessmentReply({ answer: "no" }) });
  const handler = new ModelJudgeHandler({ provider, baseUrl: url, apiKey: "key", models: ["claude-sonnet-5-5"] });
  const usage = [];
  const assessment = await handler.assess(QUESTION, [trial("a")], { onUsage: (used) => usage.push(used) });
  expect(assessment).toMatchObject({ answer: "no", sufficient: true, judge: "claude-sonnet-5-5", fallbacks: [] });
  expect(usage).toHaveLength(1);
});

test.for([[[]], [[trial("a", { retracted: true })]]])("with nothing to read, no model is asked", async ([evidence]) => {
  expect(await judge(assessmentReply(), evidence)).toMatchObject({
    answer: "insufficient",
    sufficient: false,
    calls: [],
  });
});

test("scores are clamped, and an insufficient answer is never sufficient", async () => {
  const details = { mechanismScore: -2, clinicalEvidenceScore: 14 };
  const reply = assessmentReply({
    answer: "insufficient",
    confidence: 1.4,
    details,
    nextSearchQueries: [" a", "a", ""],
  });
  expect(await judge(reply)).toMatchObject({
    confidence: 1,
    sufficient: false,
    recommendation: "continue",
    nextSearchQueries: ["a"],
    details: { mechanismScore: 0, clinicalEvidenceScore: 10 },
  });
});

test.for([
  ["yes-no", "higher", { judge: "builtin" }],
  ["yes-no", null, { judge: "builtin" }],
  ["direction", "yes", { judge: "builtin" }],
  ["direction", "lower", { judge: "test-model", answer: "lower" }],
  ["open", "yes", { judge: "test-model", answer: null }],
] as const)("a %s question answered %s gives %j", async ([kind, answer, expected]) => {
  const options = { understanding: { ...understanding, kind } };
  expect(await judge(assessmentReply({ answer }), undefined, options)).toMatchObject(expected);
});

test("a verdict in prose is never matched", async () => {
  expect(await judge("NOT SUPPORTED")).toMatchObject({
    judge: "builtin",
    fallbacks: [{ from: "test-model", reason: "The reply held no JSON object." }],
  });
});

test("a mouse study cannot answer for people", async () => {
  expect(await judge(assessmentReply(), [mouseStudy])).toMatchObject({
    answer: "insufficient",
    sufficient: false,
    details: { mechanismScore: 5, clinicalEvidenceScore: 0 },
  });
  expect((await judge(assessmentReply(), [mouseStudy, trial("a")])).answer).toBe("yes");
});

test("a refused key is tried once, and reported each time", async () => {
  const { config, calls } = await startModelServer({ assessment: httpReply(401) });
  const handler = new ModelJudgeHandler(config);
  for (const _ of [1, 2]) {
    expect(await handler.assess(QUESTION, [trial("a")])).toMatchObject({
      judge: "builtin",
      fallbacks: [{ from: "test-model", reason: expect.stringContaining("refused the key") }],
    });
  }
  expect(calls).toHaveLength(1);
});

test("Hugging Face falls back through its list", async () => {
  const replies = [httpReply(400), "<think>Hmm", `<think>Hmm</think>${JSON.stringify(assessmentReply())}`];
  const { url, calls } = await startModelServer({ assessment: replies });
  const assessment = await new HFInferenceJudgeHandler({ token: "hf_x", baseUrl: url }).assess(QUESTION, [trial("a")]);
  expect([...assessment.fallbacks.map(({ from }) => from), assessment.judge]).toEqual(calls.map(({ model }) => model));
  expect(new Set(calls.map(({ model }) => model)).size).toBe(3);
});

test("a wrapped model may shrink its prompt and run out of budget", async () => {
  const { models, calls } = await startModelServer({ assessment: assessmentReply() });
  const [inner] = models();
  const wrapped = { name: "metered", promptTokens: 5000, generate: (request) => inner.generate(request) };
  const handler = createJudgeHandler({ models: [wrapped] });
  const evidence = Array.from({ length: 50 }, (_, index) => trial(`t${index}`));
  await handler.assess(QUESTION, evidence);
  await handler.assess(QUESTION, evidence);
  wrapped.promptTokens = 2000;
  await handler.assess(QUESTION, evidence);
  expect(calls[1].prompt).toBe(calls[0].prompt);
  expect(calls[2].evidenceIds.length).toBeLessThan(calls[0].evidenceIds.length);

  wrapped.generate = () => Promise.reject(new JudgeError("The budget is spent."));
  expect(await handler.assess(QUESTION, evidence)).toMatchObject({
    judge: "builtin",
    fallbacks: [{ from: "metered", reason: "The budget is spent." }],
  });
});

test("the factory gives the mock only when it is named", () => {
  expect(createJudgeHandler({ models: [] })).toBeInstanceOf(BuiltinJudgeHandler);
  expect(createJudgeHandler({ models: [], mock: true })).toBeInstanceOf(MockJudgeHandler);
});
