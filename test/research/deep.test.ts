import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { classNamed } from "../../src/planning/drug-classes.js";
import { readQuestion } from "../../src/planning/read-question.js";
import { memberQuestions, planSubQuestions } from "../../src/planning/sub-questions.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { verifyClaim } from "../../src/report/verify/verify-claim.js";
import { paper } from "../support/evidence.js";
import { assessmentReply, startModelServer } from "../support/model-server.js";
import { study } from "../support/registered-trials.js";
import { forever, openApp, PLAN, POSITIVE, QUESTION, toolGiving, trialFinding } from "./setup.js";

const deep = { mode: "deep" };
const HARM = "Adverse events with sumatriptan included chest tightness in 4% of patients.";
const DOSE = "The higher dose of sumatriptan gave no more relief than the lower dose.";
const GROUP = "In adolescents, sumatriptan was followed by relief in 51% of attacks.";
const MOUSE = "Sumatriptan inhibited the release of CGRP through a receptor mechanism in mice.";
const RECORDS = [
  ...POSITIVE,
  trialFinding("Peru", 90, HARM, "Sumatriptan was safe and well tolerated."),
  trialFinding("Fiji", 80, DOSE, "Further trials of sumatriptan dosing are needed."),
  trialFinding("Mali", 70, GROUP, "The trial was completed."),
  paper(
    "mouse",
    "Sumatriptan in a mouse model of acute migraine",
    `METHODS: Mice were given sumatriptan.\nRESULTS: ${MOUSE}`,
  ),
];
const memberTrial = (drug: string) =>
  paper(
    drug,
    `Efficacy of ${drug} for acute migraine: a randomized controlled trial`,
    `METHODS: We randomly assigned 600 adults with acute migraine to ${drug} or placebo.\nCONCLUSIONS: In this trial ${drug} was effective for acute migraine.`,
  );

const sectionOf = ({ report }, title: string) => report.sections.find((section) => section.title === title);
const textsIn = (run, title: string) => sectionOf(run, title).claims.map((at) => run.report.claims[at].text);

describe("the plan", () => {
  test.each([
    [QUESTION, "harms mechanism populations dose"],
    ["Do statins cause diabetes?", "benefit harms mechanism populations dose"],
    ["What are the side effects of lecanemab?", "benefit mechanism populations dose"],
    ["How does metformin work?", "benefit harms populations dose"],
    ["Does knee arthroscopy improve pain in osteoarthritis?", "harms mechanism populations"],
    ["What causes migraine?", "mechanism populations"],
  ])("for “%s” asks about %s", async (question, topics) => {
    const { subQuestions } = await planSubQuestions(question, readQuestion(question), []);
    expect(subQuestions.map(({ topic }) => topic).join(" ")).toBe(topics);
  });

  test("puts a member in the class's place, and takes no single drug for a class", () => {
    const question = "Do high-dose statins prevent stroke?";
    const [member] = memberQuestions(question, readQuestion(question), ["atorvastatin"]);
    expect(member.question).toBe("Do high-dose atorvastatin prevent stroke?");
    expect(["nystatin", "sumatriptan", "non-statin therapy"].map(classNamed)).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe("with no model", () => {
  test("gives one answer, checked findings in their sections, none twice, and one list of references", async () => {
    const { app } = await openApp({ tools: [toolGiving(RECORDS)] });
    const run = await app.research(QUESTION, deep);
    expect(run.report.answer).toBe("yes");
    expect(textsIn(run, "Harms")).toEqual([HARM]);
    expect(textsIn(run, "Mechanism")).toEqual([MOUSE]);
    const markdown = renderMarkdown(run);
    for (const claim of run.report.claims) expect(verifyClaim(claim, run.evidence).verified).toBe(true);
    for (const sentence of [DOSE, GROUP, MOUSE]) expect(markdown.split(sentence)).toHaveLength(2);
    expect(markdown).not.toContain("Further trials");
    expect(markdown.match(/^## References/gm)).toHaveLength(1);
    expect((await app.runs.get(run.id)).report.sections).toEqual(run.report.sections);
  });

  test("tells a section with nothing from one whose searches failed", async () => {
    const tool = toolGiving((query) => (query.includes("adverse") ? Promise.reject(new Error("down")) : POSITIVE));
    const run = await (await openApp({ tools: [tool] })).app.research(QUESTION, deep);
    expect(sectionOf(run, "Harms").note).toMatch(/^No search on this was completed/);
    expect(renderMarkdown(run)).toMatch(/## Dose\n\n.*\n\nNo finding on this was picked out/);
  });

  test("searches and reports a class by member, with those met only in the records", async () => {
    const tool = toolGiving(["rizatriptan", "avitriptan"].map(memberTrial));
    const run = await (await openApp({ tools: [tool] })).app.research(
      "Are triptans effective for acute migraine?",
      deep,
    );
    for (const drug of ["rizatriptan", "frovatriptan", "avitriptan"])
      expect(run.searches.some(({ query }) => query.startsWith(drug))).toBe(true);
    expect(sectionOf(run, "Avitriptan").seeAlso).toEqual(["avitriptan"]);
    expect(renderMarkdown(run)).toMatch(/Frovatriptan:\*\* No finding/);
  });

  test("searches side by side, and writes the same report whichever branch is quickest", async () => {
    async function research(delay: (turn: number) => number) {
      let [turn, underWay, most] = [0, 0, 0];
      const tool = toolGiving(async (query) => {
        most = Math.max(most, ++underWay);
        await sleep(delay(turn++));
        underWay--;
        return RECORDS.filter((_, at) => (at + query.length) % 3 > 0);
      });
      const { report, evidence, searches } = await (await openApp({ tools: [tool] })).app.research(QUESTION, deep);
      expect(most).toBeGreaterThanOrEqual(8);
      return { report, evidence, queries: searches.map(({ query }) => query) };
    }
    expect(await research((turn) => 100 + 15 * turn)).toEqual(await research((turn) => 250 - 15 * turn));
  });

  test("sends no search twice, and lists the registry's trials once", async () => {
    const { app, services } = await openApp({ trials: [study(1)] });
    const run = await app.research(QUESTION, deep);
    const sent = services.requests
      .filter(({ path }) => !path.includes("efetch"))
      .map(({ path, params }) => `${path}?${params}`);
    expect(sent).toEqual([...new Set(sent)]);
    expect(run.report.trials).toHaveLength(1);
    expect(run.trialCheck.searches.filter(({ source }) => source === "clinicaltrials")).toHaveLength(1);
  }, 60_000);

  test("reports from what it has when interrupted, and fails when no source answers", async () => {
    const stop = new AbortController();
    const tool = toolGiving((query) => (query.includes("mechanism") ? forever() : RECORDS));
    const onEvent = ({ type }) => type === "judge_complete" && stop.abort();
    const run = await (await openApp({ tools: [tool] })).app.research(QUESTION, {
      ...deep,
      signal: stop.signal,
      onEvent,
    });
    expect(run.status).toBe("interrupted");
    expect(textsIn(run, "Harms")).toEqual([HARM]);

    const { app } = await openApp({ tools: [toolGiving(() => Promise.reject(new Error("down")))] });
    expect(await app.research(QUESTION, deep)).toMatchObject({ status: "failed", stopReason: "sources-unavailable" });
  });
});

describe("with a model", () => {
  const claim = (text: string, quote = HARM) => ({
    text,
    support: [{ evidenceId: "Peru", quote }],
    stance: null,
    theme: null,
  });
  const WORDED = "Chest tightness occurred in 4% of patients with sumatriptan.";
  const script = {
    plan: PLAN,
    sub_questions: {
      topics: [
        { topic: "dose", terms: ["100 mg", "x) OR (y"] },
        { topic: "astrology", terms: [] },
      ],
    },
    assessment: assessmentReply(),
    draft: ({ prompt }) => ({
      claims: prompt.includes("What are the harms")
        ? [claim(WORDED), claim("Sumatriptan caused strokes in 40% of patients.")]
        : [],
      summary: null,
    }),
    repair: { claims: [] },
  };

  test("takes its choice of topics but keeps the harms, and shows only its checked claims", async () => {
    const { env } = await startModelServer(script);
    const run = await (await openApp({ tools: [toolGiving(RECORDS)], env })).app.research(QUESTION, deep);
    expect(run.subQuestions.map(({ topic }) => topic)).toEqual(["harms", "dose"]);
    expect(run.subQuestions[1].understanding.outcome.at(-1)).toBe("100 mg");
    expect(textsIn(run, "Harms")).toEqual([WORDED]);
    expect(run.report.rejectedClaims).toHaveLength(1);
    expect(renderMarkdown(run)).not.toContain("strokes");
  });

  test("quotes the studies in sections that the budget cannot pay for", async () => {
    const { env, calls } = await startModelServer(script);
    const { app } = await openApp({ tools: [toolGiving(RECORDS)], env });
    const run = await app.research(QUESTION, { ...deep, maxTokens: 6000 });
    expect(calls.some(({ prompt }) => prompt.includes("What are the harms"))).toBe(false);
    expect(textsIn(run, "Harms")).toEqual([HARM]);
  });
});
