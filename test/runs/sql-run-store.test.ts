import { join } from "node:path";
import Database from "libsql";
import { describe, expect, onTestFinished, test as plainTest, vi } from "vitest";
import { InputError, RunCancelled, RunElsewhereError, RunHandedBack } from "../../src/domain/errors.js";
import { RunSchema } from "../../src/domain/run.js";
import { openRunStore } from "../../src/runs/sql-run-store.js";
import { scratchFolder } from "../library/setup.js";
import { paper } from "../support/evidence.js";
import { cutConnections, freshDatabase, freshSchema, postgresTest, queryPostgres } from "../support/postgres.js";

const usage = { requests: 1, modelCalls: 0, inputTokens: 0, outputTokens: 0 };
const question = "Does β-blockade help?";
const entry = (key, value) => ({ key, kind: "search", at: "2024-01-01", outcome: { value }, usage });
const run = (id, fields = {}) =>
  RunSchema.parse({
    id,
    question,
    mode: "simple",
    status: "complete",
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

const started = (runId, id) => ({ id, event: { type: "started", runId, message: "Reading" } });

async function openAt(home, url) {
  const store = await openRunStore(home, url);
  onTestFinished(() => store.close());
  return store;
}

async function claimed(store, id) {
  const claim = await store.claim(id);
  onTestFinished(claim.release);
  return claim;
}

async function sqlite() {
  const home = scratchFolder();
  function change(statement) {
    const raw = new Database(join(home, "runs.db"));
    raw.exec(statement);
    raw.close();
  }
  return { open: () => openAt(home), change };
}

async function postgres() {
  const url = await freshSchema();
  return { open: () => openAt(scratchFolder(), url), change: (statement) => queryPostgres(url, statement) };
}

describe.each([
  ["SQLite", plainTest, sqlite],
  ["PostgreSQL", postgresTest, postgres],
])("%s", (_, test, createDatabase) => {
  async function openTwice() {
    const { open } = await createDatabase();
    return Promise.all([open(), open()]);
  }

  test("runs are replaced, listed newest first and seen by another connection", async () => {
    const [store, other] = await openTwice();
    await Promise.all([store.save(run("a", { status: "failed" })), other.save(run("b", { createdAt: "2025-01-01" }))]);
    await store.save(run("a", { warnings: ["A NUL: \0"] }));
    expect(await other.get("a")).toEqual(run("a", { warnings: ["A NUL: \0"] }));
    expect(await other.list()).toEqual([
      { id: "b", question, status: "complete", createdAt: "2025-01-01", mode: "simple" },
      { id: "a", question, status: "complete", createdAt: "2024-01-01", mode: "simple" },
    ]);
  });

  test("a run is found by its id or a unique start of it, and by nothing else", async () => {
    const [store] = await openTwice();
    for (const id of ["ab", "abc1", "abd2"]) await store.save(run(id));
    expect((await store.get("ab")).id).toBe("ab");
    expect((await store.get("abd")).id).toBe("abd2");
    await expect(store.delete("a")).rejects.toThrow(/More than one/);
    for (const id of ["", "%", "a_d", "z", "\0"]) await expect(store.delete(id)).rejects.toThrow(InputError);
    expect(await store.list()).toHaveLength(3);
  });

  test("a journal and events keep their order, belong to one run and go with it", async () => {
    const [store] = await openTwice();
    await store.save(run("a1"));
    for (const next of [entry("z", 1), entry("b", [2]), entry("z", 3)]) await store.appendToJournal("a1", next);
    await store.appendToJournal("b1", entry("z", 4));
    for (const id of [2, 1, 3]) await store.appendEvent(started("a1", id));
    expect(await store.readJournal("a1")).toEqual([entry("z", 3), entry("b", [2])]);
    expect(await store.readEvents("a1", 1)).toEqual([started("a1", 2), started("a1", 3)]);
    expect(await store.delete("a")).toEqual(run("a1"));
    expect([await store.list(), await store.readJournal("a1"), await store.readEvents("a1")]).toEqual([[], [], []]);
    expect(await store.readJournal("b1")).toEqual([entry("z", 4)]);
  });

  test("steps that end together are all saved under a claim", async () => {
    const [store] = await openTwice();
    const claim = await claimed(store, "a");
    const entries = Array.from({ length: 20 }, (_, index) => entry(`k${index}`, index));
    await Promise.all(entries.map((next) => claim.appendToJournal("a", next)));
    expect(new Set(await store.readJournal("a"))).toEqual(new Set(entries));
  });

  test("a run has one claim at a time, and is interrupted without one", async () => {
    const [store, other] = await openTwice();
    const claim = await claimed(store, "a");
    await claim.save(run("a", { status: "running" }));
    expect(await other.statusOf("a")).toBe("running");
    await expect(other.claim("a")).rejects.toThrow(RunElsewhereError);
    await expect(other.delete("a")).rejects.toThrow(RunElsewhereError);
    await claim.release();
    expect(await other.get("a")).toMatchObject({ status: "interrupted", stopReason: "interrupted" });
    expect(await other.list()).toMatchObject([{ status: "interrupted" }]);
    await claimed(other, "a");
  });

  test("a run for the workers waits without a claim, and a cancel reaches the one who has it", async () => {
    const [store, other] = await openTwice();
    await store.enqueue(run("a", { status: "queued" }));
    expect([await other.statusOf("a"), await other.listEnqueued()]).toEqual(["queued", ["a"]]);
    const { signal } = await claimed(other, "a");
    await store.requestCancel("a");
    await vi.waitFor(() => expect(signal.reason).toBeInstanceOf(RunCancelled), { timeout: 30_000 });
  });

  test("a later version stays linked when the one before it is deleted", async () => {
    const [store] = await openTwice();
    for (const [id, previousId] of [["a"], ["b", "a"], ["c", "b"]]) await store.save(run(id, { previousId }));
    await store.delete("b");
    expect((await store.list()).map(({ id, previousId }) => [id, previousId])).toEqual([
      ["a", undefined],
      ["c", "a"],
    ]);
  });

  test("a run from another store is adopted whole, and once", async () => {
    const [store] = await openTwice();
    const whole = { run: run("a"), journal: [entry("z", 1), entry("b", 2)], events: [started("a", 1)] };
    expect([await store.adopt(whole), await store.adopt(whole)]).toEqual([true, false]);
    expect([await store.get("a"), await store.readJournal("a"), await store.readEvents("a")]).toEqual(
      Object.values(whole),
    );
  });

  test("what is damaged or from a newer release is refused with the cause", async () => {
    const { open, change } = await createDatabase();
    const store = await open();
    await store.save(run("a"));
    await store.appendToJournal("a", entry("k", 1));
    for (const [edit, cause] of [
      ["body = '{}'", /damaged/],
      ["body = '{'", /damaged/],
      ["version = version + 1", /newer release/],
    ]) {
      await change(`update runs set ${edit}; update journal set ${edit}`);
      await expect(store.get("a")).rejects.toThrow(cause);
      await expect(store.readJournal("a")).rejects.toThrow(cause);
    }
  });
});

postgresTest("a claim that has lost its connection can write no more, and another takes the run", async () => {
  const url = await freshDatabase();
  const store = await openAt(scratchFolder(), url);
  const lost = await claimed(store, "a");
  await lost.save(run("a", { status: "running" }));
  await cutConnections(url);
  await claimed(await openAt(scratchFolder(), url), "a");
  await expect(lost.save(run("a"))).rejects.toThrow("cannot be reached");
  await vi.waitFor(() => expect(lost.signal.reason).toBeInstanceOf(RunHandedBack), { timeout: 30_000 });
  expect(await store.statusOf("a")).toBe("running");
});
