import { describe, expect, test } from "vitest";
import { BuiltinJudgeHandler } from "../../../src/index.js";
import { paper } from "../../support/evidence.js";
import { HELPS, QUESTION, review, trial } from "../../support/sepsis-studies.js";

const assess = (question, ...evidence) => new BuiltinJudgeHandler().assess(question, evidence);
const answerTo = async (question, ...evidence) => (await assess(question, ...evidence)).answer;
const rct = (title, arms, result) =>
  paper("a", title, `METHODS: We randomly assigned 900 patients with gout to ${arms}.\nRESULTS: ${result}`);
const against = (result, arms = "velovastatin or placebo") =>
  rct("Velovastatin in gout: a randomised trial", arms, result);

describe("a comparison with another treatment does not say whether a drug works", () => {
  test.each([
    ["calcium channel blockers", "beta-blockers"],
    ["ACE inhibitors", "proton pump inhibitors"],
    ["statins", "fibrates"],
  ])("a review of %s against %s", async (asked, other) => {
    const headToHead = paper(
      "r",
      `Meta-analysis of trials comparing ${other} and ${asked}`,
      `METHODS: We searched MEDLINE for randomised trials.\nRESULTS: Mortality was not significantly different with ${other} vs ${asked} (OR 0.99, 95% CI 0.91 to 1.08).`,
    );
    expect(await answerTo(`Do ${asked} reduce mortality?`, headToHead)).toBe("insufficient");
  });

  test("a trial against a treatment whose name is unknown", async () => {
    const herb = against("Pain was similar in the two groups.", "velovastatin or feverfew");
    expect(await answerTo("Does velovastatin reduce pain in gout?", herb)).toBe("insufficient");
    expect(
      await answerTo("Does velovastatin reduce pain in gout?", against("Pain was similar in the two groups.")),
    ).toBe("no");
  });
});

test.each([
  ["Zorbex was significantly better than velovastatin and placebo.", "insufficient"],
  ["Rates of compliance did not differ between the groups.", "insufficient"],
  ["Adjustment for age did not alter the superiority of velovastatin.", "insufficient"],
  ["No difference was detected between the left and the right foot.", "insufficient"],
  ["Velovastatin had a greater effect than placebo on symptoms.", "yes"],
  ["Velovastatin showed a dose-response relationship for reduction in swelling, against placebo.", "yes"],
  ["Baseline urate was associated with more pain.", "insufficient"],
  ["Before treatment, pain did not differ between the groups.", "insufficient"],
  ["Velovastatin was better than placebo, with fewer withdrawals for lack of efficacy.", "yes"],
])("is it effective, if %s: %s", async (result, answer) => {
  expect(await answerTo("Is velovastatin effective for gout?", against(result))).toBe(answer);
});

test("the progression of another disease is not the one asked about", async () => {
  const question = "Does velovastatin slow the progression of gout?";
  const of = (disease) => against(`Progression of ${disease} was lower with velovastatin than with placebo.`);
  expect([await answerTo(question, of("gout")), await answerTo(question, of("retinopathy"))]).toEqual([
    "yes",
    "insufficient",
  ]);
});

test("a list of other end points does not answer for one that it leaves out", async () => {
  const listing = (list) =>
    rct(
      "Velovastatin in gout",
      "velovastatin or placebo. Secondary outcomes included stroke and fracture",
      `There were no significant differences in the other end points that were measured, including ${list}.`,
    );
  expect(await answerTo("Does velovastatin prevent stroke?", listing("fracture"))).toBe("insufficient");
});

describe("one drug against another", () => {
  const versus = (result) => rct("Velovastatin versus lumafenac in gout", "velovastatin or lumafenac", result);
  const BETTER = "Is velovastatin better than lumafenac for gout?";
  const SAFER = "Is velovastatin safer than lumafenac?";

  test.each([
    [BETTER, "Both velovastatin and lumafenac were highly effective.", "insufficient"],
    [BETTER, "Newer drugs were of similar efficacy to velovastatin in terms of flare control.", "insufficient"],
    [BETTER, "Velovastatin was more effective than lumafenac.", "yes"],
    [SAFER, "Exercise tolerance was similar with velovastatin and lumafenac.", "insufficient"],
    [SAFER, "Both drugs were well tolerated.", "insufficient"],
    [SAFER, "Adverse events were similar with velovastatin and lumafenac.", "no"],
    [SAFER, "Velovastatin caused fewer adverse events than lumafenac.", "yes"],
  ])("%s %s: %s", async (question, result, answer) => {
    expect(await answerTo(question, versus(result))).toBe(answer);
  });

  test("no advantage is not worded as no benefit", async () => {
    const { reasoning } = await assess(BETTER, versus("Efficacy did not differ between velovastatin and lumafenac."));
    expect(reasoning).toContain("no advantage of velovastatin over lumafenac in gout");
  });
});

describe("harms", () => {
  const CAUSES = "Does velovastatin cause rash?";

  test("a series with no control cannot clear a drug, and a controlled trial can", async () => {
    const series = paper(
      "s",
      "A registry of velovastatin: a cohort study",
      "METHODS: This retrospective cohort study included 5000 patients given velovastatin.\nCONCLUSIONS: Velovastatin was not associated with rash.",
    );
    expect(await answerTo(CAUSES, series)).toBe("insufficient");
    const measured = against(
      "Velovastatin did not increase rash compared with placebo (RR 0.98, 95% CI 0.88 to 1.09).",
    );
    expect(await answerTo(CAUSES, measured)).toBe("no");
  });

  test("a ratio is the treated group's, under whatever name", async () => {
    const result =
      "In all, 34 in the statin group and 13 in the placebo group had rash (relative risk 2.7, 95% CI 1.4 to 5.0).";
    expect(await answerTo(CAUSES, against(result))).toBe("yes");
  });

  test("figures after an opening comparison are the subject's first", async () => {
    const result = "Compared with placebo, more velovastatin patients slept badly and had rash (20% vs 2%; p = .001).";
    expect(await answerTo(CAUSES, against(result))).toBe("yes");
  });

  test("'well tolerated' does not make a drug safe beside a harm that it raised", async () => {
    const [praise, excess] = [
      "Velovastatin was well tolerated.",
      "Rash was more common with velovastatin than with placebo (12% vs 4%).",
    ];
    expect(await answerTo("Is velovastatin safe?", against(praise))).toBe("uncertain");
    const counted = against("Adverse events were similar with velovastatin and placebo.");
    expect(await answerTo("Is velovastatin safe?", counted)).toBe("yes");
    expect(await assess("Is velovastatin safe?", against(`${excess}\nCONCLUSIONS: ${praise}`))).toMatchObject({
      answer: "uncertain",
      details: { keyFindings: [excess] },
    });
  });
});

describe("which studies count", () => {
  test("a review's bare 'no difference' does not silence the trials that it would hold", async () => {
    const trials = ["a", "b", "c"].map((id) => trial(id, 2000, HELPS, { year: 2001 }));
    const bare = review("r", 6000, "Velostatin did not reduce mortality.", { year: 2010 });
    expect(await answerTo(QUESTION, bare, ...trials)).not.toBe("no");
  });

  test("a review of one disease does not stand for trials in another", async () => {
    const ofGout = paper(
      "r",
      "Velostatin in patients with gout: a meta-analysis",
      "METHODS: We searched MEDLINE for placebo-controlled trials.\nRESULTS: Velostatin did not reduce mortality.",
      { citation: { date: "2010" } },
    );
    const { reasoning } = await assess(
      "Does velostatin reduce mortality?",
      ofGout,
      trial("a", 900, HELPS, { year: 2001 }),
    );
    expect(reasoning).toContain("1 systematic review and 1 randomised trial");
  });

  test("reviews of different patients that point opposite ways leave it uncertain", async () => {
    const of = (disease, size, verb) =>
      paper(
        disease,
        `Velostatin in patients with ${disease}: a meta-analysis`,
        `METHODS: We searched MEDLINE for placebo-controlled trials.\nRESULTS: We included 12 trials with ${size} patients.\nCONCLUSIONS: Velostatin ${verb} mortality.`,
        { citation: { date: "2010" } },
      );
    const reviews = [of("gout", 20000, "reduced"), of("sepsis", 900, "increased")];
    expect(await answerTo("Does velostatin reduce mortality?", ...reviews)).toBe("uncertain");
  });

  test("a reprint is counted once", async () => {
    const twice = ["Velostatin in sepsis", "[Septic patients given velostatin: a double-blind study]"].map(
      (title, at) => trial(`t${at}`, 900, HELPS, { title, author: "Berg", year: 2001 + at }),
    );
    expect((await assess(QUESTION, ...twice)).reasoning).toContain("rests on 1 randomised trial.");
  });
});
