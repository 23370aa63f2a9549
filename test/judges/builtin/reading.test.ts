import { describe, expect, test } from "vitest";
import { BuiltinJudgeHandler } from "../../../src/index.js";
import { paper } from "../../support/evidence.js";

const answerTo = async (question, title, methods, finding) => {
  const content = `METHODS: ${methods}\nCONCLUSIONS: ${finding}`;
  return (await new BuiltinJudgeHandler().assess(question, [paper("a", title, content)])).answer;
};

describe("a large placebo-controlled trial", () => {
  const read = (finding) =>
    answerTo(
      "Does velostatin reduce mortality in heart failure?",
      "Velostatin in heart failure: a randomised trial",
      "We randomly assigned 6000 patients with heart failure to velostatin or placebo.",
      finding,
    );

  test.each([
    ["yes", "Velostatin reduced mortality."],
    ["yes", "Survival was longer with velostatin than with placebo."],
    ["yes", "Mortality was higher with placebo than with velostatin."],
    ["yes", "Compared with placebo, velostatin lowered the risk of death."],
    ["yes", "Velostatin did not improve symptoms but reduced mortality."],
    ["yes", "Velostatin increased bleeding and reduced mortality."],
    ["yes", "Velostatin not only eased symptoms, it reduced mortality."],
    ["yes", "Death occurred in 14% of the placebo group and 9% of the velostatin group (P<0.001)."],
    ["no", "Velostatin did not reduce mortality."],
    ["no", "Velostatin failed to reduce mortality."],
    ["no", "Velostatin reduced admissions but not mortality."],
    ["no", "Velostatin reduced admissions without affecting mortality."],
    ["no", "Velostatin increased mortality."],
    ["no", "Mortality was lower with placebo than with velostatin."],
    ["no", "Mortality was similar with velostatin and placebo."],
    ["no", "Mortality was lower with velostatin, but the difference was not significant."],
    ["no", "Mortality was lower with velostatin (hazard ratio 0.96, 95% CI 0.88 to 1.05)."],
    ["uncertain", "Mortality was lower with velostatin (hazard ratio 0.75, 95% CI 0.50 to 1.12)."],
    ["uncertain", "The effect of velostatin on mortality remains uncertain."],
    ["insufficient", "Velostatin reduced cholesterol."],
    ["insufficient", "The reduction in mortality by velostatin did not differ across quartiles of age."],
    ["insufficient", "The use of CRP as an indicator of the effect of velostatin on mortality is not supported."],
    ["insufficient", "Among patients assigned placebo, survival in the two diagnosis groups was similar."],
    ["insufficient", "The risk reduction for mortality with velostatin was 20% in men and 26% in women (p=0.55)."],
    ["insufficient", "The benefit/risk ratio of velostatin for mortality should be carefully considered."],
    ["insufficient", "Further trials should test whether velostatin reduces mortality."],
    ["insufficient", "Mortality was higher in men than in women."],
    ["insufficient", "Velostatin had a similar benefit on mortality in women and men."],
  ])("says %s: %s", async (answer, finding) => {
    expect(await read(finding)).toBe(answer);
  });
});

describe("a trial of two drugs and placebo", () => {
  const read = (question, finding) =>
    answerTo(
      question,
      "Belotriptan and corvatriptan in migraine: a placebo-controlled trial",
      "We randomly assigned 1500 patients with migraine to belotriptan, corvatriptan or placebo.",
      finding,
    );

  test.each([
    ["yes", "Belotriptan and corvatriptan were both superior to placebo."],
    ["insufficient", "Corvatriptan is effective for migraine."],
    ["insufficient", "Corvatriptan was superior to belotriptan and placebo."],
    ["insufficient", "More patients on corvatriptan had relief than did patients on belotriptan."],
    ["insufficient", "Belotriptan was absorbed less well, with lower plasma concentrations."],
  ])("on one drug alone says %s: %s", async (answer, finding) => {
    expect(await read("Is belotriptan effective for migraine?", finding)).toBe(answer);
  });

  test.each([
    ["yes", "Belotriptan was more effective than corvatriptan."],
    ["no", "Corvatriptan was more effective than belotriptan."],
    ["no", "Belotriptan was as effective as corvatriptan."],
    ["insufficient", "Belotriptan was more effective than placebo."],
    ["insufficient", "Belotriptan is effective for migraine."],
  ])("on one against the other says %s: %s", async (answer, finding) => {
    expect(await read("Is belotriptan better than corvatriptan for migraine?", finding)).toBe(answer);
  });
});

test("a disease that describes the patients is not the outcome", async () => {
  const answer = await answerTo(
    "Does hormone therapy prevent coronary heart disease?",
    "Hormone therapy and thrombosis",
    "We randomly assigned 2700 women to hormone therapy or placebo.",
    "Hormone therapy increased thrombosis in women with coronary heart disease.",
  );
  expect(answer).toBe("insufficient");
});

test.each([
  ["Does vitamin D prevent fractures?", "Vitamin A", "Vitamin A reduced fractures."],
  ["Does estrogen prevent fractures?", "Estrogen receptor status", "Estrogen receptor status reduced fractures."],
  ["Does aspirin prevent stroke?", "Velogrel added to aspirin", "Velogrel added to aspirin reduced stroke."],
])("a name that is not the treatment tested answers nothing: %s", async (question, title, finding) => {
  expect(await answerTo(question, title, "We randomly assigned 3000 adults.", finding)).toBe("insufficient");
});

test("a word of direction inside the outcome's name is not a result", async () => {
  const answer = await answerTo(
    "Does velomab slow cognitive decline?",
    "Velomab in dementia",
    "We randomly assigned 1800 adults to velomab or placebo.",
    "Velomab led to less decline in cognition than placebo.",
  );
  expect(answer).toBe("yes");
});

test.each([
  ["higher", "Pain was greater after open repair than after laparoscopic repair."],
  ["lower", "Pain was greater in the laparoscopic group than in the open group."],
  ["no-difference", "Pain did not differ between open and laparoscopic repair."],
])("a question of direction gets %s: %s", async (answer, finding) => {
  const question = "Is pain higher, lower, or the same when comparing open repair to laparoscopic repair?";
  const methods = "We randomly assigned 900 patients to open repair or laparoscopic repair.";
  expect(await answerTo(question, "Open or laparoscopic repair", methods, finding)).toBe(answer);
});

test.each([
  ["yes", "Velopril in heart failure", "Velopril reduced mortality."],
  ["insufficient", "Velosartan in heart failure", "With ACE inhibitors allowed, velosartan did not reduce mortality."],
])("a class is answered by its members alone: %s", async (answer, title, finding) => {
  const methods = "We randomly assigned 5000 patients to the drug or placebo. ACE inhibitors were recorded.";
  expect(await answerTo("Do ACE inhibitors reduce mortality in heart failure?", title, methods, finding)).toBe(answer);
});

test("two forms of a drug with like harms do not show that it has none", async () => {
  const answer = await answerTo(
    "Does velobutynin cause dry mouth?",
    "Slow-release or plain velobutynin",
    "We randomly assigned 900 patients to slow-release or plain velobutynin.",
    "Dry mouth did not differ between the groups.",
  );
  expect(answer).toBe("insufficient");
});

test("adults do not answer for children", async () => {
  const answer = await answerTo(
    "Is belotriptan effective for migraine in children?",
    "Belotriptan for migraine",
    "We randomly assigned 900 adults with migraine to belotriptan or placebo.",
    "Belotriptan was more effective than placebo.",
  );
  expect(answer).toBe("insufficient");
});

test("a trial in patients who have a disease does not say whether the drug causes it", async () => {
  const read = (patients, finding) =>
    answerTo(
      "Does velostatin cause diabetes?",
      "Velostatin: a randomised trial",
      `We randomly assigned 6000 patients with ${patients} to velostatin or placebo.`,
      finding,
    );
  expect(await read("diabetes", "Velostatin reduced cholesterol in diabetes.")).toBe("insufficient");
  expect(await read("angina", "Velostatin increased the incidence of diabetes.")).toBe("yes");
});

test.each([
  "Overall, ARBs were not superior to controls in the rates of death.",
  "When compared directly with ACE inhibitors, ARBs were not superior in reducing mortality.",
  "ARBs did not reduce mortality compared with placebo in the absence of ACE inhibitors.",
])("a review of another class does not answer for the one asked about: %s", async (finding) => {
  const answer = await answerTo(
    "Do ACE inhibitors reduce mortality in heart failure?",
    "Angiotensin receptor blockers in heart failure: a meta-analysis of randomised trials",
    "We pooled 17 trials of ARBs against placebo or ACE inhibitors. Trials of ACE inhibitors had 12000 patients with heart failure.",
    finding,
  );
  expect(answer).toBe("insufficient");
});

test.each([
  [
    "yes",
    "Velostatin significantly reduced the number of weekly leaks recorded in the diary compared with placebo (p=0.01), and improved quality of life.",
  ],
  ["insufficient", "Dry mouth was similar in both groups."],
])("with no outcome asked, each result is taken with its own noun: %s", async (answer, finding) => {
  const methods = "We randomly assigned 900 patients with incontinence to velostatin or placebo.";
  const title = "Velostatin in incontinence: a randomised trial";
  expect(await answerTo("Is velostatin effective for incontinence?", title, methods, finding)).toBe(answer);
});
