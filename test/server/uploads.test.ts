import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { PAPERS, storedText, temporaryFolder } from "../support/cli.js";
import { expectRefusal, serve } from "../support/server.js";
import { startHub } from "../support/tiny-model.js";

const lines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

async function serveUploads(env = {}) {
  const scratch = temporaryFolder();
  const server = await serve({ TMPDIR: scratch, ...env });
  function upload(files, fields = {}) {
    const body = new FormData();
    for (const [name, content] of files) body.append("files", new Blob([content]), name);
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    return server.send("/api/library/import", { method: "POST", body });
  }
  return { ...server, scratch, upload };
}

test("uploads join the library under their own names, and what was skipped is said", async () => {
  const server = await serveUploads();
  const note = (topic) => `A note on ${topic}, which relieves migraine in some adults.`;
  const latin = Buffer.from(note("caféine"), "latin1");
  const reply = await server.upload([
    ["papers.jsonl", `${lines(PAPERS.slice(0, 2))}\n{broken`],
    ["papers.jsonl", lines(PAPERS.slice(1))],
    ["../../up.txt", note("aspirin")],
    ["C:\\Users\\me\\down.txt", note("naproxen")],
    ["Étude 研究 (1).txt", note("ibuprofen")],
    [`${"研".repeat(200)}.txt`, note("ketorolac")],
    [".hidden.txt", note("diclofenac")],
    ["..", ""],
    ["latin.txt", latin],
  ]);
  const { files } = await reply.json();
  expect(files).toMatchObject([
    { path: "papers.jsonl", added: 2, skipped: [{ where: "papers.jsonl:3" }] },
    { path: "papers.jsonl", added: 2, duplicates: 1 },
    { path: "up.txt", added: 1 },
    { path: "down.txt", added: 1 },
    { path: "Étude 研究 (1).txt", added: 1 },
    { path: expect.stringMatching(/^研+\.txt$/), added: 1 },
    { path: ".hidden.txt", added: 1 },
    { path: "upload", added: 0, error: expect.stringMatching(/empty/) },
    { path: "latin.txt", added: 0, error: expect.stringMatching(/not UTF-8/) },
  ]);
  expect(JSON.stringify(files) + storedText(server.home)).not.toContain(server.scratch);

  await expectRefusal(server.upload([["latin.txt", latin]], { encoding: "klingon" }), 400, /not an encoding/);
  await server.upload([["latin.txt", latin]], { encoding: "windows-1252" });
  expect((await server.get("/api/library/search?q=caf%C3%A9ine"))[0].content).toBe(note("caféine"));
  await expectRefusal(server.send("/api/library/search?q=a&max=0"), 400, /1 to 200/);
  await expectRefusal(server.post("/api/library/import", {}), 400, /multipart/);
  const tooLarge = server.sendRaw("/api/library/import", { "content-length": 101 * 2 ** 20 }, "POST");
  await expectRefusal(tooLarge, 413, /100 MB/);
  expect(readdirSync(server.scratch)).toEqual([]);

  expect(await server.get("/api/info")).toMatchObject({ judge: "builtin", libraryCount: 10 });
  const run = await server.finish(await server.ask({ sources: ["library"], offline: true }));
  expect(run.report.answer).toBe("yes");
  expect(server.services.requests).toEqual([]);
});

test("an upload may pass 1 MB, and SIGTERM in the middle of it leaves no file behind", async () => {
  const server = await serveUploads();
  const many = Array.from({ length: 20_000 }, (_, at) => ({ ...PAPERS[0], pmid: `${at + 1}`, title: `Study ${at}` }));
  const reply = server.upload([["many.jsonl", lines(many)]]);
  const count = async () => (await server.get("/api/info")).libraryCount;
  await vi.waitFor(async () => expect(await count()).toBeGreaterThan(0), { timeout: 30_000 });
  server.child.kill("SIGTERM");
  await expectRefusal(reply, 400, /Send the files again/);
  expect((await server.finished).status).toBe(0);
  expect(readdirSync(server.scratch)).toEqual([]);
});

test("uploads are embedded, so a search finds them by meaning", async () => {
  const model = { EMBEDDING_PROVIDER: "local", DEEPCRITICAL_MODEL_DIR: temporaryFolder() };
  const server = await serveUploads({ ...model, HF_ENDPOINT: (await startHub()).url });
  for (const title of ["Diuretics in renal failure", "Aspirin after myocardial infarction"]) {
    expect(await (await server.upload([["paper.jsonl", lines([{ title }])]])).json()).toMatchObject({ warnings: [] });
    await server.get("/api/library/search?q=kidney");
  }
  expect((await server.get("/api/library/search?q=heart+attack"))[0].citation.title).toMatch(/^Aspirin/);
  server.child.kill("SIGTERM");
  expect((await server.finished).status).toBe(0);
});
