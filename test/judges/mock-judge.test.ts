import { expect, test } from "vitest";
import { MockJudgeHandler } from "../../src/judges/mock-judge.js";
import { trial } from "../support/migraine-trials.js";

test("follows its script, repeats the last step and records its calls", async () => {
  const judge = new MockJudgeHandler([{ sufficient: false }, { answer: "no", details: { mechanismScore: 3 } }]);
  expect(await judge.assess("one", [])).toMatchObject({ sufficient: false, recommendation: "continue", judge: "mock" });
  const second = await judge.assess("two", [trial("a")]);
  expect(second).toMatchObject({ answer: "no", sufficient: true, details: { mechanismScore: 3, keyFindings: [] } });
  expect(await judge.assess("three", [])).toEqual(second);
  expect(judge.calls.map(({ question, evidence }) => [question, evidence.length])).toEqual([
    ["one", 0],
    ["two", 1],
    ["three", 0],
  ]);
});

test("takes no side without a script", async () => {
  const judge = new MockJudgeHandler();
  expect(await judge.assess("q", [trial("a")])).toMatchObject({ answer: "uncertain", sufficient: true });
  expect(await judge.assess("q", [])).toMatchObject({ answer: "insufficient", sufficient: false });
});

test("refuses an invalid script at once", () => {
  expect(() => new MockJudgeHandler([{ confidence: 7 }])).toThrow(/confidence/);
});
