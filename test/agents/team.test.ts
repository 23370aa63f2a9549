import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { createAgent } from "../../src/agents/index.js";
import { magenticMode } from "../../src/agents/magentic-mode.js";
import { checkMagenticRequirements } from "../../src/app/magentic-requirements.js";
import { parseSettings } from "../../src/app/settings.js";
import { ConfigurationError } from "../../src/domain/errors.js";
import { parseResearchRequest } from "../../src/domain/request.js";
import { createJudgeHandler } from "../../src/judges/create-judge.js";
import { readQuestion } from "../../src/planning/read-question.js";
import { startBudget } from "../../src/research/budget.js";
import { recordedModel } from "../../src/research/recorded-models.js";
import { openJournal } from "../../src/runs/journal.js";
import { QuickJsSandbox } from "../../src/sandbox/quickjs.js";
import { endlessTool, POSITIVE, QUESTION, toolGiving } from "../research/setup.js";
import { paper } from "../support/evidence.js";
import { callTools, httpReply, startModelServer } from "../support/model-server.js";
import { NOT_ENOUGH, picks, research, runTeam, startTeamServer } from "./setup.js";

const searchFor = (query: string) => callTools(["search", { query, source: "all" }]);
const pharmacist = (execute) =>
  createAgent({
    name: "pharmacist",
    description: "knows doses",
    instructions: "Look up doses.",
    tools: [{ name: "dose_of", description: "A drug's dose", parameters: z.object({ drug: z.string() }), execute }],
  });

describe.each(["openai", "anthropic", "huggingface", "ollama", "openai-compatible"])("%s", (provider) => {
  test("agents call tools, are told their mistakes, and the run ends in a checked report", async () => {
    const tool = endlessTool();
    const { run, calls, callsTo } = await runTeam(
      {
        manager: picks("searcher", "judge", "reporter"),
        search: [
          callTools(["search", '{"query": "cut of'], ["no such!", {}], ["search", { query: 7 }]),
          searchFor("sumatriptan recurrence"),
          "Done.",
        ],
        assess_evidence: callTools(["assess_evidence"]),
        write_report: callTools(["write_report"]),
      },
      { provider: { provider, models: provider === "openai-compatible" ? ["local"] : undefined }, tools: [tool] },
    );
    const [first, , last] = callsTo("search");
    expect(first.tools.map(({ name }) => name)).toEqual(["search", "read_full_text", "follow_citations"]);
    expect(first.tools[0].parameters.required).toContain("query");
    expect(last.results.join("|")).toMatch(/do not fit.*no such tool.*do not fit.*Found 1 new record/s);
    expect(tool.search.mock.lastCall[0]).toBe("sumatriptan recurrence");
    expect(run).toMatchObject({ status: "complete", stopReason: "sufficient", report: { answer: "yes" } });
    expect(run.team.rounds.map(({ agent }) => agent)).toEqual(["searcher", "judge", "reporter"]);
    expect(run.usage.modelCalls).toBe(calls.length);
    expect(run.team.ledger.facts[0]).toContain("97%");
    expect(JSON.stringify(run.report)).not.toContain("97%");
  });
});

test("an unknown agent stalls three times a plan, and the third plan is the last", async () => {
  const { run, callsTo } = await runTeam({ manager: picks("wizard") });
  expect(run).toMatchObject({ stopReason: "stalled", report: { answer: "yes" }, team: { resets: 2 } });
  expect([callsTo("manager").length, callsTo("ledger").length]).toEqual([9, 3]);
  expect(callsTo("manager")[1].prompt).toContain("no such agent");
});

test.for([
  [25, 10],
  [2, 2],
])("asked for %i rounds, a busy team gets %i", async ([maxRounds, rounds]) => {
  let count = 0;
  const search = ({ results }) => (results.length > 0 ? "Done." : searchFor(`dose${++count}`));
  const { run } = await runTeam({ manager: picks("searcher"), search }, { tools: [endlessTool()], maxRounds });
  expect([run.stopReason, run.team.rounds.length]).toEqual(["max-rounds", rounds]);
});

test("a model that never stops calling tools is stopped with calls left for the report", async () => {
  let count = 0;
  const script = { manager: picks("searcher"), search: () => searchFor(`dose${++count}`) };
  const { run, calls, callsTo } = await runTeam(script, { tools: [endlessTool()] });
  expect(calls.length).toBeGreaterThan(60);
  expect(calls.length).toBeLessThanOrEqual(80);
  expect(callsTo("draft")).toHaveLength(1);
  expect(run).toMatchObject({ status: "complete", stopReason: "budget" });
  expect(run.warnings.join()).toContain("model calls");
});

test.for([
  ["garbage", "}{ 42"],
  ["a refusal", httpReply(401)],
  ["a rejection", httpReply(400)],
])("with %s for every call, the run still searches, checks retractions and reports", async ([, reply]) => {
  const { models } = await startModelServer({ "*": reply });
  const onEvent = vi.fn();
  const notices = { name: "notices" };
  const run = await research(models(), { hooks: { onEvent }, deps: { notices } });
  expect(run).toMatchObject({ stopReason: "sufficient", report: { answer: "yes", writer: "builtin" } });
  expect(run.searches.map(({ purpose }) => purpose)).toEqual(["topic", "reviews", "trials"]);
  expect(run.retractionCheck).toBeDefined();
  expect(run.warnings.join()).toContain("failed as the team's manager");
});

test("the reporter cannot call thin evidence enough", async () => {
  const { run } = await runTeam({
    manager: picks("reporter", "searcher", "reporter"),
    assessment: NOT_ENOUGH,
    search: [searchFor("dose"), "Done."],
  });
  expect(run.team.rounds[0].outcome).toContain("Too early");
  expect(run.stopReason).toBe("no-new-evidence");
});

test("an opening search that fails is tried again", async () => {
  const tool = toolGiving(POSITIVE);
  tool.search.mockRejectedValueOnce(new Error("Busy"));
  const { run } = await runTeam({ manager: picks("reporter") }, { tools: [tool] });
  const topic = run.searches.filter(({ purpose }) => purpose === "topic");
  expect(topic).toMatchObject([{ error: "Busy" }, { returned: 4 }]);
});

test("with every source down there is no report, and no manager is asked", async () => {
  const { run, callsTo } = await runTeam({}, { tools: [toolGiving(() => Promise.reject(new Error("Down")))] });
  expect(run).toMatchObject({ status: "failed", stopReason: "sources-unavailable", report: null });
  expect(callsTo("ledger")).toEqual([]);
});

test("an interruption in an agent's turn keeps what was found", async () => {
  const stop = new AbortController();
  const { run } = await runTeam(
    { manager: picks("searcher"), search: () => stop.abort() ?? "Done." },
    { hooks: { signal: stop.signal } },
  );
  expect(run).toMatchObject({ status: "interrupted", report: { answer: "yes" } });
});

test("the searcher reads full texts and follows citations", async () => {
  const [seed, linked] = POSITIVE;
  const tool = {
    ...toolGiving([seed]),
    fetchFullText: async () => [
      { text: "Sumatriptan relieved acute migraine in 149 of 240 patients.", location: "Results", part: "results" },
    ],
    canFollow: () => true,
    fetchCitations: async () => [linked],
  };
  const ids = [seed.id];
  const search = [
    callTools(["read_full_text", { ids }], ["follow_citations", { ids }], ["read_full_text", { ids: ["x"] }]),
    "Done.",
  ];
  const { run, callsTo } = await runTeam({ manager: picks("searcher", "reporter"), search }, { tools: [tool] });
  expect(callsTo("search")[1].results.join()).toMatch(/Read 1 of 1.*Found 1 new.*No record has that id/s);
  expect(run.evidence.find(({ id }) => id === seed.id).content).toContain("149 of 240");
  expect(run.fullTexts[seed.id]).toHaveLength(1);
});

test("the analyst pools, and its sandboxed analysis reaches the report for one call", async () => {
  const trials = [25, 50, 100].map((dose, at) =>
    paper(
      `trial${at}`,
      `Velostatin ${dose} mg in sepsis: a randomised trial`,
      `METHODS: We randomly assigned ${2000 + 200 * at} patients with sepsis to velostatin or placebo.\nRESULTS: Death occurred in ${100 + 10 * at} of ${1000 + 100 * at} patients in the velostatin group and in ${200 + at} of ${1000 + 100 * at} patients in the placebo group.\nCONCLUSIONS: Velostatin reduced mortality.`,
    ),
  );
  const { run, callsTo } = await runTeam(
    {
      plan: { intervention: ["velostatin"], condition: ["sepsis"], outcome: ["mortality"], comparator: [] },
      manager: picks("analyst", "reporter"),
      pool_trials: [callTools(["pool_trials"]), callTools(["run_analysis", { kind: "dose-response" }])],
      analysis: {
        code: 'let sum = 0; for (const row of table) sum += row.doseMg * row.eventsT / row.nT; print("Weighted:", sum);',
      },
    },
    {
      question: "Does velostatin reduce mortality in sepsis?",
      tools: [toolGiving(trials)],
      deps: { sandbox: new QuickJsSandbox() },
    },
  );
  expect(callsTo("pool_trials")[1].results[0]).toContain("0.55");
  expect(run.report.writtenAnalysis.output).toContain("Weighted: 17.5");
  expect(callsTo("analysis")).toHaveLength(1);
});

test("a user's agent works for the manager, and its failing tool is a warning", async () => {
  const execute = vi.fn().mockRejectedValueOnce(new TypeError("No formulary")).mockResolvedValue({ mg: 50 });
  const dose_of = [
    callTools(["dose_of", { drug: "x" }]),
    callTools(["dose_of", { drug: "sumatriptan" }]),
    "It is 50 mg.",
  ];
  const { run, callsTo } = await runTeam(
    { manager: picks("Pharmacist", "reporter"), dose_of },
    { agents: [pharmacist(execute)] },
  );
  expect(callsTo("dose_of")[2].results).toEqual(["dose_of failed. No formulary", '{"mg":50}']);
  expect(callsTo("manager")[1].prompt).toContain("It is 50 mg.");
  expect(run.warnings.join()).toContain("No formulary");
  expect(run.stopReason).toBe("sufficient");
});

test("a malformed agent is refused with the cause", () => {
  expect(() => magenticMode([{ name: "two words" }])).toThrow(/name: must be/);
  expect(() => magenticMode([pharmacist(() => 1), pharmacist(() => 1)])).toThrow(/Two agents/);
});

test("20 runs at once, on one team and one model, share nothing", async () => {
  const markerIn = ({ prompt }) => /clinic\d+x/.exec(prompt)[0];
  const { models, calls } = await startTeamServer({
    manager: ({ prompt }) => ({
      ...picks(prompt.includes("Round 1 ") ? "searcher" : "reporter")[0],
      instruction: markerIn({ prompt }),
    }),
    search: async (call) => {
      await new Promise((resolve) => setTimeout(resolve, Math.random() * 30));
      return call.results.length > 0 ? "Done." : searchFor(`later ${markerIn(call)}`);
    },
  });
  const [mode, shared] = [magenticMode(), models()];
  const tools = [
    toolGiving((query) => (query.includes("later") ? [paper(query.split(" ").at(-1), query, query)] : POSITIVE)),
  ];
  const markers = Array.from({ length: 20 }, (_, at) => `clinic${at}x`);
  const runs = await Promise.all(
    markers.map((marker) => research(shared, { mode, tools, question: `Is sumatriptan effective at ${marker}?` })),
  );
  const markersIn = (value) => [...new Set(JSON.stringify(value).match(/clinic\d+x/g))];
  for (const [at, run] of runs.entries()) {
    expect(markersIn(run)).toEqual([markers[at]]);
    expect(run.evidence.map(({ id }) => id)).toContain(markers[at]);
    expect(run.usage.modelCalls).toBe(calls.length / 20);
  }
  for (const call of calls) expect(markersIn(call)).toHaveLength(1);
});

function openRun(mode: string, [model], earlier = []) {
  const entries = [];
  const request = parseResearchRequest({ question: QUESTION, mode, sources: ["mine"] });
  const journal = openJournal({ earlier, save: async (entry) => void entries.push(JSON.parse(JSON.stringify(entry))) });
  const budget = startBudget(request, journal);
  return { entries, request, journal, budget, models: [recordedModel(model, journal, budget)] };
}

test.for([
  ["magentic", 76, 80],
  ["deep", 76, 80],
  ["simple", 100, 110],
])("%s mode allows %i calls side by side, and %i with drafts", async ([mode, others, all]) => {
  const { models, calls } = await startModelServer({ "*": [httpReply(400), {}] });
  const run = openRun(mode, models());
  const ask = (name, length) =>
    Promise.allSettled(
      Array.from({ length }, (_, at) =>
        run.models[0].generate({ name, system: "", prompt: `${at}`, schema: z.object({}), maxOutputTokens: 5 }),
      ),
    );
  await ask("assessment", 100);
  expect(calls).toHaveLength(others);
  await ask("draft", 10);
  expect(calls).toHaveLength(all);
  expect(run.budget.modelCallsLeft()).toBe(mode === "simple" ? Number.POSITIVE_INFINITY : 0);
  run.budget.close();
});

test("the journal alone gives the same run again", async () => {
  const { models, calls } = await startTeamServer({
    manager: picks("searcher", "pharmacist", "reporter"),
    search: [searchFor("dose"), "Done."],
    dose_of: [callTools(["dose_of", { drug: "sumatriptan" }]), "Done."],
  });
  const [tool, execute] = [endlessTool(), vi.fn(() => "50 mg")];
  async function gather(earlier) {
    const { entries, ...run } = openRun("magentic", models(), earlier);
    const context = {
      ...run,
      tools: [tool],
      judge: createJudgeHandler(run),
      orderByRelevance: async () => undefined,
      emit() {},
    };
    const kept = {};
    await magenticMode([pharmacist(execute)]).gather(
      readQuestion(QUESTION),
      context,
      async (changes) => void Object.assign(kept, changes),
    );
    run.budget.close();
    return { entries, kept, work: [calls.length, tool.search.mock.calls.length, execute.mock.calls.length] };
  }
  const first = await gather();
  expect(first.kept.team.rounds).toHaveLength(3);
  expect(await gather(first.entries)).toEqual({ ...first, entries: [] });
});

test.for([
  [{}, /OPENAI_API_KEY/],
  [{ LLM_PROVIDER: "none", HF_TOKEN: "made-up" }, /LLM_PROVIDER=none/],
  [{ LLM_PROVIDER: "anthropic" }, /Set ANTHROPIC_API_KEY/],
  [{ LLM_BASE_URL: "http://127.0.0.1/v1" }, /Set LLM_MODEL/],
])("the requirements name what %j lacks", ([variables, named]) => {
  const check = () => checkMagenticRequirements(parseSettings(variables));
  expect(check).toThrow(ConfigurationError);
  expect(check).toThrow(named);
});

test.for([{ LLM_PROVIDER: "ollama" }, { ANTHROPIC_API_KEY: "made-up" }, { HF_TOKEN: "made-up" }])(
  "%j will do",
  (variables) => {
    expect(() => checkMagenticRequirements(parseSettings(variables))).not.toThrow();
  },
);
