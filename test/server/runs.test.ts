import { join } from "node:path";
import Database from "libsql";
import { expect, test, vi } from "vitest";
import { RunSchema } from "../../src/domain/run.js";
import { PAPERS, QUESTION } from "../support/cli.js";
import { expectRefusal, JSON_TYPE, serve, serveIn, silentEuropePmc } from "../support/server.js";

const STUCK = { sources: ["europepmc"] };
const ONE_AND_ONE = { DEEPCRITICAL_RUNS_AT_ONCE: "1", DEEPCRITICAL_QUEUE_LENGTH: "1" };

test("a run is accepted, followed, resumed and downloaded, also after a restart", async () => {
  const server = await serve();
  const reply = await server.post("/api/runs", { question: QUESTION });
  const { id, ...accepted } = RunSchema.parse(await reply.json());
  expect([reply.status, reply.headers.get("location")]).toEqual([202, `/api/runs/${id}`]);
  expect(accepted).toMatchObject({ status: "queued", question: QUESTION, report: null });

  const start = await server.events(id, { until: "searching" });
  const all = [...start, ...(await server.events(id, { after: start.at(-1).id }))];
  expect(all.map((event) => event.id)).toEqual(all.map((_, at) => `${at + 1}`));
  expect(all.map(({ event }) => event).join(" ")).toMatch(/^started searching .*judge_complete .*complete$/);
  for (const { event, data } of all) expect(data).toMatchObject({ type: event, runId: id });

  const run = await server.get(`/api/runs/${id}`);
  expect(run).toMatchObject({ status: "complete", report: { answer: "yes" } });
  expect(run.evidence).toHaveLength(PAPERS.length);
  expect(await (await server.post(`/api/runs/${id}/cancel`)).json()).toEqual(run);

  const starts = { md: "# ", html: "<!doctype html", docx: "PK", ris: "TY  - ", bibtex: "@", csv: "," };
  for (const [format, mark] of Object.entries(starts)) {
    const file = await server.send(`/api/runs/${id}/export?format=${format}`);
    expect(file.headers.get("content-disposition")).toMatch(/^attachment; filename="is-sumatriptan[\w-]+\.\w+"$/);
    expect((await file.text()).slice(0, 40)).toContain(mark);
  }
  await expectRefusal(server.send(`/api/runs/${id}/export?format=pdf`), 400, /Use one of md/);
  await expectRefusal(server.send(`/api/runs/${id}/events`, { headers: { "last-event-id": "x" } }), 400, /number/);

  server.child.kill("SIGTERM");
  await server.finished;
  const again = await serveIn(server);
  expect(await again.events(id)).toEqual(all);
  expect(await again.events(id, { after: "3" })).toEqual(all.slice(3));
  expect(await again.events(id, { after: `${all.length}` })).toEqual([]);
  expect(await again.get("/api/runs")).toMatchObject([{ id, question: QUESTION, status: "complete" }]);

  expect((await again.send(`/api/runs/${id}`, { method: "DELETE" })).status).toBe(200);
  expect(await again.get("/api/runs")).toEqual([]);
});

test("runs wait their turn, a full queue answers 429, and cancelling makes room", async () => {
  const server = await serve({ ...ONE_AND_ONE, ...(await silentEuropePmc()) });
  const running = await server.ask(STUCK);
  await server.events(running, { until: "searching" });
  const burst = await Promise.all([1, 2, 3].map(() => server.post("/api/runs", { question: QUESTION })));
  const [taken, ...refused] = burst.toSorted((a, b) => a.status - b.status);
  for (const reply of refused) await expectRefusal(reply, 429, /2 runs are under way or waiting/);
  expect(refused[0].headers.get("retry-after")).toBe("10");
  expect((await server.get("/api/runs")).map(({ status }) => status)).toEqual(["queued", "running"]);

  const waiting = (await taken.json()).id;
  const read = await server.follow(waiting);
  expect(await (await server.post(`/api/runs/${waiting}/cancel`)).json()).toMatchObject({ status: "cancelled" });
  expect(await read()).toMatchObject([{ event: "complete", data: { message: expect.stringMatching(/cancelled/) } }]);
  expect(server.services.requests).toEqual([]);

  const next = await server.ask();
  expect(await (await server.post(`/api/runs/${running}/cancel`)).json()).toMatchObject({ status: "cancelled" });
  expect((await server.events(running)).at(-1).event).toBe("complete");
  expect((await server.finish(next)).status).toBe("complete");

  server.services.fail("pubmed", 400);
  const failed = await server.ask();
  expect((await server.events(failed)).at(-1).event).toBe("error");
  expect(await server.finish(failed)).toMatchObject({ status: "failed", stopReason: "sources-unavailable" });
  expect(server.output.stderr).toBe("");
});

test("SIGTERM saves running and waiting runs as interrupted, and tells their followers", async () => {
  const server = await serve({ ...ONE_AND_ONE, ...(await silentEuropePmc()) });
  const ids = [await server.ask(STUCK), await server.ask()];
  await server.events(ids[0], { until: "searching" });
  const streams = await Promise.all(ids.map((id) => server.follow(id)));
  server.child.kill("SIGTERM");
  for (const read of streams) expect((await read()).at(-1).data).toMatchObject({ stopReason: "interrupted" });
  expect((await server.finished).status).toBe(0);
  const saved = (await server.run(["runs", "list", "--json"])).json();
  expect(saved.map(({ status }) => status)).toEqual(["interrupted", "interrupted"]);
  expect(server.services.requests).toEqual([]);
});

test("a run whose process was killed becomes interrupted, and a cancel reaches another program's live run", async () => {
  const env = await silentEuropePmc();
  const first = await serve(env);
  const killed = await first.ask(STUCK);
  const seen = await first.events(killed, { until: "searching" });
  const command = first.start(["research", QUESTION, "--sources", "europepmc"], env);
  await vi.waitFor(async () => expect(await first.get("/api/runs")).toHaveLength(2), { timeout: 30_000 });
  first.child.kill("SIGKILL");
  await first.finished;

  const server = await serveIn(first);
  const [elsewhere, abandoned] = await server.get("/api/runs");
  expect([elsewhere.status, abandoned.status]).toEqual(["running", "interrupted"]);
  expect(await server.events(killed, { after: seen.at(-1).id })).toMatchObject([{ event: "complete" }]);

  expect((await server.post(`/api/runs/${elsewhere.id}/cancel`)).status).toBe(200);
  await command.finished;
  expect((await server.finish(elsewhere.id)).status).toBe("cancelled");
});

test("every refusal has one shape, names its cause, and is described in OpenAPI", async () => {
  const server = await serve();
  const postText = (body, headers = JSON_TYPE) =>
    server.send("/api/runs", { method: "POST", headers, body, duplex: "half" });
  await expectRefusal(postText("{"), 400, /not JSON/);
  await expectRefusal(postText('{"question":"Why?"}', {}), 400, /Content-Type/);
  await expectRefusal(postText("[]"), 400, /JSON object/);
  for (const [fields, message] of [
    [{ question: " " }, /empty/],
    [{ question: "a".repeat(1001) }, /too long/],
    [{ mode: "fast" }, /Unknown mode/],
    [{ mode: "magentic" }, /needs a model/],
    [{ judge: "best" }, /Unknown judge/],
    [{ sources: "pubmed" }, /^sources/],
    [{ sources: ["scopus"] }, /Unknown source "scopus"/],
    [{ source: ["library"] }, /Unknown field: source\./],
    [{ offline: true }, /library is empty/],
  ]) {
    await expectRefusal(server.post("/api/runs", { question: QUESTION, ...fields }), 400, message);
  }
  const large = JSON.stringify({ question: "a".repeat(2 ** 21) });
  // Twice, because a refusal must leave its connection fit for the next request.
  for (const body of [large, large, new Blob([large]).stream(), new Blob([large]).stream()]) {
    await expectRefusal(postText(body), 413, /1 MB/);
  }
  for (const path of ["", "/events", "/page", "/export"]) {
    await expectRefusal(server.send(`/api/runs/none${path}`), 404, /no run "none"/);
  }
  await expectRefusal(server.post("/api/runs/none/cancel"), 404, /no run "none"/);
  for (const path of ["/api/nothing", "/nothing"]) await expectRefusal(server.send(path), 404, /openapi\.json/);
  await expectRefusal(server.sendRaw("/healthz", { host: "a b" }), 400, /Host/);
  expect(await server.get("/api/runs")).toEqual([]);

  const { openapi, paths, components } = await server.get("/openapi.json");
  expect(openapi).toBe("3.1.0");
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining(["/api/runs/{id}", "/api/runs/{id}/events", "/api/runs/{id}/cancel", "/healthz"]),
  );
  expect(Object.keys(paths["/api/runs"].post.responses)).toEqual(["202", "400", "413", "429"]);
  expect(components.schemas.NewRun).toMatchObject({ required: ["question"], additionalProperties: false });
  expect(Object.keys(components.schemas.Run.properties)).toEqual(Object.keys(RunSchema.shape));

  const { id } = await server.finish((await (await server.post("/api/demo")).json()).id);
  const database = new Database(join(server.home, "runs.db"));
  database.exec("update runs set body = '{'");
  database.close();
  await expectRefusal(server.send(`/api/runs/${id}`), 500, /damaged/);
});
