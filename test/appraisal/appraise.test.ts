import { expect, test } from "vitest";
import { appraise, appraiseRecord } from "../../src/appraisal/appraise.js";
import { paper } from "../support/evidence.js";

const read = (content: string, extra = {}, title = "Zinc and colds") =>
  appraiseRecord(paper("a", title, content, extra));

test("each value keeps the words that it came from", async () => {
  const method = "In a double-blind trial, 120 adults were randomly assigned to zinc or placebo.";
  expect(await appraise(paper("a", "Zinc and colds", `METHODS: ${method}`))).toEqual({
    design: "rct",
    participants: 120,
    subjects: "people",
    blinding: "double",
    preprint: false,
    basis: { design: "randomly assigned to", participants: method, subjects: "adults", blinding: "double-blind" },
  });
});

test("unknown stays unknown", () => {
  expect(read("")).toEqual({
    design: "other",
    participants: null,
    subjects: null,
    blinding: null,
    preprint: false,
    basis: {},
  });
});

test.each([
  ["animal", "Forty mice were randomised to zinc or saline. Survival was longer with zinc."],
  ["in-vitro", "Cultured HeLa cells were incubated with zinc. Viral load fell."],
  ["non-randomized", "METHODS: In a non-randomised study, 40 patients took zinc."],
  [
    "observational",
    "BACKGROUND: A randomised trial found a benefit.\nMETHODS: We did a retrospective study of 90 patients.",
  ],
  ["observational", "METHODS: We surveyed 900 randomly selected adults.\nCONCLUSIONS: A randomised trial is needed."],
  ["observational", "METHODS: We used Mendelian randomisation in 9,000 adults."],
  ["systematic-review", "METHODS: We searched MEDLINE and Embase for randomised trials of zinc."],
  ["protocol", "METHODS: In this randomised trial 200 adults will be randomised to zinc or placebo."],
  ["case-report", "A 54-year-old woman lost her sense of smell after taking zinc."],
  ["review", "Zinc is widely used. We review the randomised trials."],
])("the text alone shows the design %s: %j", (design, content) => {
  expect(read(content).design).toBe(design);
});

test.each([
  ["other", "The value of zinc", "METHODS: A Markov model used data from a phase III randomised trial."],
  ["other", "The value of zinc", "METHODS: Patients were followed in a simulation model fed by a phase 3 trial."],
  ["other", "Zinc in practice", "METHODS: We compared the label with the criteria of the pivotal clinical trial."],
  ["review", "Zinc: appropriate use recommendations", "METHODS: We drew on the phase 3 clinical trial."],
  ["rct", "The value of zinc", "METHODS: 300 patients were randomised to zinc or placebo. A Markov model gave costs."],
  ["non-randomized", "Zinc and colds", "METHODS: In a phase 2 trial, 40 patients took zinc."],
])("mentioning a trial is not being one: %s, %s, %j", (design, title, content) => {
  expect(read(content, {}, title).design).toBe(design);
});

const RCT = "Randomized Controlled Trial";
test.each([
  ["rct", { publicationTypes: [RCT], mesh: ["Humans"] }],
  ["rct", { publicationTypes: ["Letter", RCT] }],
  ["other", { publicationTypes: ["Letter", "Comment", RCT] }],
  ["review", { publicationTypes: ["Review"], mesh: ["*Randomized Controlled Trials as Topic/methods"] }],
  ["other", { mesh: ["Randomized Controlled Trials as Topic", "Meta-Analysis as Topic"] }],
  ["animal", { publicationTypes: [RCT], mesh: ["Animals", "Dogs"] }],
  ["protocol", { publicationTypes: ["Clinical Trial Protocol", RCT] }],
  ["systematic-review", { publicationTypes: ["Review", "Meta-Analysis"] }],
])("indexing shows the design %s: %j", (design, indexing) => {
  expect(read("", indexing).design).toBe(design);
});

test("a protocol indexed as a trial is a protocol", () => {
  expect(read("", { publicationTypes: [RCT] }, "Zinc: study protocol for a randomised trial").design).toBe("protocol");
});

test("the text decides when a record is indexed under both people and animals", () => {
  const mesh = ["Humans", "Animals"];
  expect(read("METHODS: Mice bearing human tumours were given zinc.", { mesh }).subjects).toBe("animals");
  expect(read("METHODS: We gave porcine insulin to 30 patients.", { mesh }).subjects).toBe("people");
});

test("a systematic review of animal studies is not about people", () => {
  const appraisal = read("METHODS: We pooled 12 studies in rats (n = 300).", {}, "Zinc in rats: a meta-analysis");
  expect(appraisal).toMatchObject({ design: "systematic-review", subjects: "animals", participants: null });
});

test.each([
  [122, "One hundred and twenty-two patients were randomised."],
  [240, "Of 1,530 patients screened, 240 were randomised and 221 completed the trial."],
  [1204, "Between 1998 and 2003, 1,204 women aged 50 to 70 years were enrolled at 12 centres."],
  [101, "Patients were randomised to zinc (n = 50) or placebo (n = 51)."],
  [129, "Sixty-one patients were allocated to zinc and 68 to placebo."],
  [42, "In total, 42 patients (21 patients in each group) were included."],
  [90, "We enrolled 90 children with type 1 diabetes; 12 children withdrew."],
  [null, "We randomised 30 schools for 12 weeks."],
  [null, "Patients were randomised. Nausea occurred in 12 patients (8%)."],
])("the sample size is %s: %j", (participants, content) => {
  expect(read(`METHODS AND RESULTS: ${content}`).participants).toBe(participants);
});

test.each([
  [
    5400,
    "We included 18 trials with 5,400 participants. Colds were shorter (RR 0.8, 95% CI 0.7 to 0.9; 900 participants).",
  ],
  [null, "The trials ranged from 20 to 300 participants."],
  [null, "Twelve studies included 2,300 cases and 2,100 controls."],
])("a review's pooled total is %s: %j", (participants, content) => {
  expect(read(`RESULTS: ${content}`, {}, "Zinc: a systematic review").participants).toBe(participants);
});

test.each([
  [
    "double",
    "After a single-blind run-in, adults were randomised to double-blind treatment and an open-label extension.",
  ],
  ["single", "This was an assessor-blinded randomised trial."],
  ["open", "This randomised trial was not blinded."],
  [null, "Adults were randomised to open or keyhole surgery."],
])("blinding is %s: %j", (blinding, content) => {
  expect(read(`METHODS: ${content}`).blinding).toBe(blinding);
});

test("a registration is read from its fields, and planned enrolment is not a size", () => {
  const registration = {
    status: "COMPLETED",
    allocation: "RANDOMIZED",
    masking: "QUADRUPLE",
    enrollment: 80,
    conditions: [],
    interventions: [],
    hasResults: false,
  };
  const registered = (enrollmentType: string) =>
    read("Zinc protects mice.", { registration: { ...registration, enrollmentType } });
  expect(registered("ACTUAL")).toMatchObject({
    design: "rct",
    subjects: "people",
    blinding: "double",
    participants: 80,
  });
  expect(registered("ESTIMATED").participants).toBeNull();
});

test.each([
  [true, { preprint: true }],
  [true, { citation: { journal: "medRxiv" } }],
  [true, { citation: { doi: "10.1101/2020.03.22.20040758" } }],
  [false, { citation: { doi: "10.1101/gr.123456.111" } }],
])("preprint is %s: %j", (preprint, extra) => {
  expect(read("", extra).preprint).toBe(preprint);
});
