import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createWorkspace, PAPERS, QUESTION, REPORT_SOCKETS } from "../support/cli.js";
import { startModelServer } from "../support/model-server.js";

test("search shows a paper from two sources once, and flags a retraction", async () => {
  const { run } = await createWorkspace({ papers: [PAPERS[0], { ...PAPERS[1], retracted: true }] });

  const [text, json] = await Promise.all([run(["search", "migraine"]), run(["search", "migraine", "--json"])]);

  expect(text.stdout).toContain(`[RETRACTED] ${PAPERS[1].title}`);
  expect(text.stderr).toContain("PubMed: 2 of 2 hits");
  expect(Object.keys(json.json())).toEqual(["evidence", "searches"]);
  expect(json.json().evidence).toHaveLength(2);
});

test("Ctrl-C during a search is exit 130, not a source that is down", async () => {
  const { start, services } = await createWorkspace({ latencyMs: 50_000 });
  const { child, finished } = start(["search", "migraine"]);
  await vi.waitUntil(() => services.requests.length > 0, 40_000);
  child.kill("SIGINT");
  expect(await finished).toMatchObject({ status: 130, stdout: "" });
});

test("an import names a bad line and takes the rest, once", async () => {
  const { run, write } = await createWorkspace();
  write("mixed.jsonl", `${JSON.stringify(PAPERS[0])}\n{broken\n${JSON.stringify(PAPERS[1])}\n`);

  const first = await run(["library", "import", "mixed.jsonl"]);
  const second = await run(["library", "import", "mixed.jsonl", "--json"]);

  expect([first.status, first.stdout]).toEqual([0, "mixed.jsonl (jsonl): 2 records read, 2 added, 1 skipped\n"]);
  expect(first.stderr).toContain("Skipped mixed.jsonl:2");
  expect(second.json().files).toMatchObject([{ added: 0, duplicates: 2 }]);
  expect((await run(["library", "search", "subcutaneous"])).stdout).toContain(`1. ${PAPERS[1].title}`);
});

test("control characters in a record never reach the terminal", async () => {
  const { run, importPapers } = await createWorkspace();
  const controls = "\u001b[2J\u0007\u009b31m\u202e";
  await importPapers(PAPERS.map((row) => ({ ...row, title: `${row.title} ${controls}`, journal: controls })));

  const results = await Promise.all([
    run(["library", "search", "sumatriptan"]),
    run(["library", "search", "sumatriptan", "--json"]),
    run(["research", `${QUESTION}\u001b`, "--offline"]),
  ]);

  for (const { stdout, stderr } of results) {
    expect(stdout).toContain("oral sumatriptan");
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  }
});

test("large output arrives whole through a pipe, and a reader that leaves early is no fault", async () => {
  const { run, start, importPapers } = await createWorkspace();
  const rows = Array.from({ length: 1000 }, (_, n) => ({ ...PAPERS[0], pmid: `${n + 1}`, title: `Migraine ${n}` }));
  await importPapers(rows);
  const args = ["library", "search", "migraine", "--max", "1000", "--json"];

  expect((await run(args)).json()).toHaveLength(1000);

  const { child, finished } = start(args);
  child.stdout.destroy();
  expect(await finished).toMatchObject({ status: 0, stderr: "" });
});

test("doctor says what answers, and what to set for the rest", async () => {
  const { run } = await createWorkspace();
  const server = await startModelServer({ check: { ok: true } });

  const [bare, withModel] = await Promise.all([run(["doctor"]), run(["doctor"], server.env)]);

  expect(bare.status).toBe(0);
  expect(bare.stdout).toMatch(/ok +pubmed.*\nok +europepmc.*\nok +clinicaltrials/);
  expect(bare.stdout).toMatch(/unused +model .*OPENAI_API_KEY/);
  expect(withModel.stdout).toMatch(/ok +model .*test-model/);
});

test("the demo ignores the user's settings, leaves nothing behind, and ends with a command that works", async () => {
  const { run, write, folder, home } = await createWorkspace();
  const scratch = join(folder, "tmp");
  mkdirSync(scratch);
  write(".env", "MAX_ITERATIONS=broken");
  const env = { ...(await startModelServer({})).env, ...REPORT_SOCKETS, TMPDIR: scratch };

  const { status, stdout, stderr } = await run(["demo"], env);

  expect(status).toBe(0);
  expect(stdout).toMatch(
    /hydroxychloroquine.*https:\/\/clinicaltrials\.gov\/study\/NCT04381936.*summaries of real trials/s,
  );
  expect(stderr).not.toMatch(/socket opened|Warning/);
  expect([existsSync(home), readdirSync(scratch)]).toEqual([false, []]);
  const [, command] = stdout.match(/^ +(.* research) ".*"\n$/m);
  expect(execSync(`${command} --help`, { cwd: folder, encoding: "utf8" })).toContain("Usage: deepcritical research");
});
