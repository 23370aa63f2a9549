import { join } from "node:path";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { InputError } from "../../src/domain/errors.js";
import { RunSchema } from "../../src/domain/run.js";
import { openRunStore } from "../../src/runs/sql-run-store.js";
import { scratchFolder } from "../library/setup.js";
import { paper } from "../support/evidence.js";

const usage = { requests: 1, modelCalls: 0, inputTokens: 0, outputTokens: 0 };
const question = "Does β-blockade help?";
const entry = (key, value) => ({ key, kind: "search", at: "2024-01-01", outcome: { value }, usage });
const run = (id, fields = {}) =>
  RunSchema.parse({
    id,
    question,
    mode: "simple",
    status: "running",
    stopReason: null,
    createdAt: "2024-01-01",
    request: { question, sources: ["library"] },
    evidence: [paper("a", "A title", "10⁶ cells")],
    assessment: null,
    report: null,
    searches: [],
    warnings: [],
    usage,
    ...fields,
  });

async function open(home = scratchFolder()) {
  const store = await openRunStore(home);
  onTestFinished(() => store.close());
  return store;
}

test("runs are replaced, listed newest first and seen by another connection", async () => {
  const home = scratchFolder();
  const [store, other] = await Promise.all([open(home), open(home)]);
  await Promise.all([store.save(run("a")), other.save(run("b", { createdAt: "2025-01-01" }))]);
  await store.save(run("a", { status: "complete" }));
  expect(await other.get("a")).toEqual(run("a", { status: "complete" }));
  expect(await other.list()).toEqual([
    { id: "b", question, status: "running", createdAt: "2025-01-01" },
    { id: "a", question, status: "complete", createdAt: "2024-01-01" },
  ]);
});

test("a run is found by its id or a unique start of it, and by nothing else", async () => {
  const store = await open();
  for (const id of ["ab", "abc1", "abd2"]) await store.save(run(id));
  expect((await store.get("ab")).id).toBe("ab");
  expect((await store.get("abd")).id).toBe("abd2");
  await expect(store.delete("a")).rejects.toThrow(/More than one/);
  for (const id of ["", "%", "a_d", "z"]) await expect(store.delete(id)).rejects.toThrow(InputError);
  expect(await store.list()).toHaveLength(3);
});

test("a journal keeps its order, belongs to one run and goes with it", async () => {
  const store = await open();
  await store.save(run("a1"));
  await Promise.all([entry("z", 1), entry("b", [2]), entry("z", 3)].map((next) => store.appendToJournal("a1", next)));
  await store.appendToJournal("b1", entry("z", 4));
  expect(await store.readJournal("a1")).toEqual([entry("z", 3), entry("b", [2])]);
  expect(await store.delete("a")).toEqual(run("a1"));
  expect([await store.list(), await store.readJournal("a1")]).toEqual([[], []]);
  expect(await store.readJournal("b1")).toEqual([entry("z", 4)]);
});

test.each([
  ["version = version + 1", /newer release/],
  ["body = '{}'", /damaged/],
  ["body = '{'", /damaged/],
])("what is stored with %s is refused with the cause", async (change, cause) => {
  const home = scratchFolder();
  const store = await open(home);
  await store.save(run("a"));
  await store.appendToJournal("a", entry("k", 1));
  const raw = new Database(join(home, "runs.db"));
  raw.exec(`update runs set ${change}; update journal set ${change}`);
  raw.close();
  await expect(store.get("a")).rejects.toThrow(cause);
  await expect(store.readJournal("a")).rejects.toThrow(cause);
});
