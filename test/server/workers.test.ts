import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { openJobQueue } from "../../src/runs/job-queue.js";
import { createWorkspace, QUESTION } from "../support/cli.js";
import { assessmentReply, silence, startModelServer } from "../support/model-server.js";
import { cutConnections, freshDatabase, postgresTest, queryPostgres } from "../support/postgres.js";
import { expectRefusal, serveIn } from "../support/server.js";

const SLOW = 90_000;
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

/** A database, a server and a model whose judge is silent for its first `silences` calls. */
async function createTeam({ silences = 0, ...settings } = {}) {
  const [url, workspace] = await Promise.all([freshDatabase(), createWorkspace()]);
  const model = await startModelServer({ assessment: [...Array(silences).fill(silence), assessmentReply()] });
  const env = { DEEPCRITICAL_DATABASE_URL: url, ...model.env, ...settings };
  async function startWorker(changes = {}) {
    const worker = workspace.start(["worker"], { ...env, ...changes });
    await Promise.race([once(worker.child.stdout, "data"), worker.finished]);
    return worker;
  }
  const callsOf = (task: string) => model.calls.filter(({ name }) => name === task).length;
  const judged = (times: number) => eventually(() => expect(callsOf("assessment")).toBe(times));
  return { url, env, workspace, startWorker, callsOf, judged, server: await serveIn(workspace, env) };
}

test("a worker with no database says what to set", async () => {
  const { run } = await createWorkspace();
  expect(await run(["worker"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Set DEEPCRITICAL_DATABASE_URL"),
  });
});

postgresTest("a server whose database is down answers 503 with Retry-After, and works once it is back", async () => {
  const { server, url } = await createTeam();
  const name = new URL(url).pathname.slice(1);
  const admit = (allowed) =>
    queryPostgres(process.env.TEST_DATABASE_URL, `alter database ${name} allow_connections ${allowed}`);
  const form = new FormData();
  form.append("files", new Blob(['{"title":"Aspirin"}']), "papers.jsonl");
  await admit(false);
  await cutConnections(url);

  const replies = await Promise.all([
    server.send("/api/runs"),
    server.post("/api/runs", { question: "Does aspirin prevent stroke?" }),
    server.send("/api/library/import", { method: "POST", body: form }),
  ]);

  for (const reply of replies) {
    expect([reply.status, reply.headers.get("retry-after")]).toEqual([503, "10"]);
    expect((await reply.json()).error).toMatchObject({ code: "unavailable", message: expect.stringContaining(name) });
  }
  await admit(true);
  expect((await server.send("/api/runs")).status).toBe(200);
});

postgresTest(
  "another server streams a worker's run and cancels it, and the run can be queued again",
  async () => {
    const { server, workspace, env, startWorker, judged } = await createTeam({ silences: 1 });
    const [other] = await Promise.all([serveIn(workspace, env), startWorker()]);
    expect(server.output.stderr).toContain("deepcritical worker");

    const id = await server.ask();
    const events = other.events(id);
    await judged(1);
    expect(await (await other.post(`/api/runs/${id}/cancel`)).json()).toMatchObject({ status: "cancelled" });
    expect((await events).map(({ event }) => event)).toEqual(
      expect.arrayContaining(["started", "judging", "complete"]),
    );

    expect((await other.post(`/api/runs/${id}/resume`)).status).toBe(202);
    expect(await server.finish(id)).toMatchObject({ status: "complete" });
  },
  SLOW,
);

postgresTest(
  "a run outlives a stopped worker, a killed one and a restart of the database, and repeats no finished step",
  async () => {
    const { url, server, workspace, startWorker, judged, callsOf } = await createTeam({ silences: 3 });
    const stopped = await startWorker();
    const id = await server.ask();
    await judged(1);
    const searches = () => workspace.services.requests.filter(({ path }) => path.includes("esearch")).length;
    const searchesBefore = searches();

    stopped.child.kill("SIGTERM");
    expect(await stopped.finished).toMatchObject({ status: 0 });
    expect(await server.get(`/api/runs/${id}`)).toMatchObject({ status: "queued" });
    const killed = await startWorker();
    await judged(2);
    killed.child.kill("SIGKILL");
    const last = await startWorker();
    await judged(3);
    await cutConnections(url);

    await eventually(() => expect(last.output.stderr).toContain(`${id} complete`));
    expect(await server.finish(id)).toMatchObject({ status: "complete" });
    expect({ searches: searches(), plans: callsOf("plan") }).toEqual({ searches: searchesBefore, plans: 1 });
  },
  SLOW,
);

postgresTest(
  "the queue has a limit, a lost job is added again, and a run that cannot be conducted fails with the cause",
  async () => {
    const limits = { DEEPCRITICAL_QUEUE_LENGTH: "3" };
    const { url, server, startWorker } = await createTeam(limits);
    const lost = await server.ask({ judge: "builtin" });
    await queryPostgres(url, "delete from bullmq.job");
    const jobs = await openJobQueue(url);
    expect(await jobs.runIds().finally(jobs.close)).toEqual([]);
    const needsModel = await server.ask({ mode: "magentic" });
    const deadly = await server.ask({ judge: "builtin" });
    await queryPostgres(url, "update bullmq.job set data = $1 where id = $2", [
      { deaths: { count: 5, steps: 0 } },
      deadly,
    ]);
    await expectRefusal(server.post("/api/runs", { question: QUESTION }), 429, /waiting/);

    await startWorker({ LLM_PROVIDER: "none" });

    const failure = (cause) => ({ status: "failed", warnings: expect.arrayContaining([expect.stringMatching(cause)]) });
    expect(await Promise.all([lost, needsModel, deadly].map(server.finish))).toMatchObject([
      { status: "complete" },
      failure(/model/),
      failure(/5 workers in a row died/),
    ]);
  },
  SLOW,
);

postgresTest(
  "a batch shares its runs with a worker",
  async () => {
    const { env, workspace, startWorker } = await createTeam({ DEEPCRITICAL_RUNS_AT_ONCE: "1" });
    const worker = await startWorker();
    workspace.write("questions.txt", `${QUESTION}\n`.repeat(3));

    const batch = await workspace.run(
      ["research", "--batch", "questions.txt", "--sources", "europepmc", "--json"],
      env,
    );

    expect(batch.json()).toMatchObject(Array(3).fill({ status: "complete" }));
    expect(worker.output.stderr).toMatch(/ complete$/m);
  },
  SLOW,
);
