import { expect, test } from "vitest";
import { MockJudgeHandler, RateLimitError, SearchError } from "../../src/index.js";
import { assessmentReply, silence, startModelServer } from "../support/model-server.js";
import {
  endlessTool,
  forever,
  NEGATIVE,
  neverSatisfied,
  openApp,
  PLAN,
  POSITIVE,
  QUESTION,
  toolGiving,
  wantsMore,
} from "./setup.js";

const purposes = ({ searches }) => searches.map(({ purpose }) => purpose);
const failing = (error) => () => Promise.reject(error);

test.each([
  ["yes", POSITIVE],
  ["no", NEGATIVE],
])("enough evidence for %s stops the run after one round", async (answer, evidence) => {
  const { app } = await openApp({ tools: [toolGiving(evidence)] });
  const run = await app.research(QUESTION);
  expect(run).toMatchObject({ status: "complete", stopReason: "sufficient", report: { answer }, warnings: [] });
  expect(purposes(run)).toEqual(["topic", "reviews", "trials"]);
});

test("a round that finds nothing new ends the run, and is not judged again", async () => {
  const judge = neverSatisfied();
  const { app } = await openApp({ tools: [toolGiving(POSITIVE)], judge });
  const run = await app.research(QUESTION);
  expect([run.stopReason, judge.calls.length]).toEqual(["no-new-evidence", 1]);
  expect(purposes(run)).toEqual(["topic", "reviews", "trials", "follow-up"]);
});

test.each([
  [{ maxRounds: 3 }, 3],
  [{}, 10],
])("with %j the run stops after %i rounds", async (options, rounds) => {
  const judge = neverSatisfied();
  const { app } = await openApp({ tools: [endlessTool()], judge });
  const run = await app.research(QUESTION, options);
  expect([run.stopReason, judge.calls.length]).toEqual(["max-rounds", rounds]);
  expect(run.report.limits.join()).toContain("limit of rounds");
});

test("the run stops before it overspends its tokens", async () => {
  const scripted = neverSatisfied();
  const assess = (question, evidence, { onUsage }) => {
    onUsage({ inputTokens: 1800, outputTokens: 200 });
    return scripted.assess(question, evidence);
  };
  const { app } = await openApp({ tools: [endlessTool()], judge: { assess } });
  const run = await app.research(QUESTION, { maxTokens: 9000 });
  expect(run).toMatchObject({ status: "complete", stopReason: "budget" });
  expect(run.usage).toMatchObject({ modelCalls: 3, inputTokens: 5400, outputTokens: 600 });
});

test("when time runs out, a source that hangs is given up and the rest is reported", async () => {
  const { app } = await openApp({
    tools: [toolGiving(POSITIVE.slice(0, 1)), toolGiving(forever, "stuck")],
    judge: neverSatisfied(),
  });
  const run = await app.research(QUESTION, { maxMinutes: 0.05 });
  expect(run).toMatchObject({ status: "complete", stopReason: "budget", evidence: [{ id: POSITIVE[0].id }] });
  expect(run.warnings.join()).toMatch(/stuck failed.*time budget/);
});

test("a model that runs out of time is said to have been replaced", async () => {
  const server = await startModelServer({ plan: PLAN, "*": silence });
  const { app } = await openApp({ tools: [toolGiving(POSITIVE)], env: server.env });
  const run = await app.research(QUESTION, { maxMinutes: 0.05 });
  expect(run.report.answer).toBe("yes");
  expect(run.warnings).toEqual([expect.stringMatching(/the built-in judge was used instead.*time budget/)]);
});

test("time that runs out before any source answers is not called an outage", async () => {
  const server = await startModelServer({ "*": silence });
  const { app } = await openApp({ tools: [toolGiving(POSITIVE)], env: server.env });
  const run = await app.research(QUESTION, { maxMinutes: 0.01 });
  expect(run).toMatchObject({ status: "failed", stopReason: "budget", report: null });
  expect(run.warnings.join()).toContain("--max-minutes");
});

test.each([new SearchError("Down."), new RateLimitError("Too many requests."), new TypeError("A bug.")])(
  "with every source failing (%s) there is no report and no judgement",
  async (error) => {
    const judge = new MockJudgeHandler();
    const { app } = await openApp({ tools: [toolGiving(failing(error))], judge });
    const run = await app.research(QUESTION);
    expect(run).toMatchObject({ status: "failed", stopReason: "sources-unavailable", report: null });
    expect([judge.calls, run.warnings]).toEqual([[], [`A search of mine failed. ${error.message}`]]);
  },
);

test.each(["systematic review", "randomized controlled trial"])(
  "evidence is not enough until the search for a %s has been answered",
  async (design) => {
    const failingTimes = (times) =>
      toolGiving((query) => (query.includes(design) && times-- > 0 ? failing(new SearchError("Down."))() : POSITIVE));
    const { app } = await openApp({ tools: [failingTimes(1), { ...failingTimes(99), name: "broken" }] });

    const recovered = await app.research(QUESTION, { sources: ["mine"] });
    const broken = await app.research(QUESTION, { sources: ["broken"] });

    expect(recovered.stopReason).toBe("sufficient");
    expect(recovered.searches.filter(({ query }) => query.includes(design)).map(({ error }) => error)).toEqual([
      "Down.",
      undefined,
    ]);
    expect([broken.assessment.sufficient, broken.stopReason]).toEqual([true, "no-new-evidence"]);
  },
);

test("a source that cannot search by design never makes the evidence enough", async () => {
  const { app } = await openApp({ tools: [{ ...toolGiving(POSITIVE), toQuery: () => "sumatriptan" }] });
  expect((await app.research(QUESTION)).stopReason).toBe("no-new-evidence");
});

test("a model's call for another search is followed, with the subject kept", async () => {
  const asksAgain = assessmentReply({ ...wantsMore(1), nextSearchQueries: ["nasal spray"] });
  const server = await startModelServer({ assessment: [asksAgain, assessmentReply()] });
  const { app } = await openApp({ tools: [endlessTool()], env: server.env });
  const run = await app.research(QUESTION);
  expect([run.stopReason, run.searches.at(-1).query]).toEqual(["sufficient", "sumatriptan nasal spray"]);
});

test("an interruption while searching keeps what the faster source found", async () => {
  const interrupt = new AbortController();
  const { app, journalOf } = await openApp({ tools: [toolGiving(POSITIVE), toolGiving(forever, "stuck")] });
  const running = app.research(QUESTION, { signal: interrupt.signal });
  await expect
    .poll(async () => (await journalOf((await app.runs.list())[0])).filter(({ kind }) => kind === "search").length, {
      timeout: 20_000,
    })
    .toBe(3);

  interrupt.abort();

  const run = await running;
  expect(run).toMatchObject({ status: "interrupted", stopReason: "interrupted", warnings: [] });
  expect([run.evidence.length, run.report.claims.length > 0]).toEqual([4, true]);
  expect(await app.runs.get(run.id)).toEqual(run);
});

test.each(["assessment", "draft"])("an interruption during the %s is not blamed on the model", async (step) => {
  const interrupt = new AbortController();
  const cutShort = () => {
    interrupt.abort();
    return silence();
  };
  const server = await startModelServer({ plan: PLAN, assessment: assessmentReply(), [step]: cutShort });
  const { app } = await openApp({ tools: [toolGiving(POSITIVE)], env: server.env });

  const run = await app.research(QUESTION, { signal: interrupt.signal });

  expect(run).toMatchObject({ status: "interrupted", warnings: [], report: { answer: "yes" } });
  expect(server.calls.at(-1).name).toBe(step);
});
