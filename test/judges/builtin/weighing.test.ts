import { expect, test } from "vitest";
import { JudgeAssessmentSchema } from "../../../src/domain/judge.js";
import { BuiltinJudgeHandler } from "../../../src/index.js";
import { paper } from "../../support/evidence.js";
import { FAILS, HELPS, QUESTION, trial, withRatio } from "../../support/sepsis-studies.js";

const mice = (id) =>
  paper(id, "Velostatin in mice with sepsis", `METHODS: Mice with sepsis were given velostatin.\nRESULTS: ${HELPS}`);
const assess = (...evidence) => new BuiltinJudgeHandler().assess(QUESTION, evidence);

test("large negative trials are enough to say no and stop", async () => {
  expect(await assess(trial("a", 4000, FAILS), trial("b", 2500, FAILS))).toMatchObject({
    answer: "no",
    sufficient: true,
    recommendation: "synthesize",
  });
});

test("retracted papers and mice do not outvote a trial in people", async () => {
  const retracted = ["r1", "r2", "r3"].map((id) => trial(id, 9000, HELPS, {}, { retracted: true }));
  const assessment = await assess(...retracted, mice("m1"), mice("m2"), mice("m3"), trial("a", 1200, FAILS));
  expect(assessment.answer).toBe("no");
  expect(assessment.details.keyFindings).toEqual([FAILS]);
});

test("mice alone are a mechanism, and no answer", async () => {
  const assessment = await assess(mice("m1"), mice("m2"));
  expect(assessment.answer).toBe("insufficient");
  expect(assessment.details.mechanismScore).toBeGreaterThan(0);
  expect(assessment.details.clinicalEvidenceScore).toBe(0);
});

test("one large trial outweighs several small ones", async () => {
  const small = [40, 50, 60].map((size) => trial(`s${size}`, size, HELPS));
  expect((await assess(...small, trial("a", 8000, FAILS))).answer).toBe("no");
});

test.each([
  ["a small trial that found nothing", [trial("a", 60, FAILS)]],
  ["a handful of patients who did well", [trial("a", 12, HELPS)]],
  ["like trials that disagree", [trial("a", 2000, HELPS), trial("b", 2100, "Velostatin increased mortality.")]],
])("%s is uncertain, and calls for more searches", async (_, evidence) => {
  const assessment = await assess(...evidence);
  expect(assessment).toMatchObject({ answer: "uncertain", sufficient: false });
  expect(assessment.nextSearchQueries.length).toBeGreaterThan(0);
  for (const query of assessment.nextSearchQueries) expect(query).toContain("velostatin");
});

test("a claim in the background is not a finding", async () => {
  const content = `BACKGROUND: ${HELPS}\nMETHODS: We randomly assigned 900 patients with sepsis to velostatin or placebo.\nRESULTS: Velostatin lowered cholesterol.`;
  expect((await assess(paper("a", "Velostatin in sepsis", content))).answer).toBe("insufficient");
});

test.each([
  ["", []],
  ["???", [paper("a", "x", "")]],
  [QUESTION, []],
])("%j with nothing to read is a valid, insufficient assessment", async (question, evidence) => {
  const assessment = JudgeAssessmentSchema.parse(await new BuiltinJudgeHandler().assess(question, evidence));
  expect(assessment).toMatchObject({ answer: "insufficient", confidence: 0, judge: "builtin" });
});

test("a disease with cells in its name is still a question about people", async () => {
  const study = paper(
    "m",
    "Velostatin in mice with sickle cell disease",
    `METHODS: Mice were treated.\nRESULTS: ${HELPS}`,
  );
  const question = "Does velostatin reduce mortality in sickle cell disease?";
  expect((await new BuiltinJudgeHandler().assess(question, [study])).answer).toBe("insufficient");
});

test.each([
  ["an interval that rules out a fifth fewer deaths", "no", [[0.98, 0.9, 1.07]]],
  ["an interval that still holds a fifth fewer", "uncertain", [[0.88, 0.7, 1.1]]],
  [
    "three trials that each fall short of significance",
    "yes",
    [
      [0.8, 0.62, 1.03],
      [0.82, 0.65, 1.04],
      [0.78, 0.6, 1.01],
    ],
  ],
])("%s: %s", async (_, answer, ratios) => {
  const trials = ratios.map((ratio, at) => trial(`t${at}`, 1500 + at, withRatio(...ratio)));
  expect((await assess(...trials)).answer).toBe(answer);
});

test("the smallest effect that matters can be set", async () => {
  const evidence = [trial("a", 9000, withRatio(0.96, 0.87, 1.06))];
  expect((await assess(...evidence)).answer).toBe("no");
  expect((await new BuiltinJudgeHandler({ importantEffect: 0.1 }).assess(QUESTION, evidence)).answer).toBe("uncertain");
});

test("a marker does not answer for patients", async () => {
  const marker = trial("a", 3000, "Velostatin significantly reduced C-reactive protein compared with placebo.");
  const { answer, reasoning } = await new BuiltinJudgeHandler().assess("Is velostatin effective for sepsis?", [marker]);
  expect(answer).toBe("insufficient");
  expect(reasoning).toContain("markers");
});

test("trials in children do not outvote one in the patients asked about", async () => {
  const children = ["c1", "c2"].map((id, at) => trial(id, 1500 + at, HELPS, { who: "children" }));
  expect((await assess(...children, trial("a", 3000, FAILS))).answer).toBe("no");
});

test("a combination does not answer for one of its parts", async () => {
  const title = "Velostatin plus hydrocortisone in sepsis: a randomised trial";
  expect((await assess(trial("a", 3000, HELPS, { title }))).answer).toBe("uncertain");
});

test("papers on one trial count once, with no registry number", async () => {
  const again = ["a", "b", "c"].map((id) => trial(id, 437, HELPS, { author: "Ames" }));
  expect((await assess(...again)).reasoning).toContain("rests on 1 randomised trial.");
  const renamed = ["a", "b"].map((id) => trial(id, 9297, HELPS));
  expect((await assess(...renamed)).reasoning).toContain("rests on 1 randomised trial.");
  const others = ["a", "b"].map((id) => trial(id, 437, HELPS));
  expect((await assess(...others)).reasoning).toContain("rests on 2 randomised trials.");
});

test.each([
  ["yes", "Low grip strength was associated with poor survival after hip surgery."],
  ["no", "These results cast doubt on grip strength as a marker of survival after hip surgery."],
])("a general question gets %s from an untitled abstract", async (answer, conclusion) => {
  const content = `AIM: To see whether grip strength is a marker of survival after hip surgery.\nMETHODS: We followed a cohort of 400 patients.\nCONCLUSIONS: ${conclusion}`;
  const question = "Is grip strength a marker of survival after hip surgery?";
  expect((await new BuiltinJudgeHandler().assess(question, [paper("a", "Untitled", content)])).answer).toBe(answer);
});

test("a narrative review alone does not settle whether a drug works", async () => {
  const content =
    "We review the literature on aspirin in sepsis.\nCONCLUSIONS: Aspirin did not reduce mortality in sepsis.";
  const opinion = paper("a", "Aspirin in sepsis: a narrative review", content, { publicationTypes: ["Review"] });
  const { answer } = await new BuiltinJudgeHandler().assess("Does aspirin reduce mortality in sepsis?", [opinion]);
  expect(answer).toBe("uncertain");
});

const NO_MORE = "Velostatin did not increase bleeding compared with placebo";
test.each([
  ["one trial's words", "uncertain", [`${NO_MORE}.`]],
  [
    "one trial of something else",
    "uncertain",
    ["Fewer patients had bleeding than with placebo (OR 0.5, 95% CI 0.3 to 0.9)."],
  ],
  ["one trial's narrow interval", "no", [`${NO_MORE} (RR 0.98, 95% CI 0.88 to 1.09).`]],
  ["two trials", "no", [`${NO_MORE}.`, `${NO_MORE}.`]],
])("asked if a drug causes a harm, %s gives %s", async (_, answer, findings) => {
  const trials = findings.map((finding, at) => trial(`t${at}`, 2000 + 100 * at, finding));
  expect((await new BuiltinJudgeHandler().assess("Does velostatin cause bleeding?", trials)).answer).toBe(answer);
});
