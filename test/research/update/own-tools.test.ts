import { expect, test } from "vitest";
import { rebuildRun } from "../../../src/app/rebuild-run.js";
import { SearchError } from "../../../src/index.js";
import { assessmentReply, startModelServer } from "../../support/model-server.js";
import { HELPS, trial } from "../../support/sepsis-studies.js";
import { openApp, toolGiving } from "../setup.js";
import { conclusionsOf, counted, leadOf, markdownOf, NO_NEWS, QUESTION } from "./setup.js";

const [A, B, C] = [counted("a", 400, 60, 100), counted("b", 500, 80, 120), counted("c", 300, 40, 70)];
const LARGE_AGAINST = [counted("d", 6000, 1320, 1200), counted("e", 7000, 1530, 1400)];
const cite = (record, citation, extra = {}) => ({ ...record, ...extra, citation: { ...record.citation, ...citation } });

/** Two tools whose records can be changed. One that is null is down. */
async function setUp(world, options = {}) {
  const tools = ["first", "second"].map((name) =>
    toolGiving(() => {
      if (world[name] === null) throw new SearchError(`${name} is down.`);
      return world[name] ?? [];
    }, name),
  );
  const opened = await openApp({ tools, ...options });
  const update = (run, changed = {}, hooks = {}) => {
    Object.assign(world, changed);
    return opened.app.runs.update(run.id, hooks);
  };
  return { ...opened, update };
}

async function modelSettings() {
  const ledger = { facts: [], openQuestions: [], plan: ["Report."] };
  const { url } = await startModelServer({
    plan: { intervention: ["velostatin"], condition: ["sepsis"], outcome: ["mortality"], comparator: [] },
    ledger,
    manager: { ledger, agent: "reporter", instruction: "Go on." },
    assessment: ({ evidenceIds }) => assessmentReply({ answer: evidenceIds.includes("d") ? "uncertain" : "yes" }),
    draft: { claims: [], summary: null },
    "*": "Done.",
  });
  return { LLM_PROVIDER: "openai-compatible", LLM_BASE_URL: `${url}/v1`, LLM_MODEL: "made-up" };
}

test.for(["simple", "deep", "magentic"])("%s: an outage moves nothing, and new trials do", async (mode) => {
  const env = mode === "magentic" ? await modelSettings() : {};
  const { app, update, journalOf } = await setUp({ first: [A, B], second: [C] }, { env });
  const first = await app.research(QUESTION, { mode });
  const stored = JSON.stringify(await app.runs.get(first.id));
  expect(conclusionsOf(first)).toMatchObject({ answer: "yes", pooled: [[3, expect.any(String)]] });

  const same = await update(first);
  expect(same).toMatchObject({ previousId: first.id, changes: { ...NO_NEWS, answerWas: "yes", version: 2 } });
  expect(await leadOf(same)).toBe(`**Nothing changed** since ${first.createdAt.slice(0, 10)}.`);

  const during = await update(same, { first: null });
  expect(conclusionsOf(during)).toEqual(conclusionsOf(first));
  expect(during.changes).toMatchObject({ ...NO_NEWS, firstId: first.id, version: 3 });
  expect(during.changes.carried.sort()).toEqual(["a", "b"]);
  expect(await leadOf(during)).toContain("first could not be searched");
  expect(await markdownOf(during)).not.toMatch(/nothing changed/i);

  // The earlier trials have been pushed off the hits.
  const later = await update(during, { first: LARGE_AGAINST, second: [] });
  expect(later.changes.added.sort()).toEqual(["d", "e"]);
  expect(later.report.analyses[0].k).toBe(5);
  expect(later.report.answer).not.toBe("yes");
  expect(await leadOf(later)).toMatch(
    /Answer:\*\* was “yes”.*estimate:\*\* was .*3 trials.*5 trials.*New studies \(2\)/s,
  );
  expect(JSON.stringify(await app.runs.get(first.id))).toBe(stored);

  await app.runs.delete(during.id);
  const { run, unanswered } = await rebuildRun(later, await journalOf(later));
  expect(unanswered).toEqual([]);
  expect(await markdownOf(run)).toBe(await markdownOf(later));
});

test("a retraction is news once, and stays known when a source forgets it", async () => {
  const { app, update } = await setUp({ first: [A, B, C] });
  const second = await update(await app.research(QUESTION), { first: [{ ...A, retracted: true }, B, C] });
  expect(second.changes).toMatchObject({ added: [], retracted: ["a"] });
  expect(await leadOf(second)).toMatch(/Newly retracted \(1\):\*\* Authora 2020/);
  const third = await update(second, { first: [A, B, C] });
  expect(third.changes).toMatchObject(NO_NEWS);
  expect(third.report.retracted).toEqual(["a"]);
  expect(third.report.analyses[0].k).toBe(2);
});

test("a corrected paper's fresh copy wins, and the report says that no study is new", async () => {
  const { app, update } = await setUp({ first: [A, B] });
  const first = await app.research(QUESTION);
  const second = await update(first, { first: [counted("a", 400, 90, 100), B] });
  expect(second.changes).toMatchObject(NO_NEWS);
  expect(second.report.analyses[0].estimate).toBeGreaterThan(first.report.analyses[0].estimate);
  expect(await leadOf(second)).toContain("No study is new or retracted");
});

test("a study under another source's id is not new, nor is its poorer copy read", async () => {
  const full = cite(A, { doi: "10.1000/a", pmid: "11" }, { id: "pmid:11" });
  const poor = cite(A, { doi: "10.1000/a" }, { id: "doi:10.1000/a", content: "Velostatin was tested in sepsis." });
  const { app, update } = await setUp({ first: [full, B] });
  const first = await app.research(QUESTION);
  const second = await update(first, { first: null, second: [poor] });
  expect(second.changes).toMatchObject(NO_NEWS);
  expect(conclusionsOf(second)).toEqual(conclusionsOf(first));
});

test("a paper that was excluded by its id stays out under another", async () => {
  const paper = cite(A, { doi: "10.1000/a" }, { id: "own:1" });
  const { app, update } = await setUp({ first: [paper, B, C] });
  const first = await app.research(QUESTION, { exclude: ["own:1"] });
  const second = await update(first, { first: [{ ...paper, id: "own:2" }, B, C] });
  expect(second.evidence.map(({ id }) => id).sort()).toEqual(["b", "c"]);
});

test("another study under an id that was in use is new, and both count", async () => {
  const { app, update } = await setUp({ first: [A, B] });
  const second = await update(await app.research(QUESTION), { first: [{ ...C, id: "a" }, B] });
  expect(second.changes.added).toEqual(["a"]);
  expect(second.report.analyses[0].k).toBe(3);
});

test("a preprint's paper is told as that, and not as a new study", async () => {
  const details = { title: "Velostatin in critically ill adults with sepsis: a randomised trial", author: "Lind" };
  const preprint = trial("early", 900, HELPS, { ...details, year: 2020 }, { preprint: true });
  const { app, update } = await setUp({ first: [preprint] });
  const second = await update(await app.research(QUESTION), {
    first: [trial("late", 900, HELPS, { ...details, year: 2022 })],
  });
  expect(second.changes).toMatchObject({ added: [], published: [{ evidenceId: "late", preprintId: "early" }] });
  expect(second.report.studies).toHaveLength(1);
  expect(await leadOf(second)).toContain("Preprints now published (1):** Lind 2022");
});

test("an interrupted update claims no changes, and resumes without the earlier run", async () => {
  const { app, update } = await setUp({ first: [A, B] });
  const first = await app.research(QUESTION);
  const stop = new AbortController();
  const onEvent = ({ type }) => type === "judging" && stop.abort();
  const cut = await update(first, { first: [C] }, { signal: stop.signal, onEvent });
  expect(cut.status).toBe("interrupted");
  expect(cut.changes).toBeUndefined();
  expect(await markdownOf(cut)).toContain("This update did not finish.");
  await app.runs.delete(first.id);
  const whole = await app.runs.resume(cut.id);
  expect(whole.changes.added).toEqual(["c"]);
  expect(whole.report.analyses[0].k).toBe(3);
});
