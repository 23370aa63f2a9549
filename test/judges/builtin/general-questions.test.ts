import { describe, expect, test } from "vitest";
import { BuiltinJudgeHandler } from "../../../src/index.js";
import { paper } from "../../support/evidence.js";

const assess = (question, title, content, extra = {}) =>
  new BuiltinJudgeHandler().assess(question, [paper("a", title, content, extra)]);
const cohort = (aim, conclusion) =>
  `OBJECTIVE: ${aim}\nMETHODS: We followed a cohort of 900 patients.\nCONCLUSIONS: ${conclusion}`;
const answerTo = async (question, aim, conclusion) =>
  (await assess(question, "Untitled", cohort(aim, conclusion))).answer;

describe("a conclusion is set against what the question proposes", () => {
  test.each([
    ["yes", "Grip strength was a strong predictor of delirium."],
    ["yes", "Although the cohort was not large, grip strength predicted delirium."],
    ["yes", "Grip strength predicted delirium in patients with poor vision."],
    ["no", "Grip strength was not associated with delirium."],
    ["no", "Grip strength is a poor predictor of delirium."],
    ["uncertain", "The link between grip strength and delirium remains unclear."],
  ])("a link, %s: %s", async (answer, conclusion) => {
    const aim = "To relate grip strength to delirium.";
    expect(await answerTo("Does grip strength predict delirium?", aim, conclusion)).toBe(answer);
  });

  test.each([
    ["yes", "Wrist and arm readings did not differ."],
    ["no", "Wrist readings differed widely from arm readings."],
  ])("sameness, %s: %s", async (answer, conclusion) => {
    const aim = "To compare wrist and arm readings.";
    expect(await answerTo("Do wrist and arm readings agree?", aim, conclusion)).toBe(answer);
  });

  test("what can be omitted is not necessary", async () => {
    const content = cohort(
      "To assess the chest film after thoracoscopy.",
      "The chest film after thoracoscopy can be omitted.",
    );
    const { answer, reasoning } = await assess("Is a chest film necessary after thoracoscopy?", "Untitled", content);
    expect(answer).toBe("no");
    expect(reasoning).toMatch(/^No: the conclusions of the studies found speak against this\./);
  });
});

describe("a record gets no vote", () => {
  const question = "Are nurses aware of sepsis guidelines?";
  const title = "Awareness of sepsis guidelines among nurses";
  const survey = cohort(
    "To learn if nurses are aware of sepsis guidelines.",
    "Few nurses were aware of sepsis guidelines.",
  );

  test("if it is retracted", async () => {
    expect((await assess(question, title, survey)).answer).toBe("no");
    expect((await assess(question, title, survey, { retracted: true })).answer).toBe("insufficient");
  });

  test("if only its background names the subject", async () => {
    const content = `BACKGROUND: Nurses are aware of sepsis guidelines.\n${cohort("To assess lactate.", "Lactate is useful.")}`;
    expect((await assess(question, "Lactate in shock", content)).answer).toBe("insufficient");
  });

  test("if it lacks the word on which the question turns", async () => {
    const content = cohort("To assess walking for chronic pain.", "Walking reduced chronic pain.");
    expect((await assess("Is chronic pain contagious?", "Chronic pain", content)).answer).toBe("insufficient");
  });

  test("if it is in animals and the question is about people", async () => {
    const content = "METHODS: We studied 40 rats.\nCONCLUSIONS: In rats, nerve grafts regrow, which may help patients.";
    const { answer } = await assess("Do nerve grafts regrow in patients?", "Nerve grafts regrow in rats", content);
    expect(answer).toBe("insufficient");
  });
});

test("a small trial that found nothing does not show that a treatment is needless", async () => {
  const content =
    "METHODS: We randomly assigned 40 patients to a drain or no drain after thyroidectomy.\n" +
    "CONCLUSIONS: A drain after thyroidectomy is unnecessary.";
  const title = "Drain after thyroidectomy: a randomised trial";
  expect((await assess("Is a drain necessary after thyroidectomy?", title, content)).answer).toBe("uncertain");
});
