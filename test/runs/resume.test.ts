import { join } from "node:path";
import Database from "libsql";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createDeepCritical, MockJudgeHandler } from "../../src/index.js";
import { forever, openApp, POSITIVE, QUESTION, toolGiving } from "../research/setup.js";
import { afterEachStep } from "../support/after-each-step.mjs";
import { createWorkspace } from "../support/cli.js";
import { silence, startModelServer } from "../support/model-server.js";
import { MODES, openMode, resultOf } from "./resume-setup.js";

const HOOK = new URL("../support/after-each-step.mjs", import.meta.url);
const signalAfterStep = (signal) => ({ NODE_OPTIONS: `--import=${HOOK}`, SIGNAL_AFTER_STEP: signal });

const newestRun = async (app) => (await app.runs.list())[0];

function inRunsFile(home: string, statement: string) {
  const database = new Database(join(home, "runs.db"));
  database.exec(statement);
  database.close();
}

describe.each(MODES)("a %s run", (mode) => {
  /** Calls `goOn` until the run is complete. Each call must keep every saved step as it is, and save more. */
  async function expectUnbrokenResult({ app, start, journalOf }, goOn) {
    const unbroken = await start();
    const steps = (await journalOf(unbroken)).length;
    let run: { id: string; status: string } | undefined;
    let saved = [];
    let stops = 0;
    for (; run?.status !== "complete"; stops++) {
      expect(stops).toBeLessThanOrEqual(steps);
      await goOn(run?.id, saved.length);
      run = await newestRun(app);
      expect(["interrupted", "complete"]).toContain(run.status);
      const journal = await journalOf(run);
      expect(journal.slice(0, saved.length)).toEqual(saved);
      saved = journal;
    }
    expect(run.id).not.toBe(unbroken.id);
    expect(resultOf(await app.runs.get(run.id))).toEqual(resultOf(unbroken));
    expect(steps).toBeGreaterThan(5);
    return { steps, stops: stops - 1 };
  }

  test("killed at every step gives the report of an unbroken run", { timeout: 240_000 }, async () => {
    const [opened, { run }] = await Promise.all([openMode(mode), createWorkspace()]);
    const env = { ...opened.env, ...signalAfterStep("SIGKILL") };
    const { steps, stops } = await expectUnbrokenResult(opened, (id) =>
      run(id ? ["runs", "resume", id] : opened.command, env),
    );
    expect(stops).toBe(steps);
  });

  test("interrupted at every step gives the report of an unbroken run", async () => {
    const opened = await openMode(mode);
    const { steps, stops } = await expectUnbrokenResult(opened, async (id) => {
      const stop = new AbortController();
      const hooks = { signal: stop.signal };
      const unhook = afterEachStep(() => stop.abort());
      await (id ? opened.app.runs.resume(id, hooks) : opened.start(hooks)).finally(unhook);
    });
    expect(stops).toBeGreaterThan(steps / 2);
  });

  test("that fills the disk at every step gives the report of an unbroken run", async () => {
    const opened = await openMode(mode);
    const { steps, stops } = await expectUnbrokenResult(opened, async (id, saved) => {
      inRunsFile(
        opened.home,
        `drop trigger if exists full;
         create trigger full before insert on journal when new.position > ${saved}
         begin select raise(rollback, 'database or disk is full'); end`,
      );
      await (id ? opened.app.runs.resume(id) : opened.start()).catch((error) =>
        expect(error.message).toMatch(/disk is full.*deepcritical runs resume \w+/),
      );
    });
    expect(stops).toBe(steps - 1);
  });

  test("cut short after any step sends only what it had not yet saved", async () => {
    const { app, home, start, sent, journalOf } = await openMode(mode);
    const { id } = await start();
    const steps = (await journalOf({ id })).length;
    for (let kept = steps; kept >= 0; kept--) {
      const lost = (await journalOf({ id })).slice(kept);
      const before = sent();
      inRunsFile(
        home,
        `delete from journal where position >= ${kept};
         update runs set status = 'running', body = json_set(body, '$.status', 'running')`,
      );
      expect((await app.runs.resume(id)).status).toBe("complete");
      const redone = (await journalOf({ id })).slice(kept);
      expect(redone.map(({ key }) => key).sort()).toEqual(lost.map(({ key }) => key).sort());
      expect(sent()).toEqual({
        requests: redone.reduce((sum, { usage }) => sum + usage.requests, before.requests),
        modelCalls: before.modelCalls + lost.filter(({ kind }) => kind === "model").length,
      });
    }
  });
});

test("a run cannot be driven from a second process, and can the moment that the first is killed", async () => {
  const { start, run } = await createWorkspace();
  let reply: unknown = silence();
  const model = await startModelServer({ "*": () => reply });
  const first = start(["research", QUESTION, "--sources", "europepmc"], model.env);
  await vi.waitFor(() => expect(model.calls).toHaveLength(1), { timeout: 30_000 });
  const listed = async () => (await run(["runs", "list", "--json"])).json()[0];
  const { id, status } = await listed();

  const second = await run(["runs", "resume", id], model.env);
  expect([status, second.status, model.calls.length]).toEqual(["running", 1, 1]);
  expect(second.stderr).toContain("under way in another process");

  first.child.kill("SIGKILL");
  await first.finished;
  expect((await listed()).status).toBe("interrupted");
  const withoutModel = await run(["runs", "resume", id]);
  expect(withoutModel).toMatchObject({ status: 2, stderr: expect.stringContaining("began with the model") });

  reply = "No JSON.";
  const resumed = await run(["runs", "resume", id, "--json"], model.env);
  expect([resumed.status, resumed.json().status]).toEqual([0, "complete"]);
});

test("Ctrl-C says how to go on, and a complete run resumes to its report with no request", async () => {
  const { run, services } = await createWorkspace();
  const stopped = await run(["research", QUESTION, "--sources", "europepmc"], signalAfterStep("SIGINT"));
  const [, id] = stopped.stderr.match(/deepcritical runs resume (\S+)/);
  const resumed = await run(["runs", "resume", id]);
  const requests = services.requests.length;
  const again = await run(["runs", "resume", id]);
  expect([stopped.status, resumed.status, services.requests.length]).toEqual([130, 0, requests]);
  expect(resumed.stdout).toContain("**Yes");
  expect(again.stdout).toBe(resumed.stdout);
});

test("a run that reached no source asks them again when it is resumed", async () => {
  const { app, services } = await openApp();
  services.fail("europepmc", 400);
  const failed = await app.research(QUESTION, { sources: ["europepmc"] });
  services.fail("europepmc");
  const resumed = await app.runs.resume(failed.id);
  expect([failed.status, resumed.status, resumed.report.answer]).toEqual(["failed", "complete", "yes"]);
  expect(resumed.warnings.join()).not.toContain("failed");
});

test.each([
  ["tool", { tools: [toolGiving(POSITIVE)], judge: { assess: forever } }, { judge: new MockJudgeHandler() }, '"mine"'],
  ["judge", { tools: [toolGiving(POSITIVE)], judge: { assess: forever } }, { tools: [toolGiving([])] }, "a judge"],
])("a run is not resumed without the program's own %s", async (_, own, lacking, named) => {
  const { app, home } = await openApp(own);
  const stop = new AbortController();
  const { id } = await app.research(QUESTION, {
    signal: stop.signal,
    onEvent: ({ type }) => type === "judging" && stop.abort(),
  });
  const other = createDeepCritical({ home, ...lacking });
  onTestFinished(() => other.close());
  await expect(other.runs.resume(id)).rejects.toThrow(named);
  expect((await other.runs.get(id)).status).toBe("interrupted");
});
