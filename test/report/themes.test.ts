import { expect, test } from "vitest";
import { themeOf } from "../../src/report/themes.js";
import { MOUSE_RESULT, mouseStudy, trial } from "../support/migraine-trials.js";
import { research, under } from "./setup.js";

test.each([
  ["Effects", "It reduced decline at one year but was associated with adverse events."],
  ["Harms", "Adverse events were common, although it reduced decline."],
  ["Effects", "It cleared toxic brain amyloids and slowed decline."],
  ["Other findings", "It targets toxic brain amyloids."],
  ["Harms", "Infusion-related reactions occurred in a quarter of those on it and few on placebo."],
  ["Harms", "It was associated with liver toxicity."],
  ["Harms", "It had a lower rate of side effects."],
  ["Effects", "It is safe and effective."],
  ["Effects", "Receptor blockers reduced major adverse cardiac events."],
  ["Costs", "It reduced hospital costs."],
  ["Costs", "It was cost-effective."],
  ["Risk and prognosis", "Age was associated with relapse."],
])("%s: %s", (theme, sentence) => {
  expect(themeOf(sentence, trial("a"))).toBe(theme);
});

test("a theme that is asked for wins wherever the sentence names it", () => {
  expect(themeOf("It reduced decline but caused adverse events.", trial("a"), "Harms")).toBe("Harms");
  expect(themeOf("It reduced decline.", trial("a"), "Harms")).toBe("Effects");
});

test("an open question has no verdict, and its findings stand under themes", async () => {
  const question = "What is known about sumatriptan in acute migraine?";
  const { report, markdown } = await research([trial("a"), mouseStudy], { question });
  expect(report.answer).toBeNull();
  expect(under(markdown, "Effects")).toContain("480 participants");
  expect(under(markdown, "Mechanism")).toContain(MOUSE_RESULT);
});
