import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createWorkspace, QUESTION } from "../support/cli.js";
import { freshDatabase, postgresTest } from "../support/postgres.js";
import { silentEuropePmc } from "../support/server.js";

const QUESTIONS = [QUESTION, "Does sumatriptan relieve headache?", "Is oral sumatriptan effective for migraine?"];
const BATCH = ["research", "--batch", "questions.txt"];

async function workspaceWithList() {
  const workspace = await createWorkspace();
  workspace.write("questions.txt", `\ufeff# Migraine\r\n${QUESTIONS.join("\r\n\r\n")}\r\n`);
  return workspace;
}

test("a batch gives each question's run in the list's order, with the options, and a file for each", async () => {
  const { run, importPapers, folder } = await workspaceWithList();
  await importPapers();

  const result = await run([...BATCH, "--offline", "--since", "2012", "--json", "--out", "reports"]);

  expect(result.status).toBe(0);
  expect(result.json()).toMatchObject(
    QUESTIONS.map((question) => ({ question, status: "complete", request: { since: 2012 } })),
  );
  const files = readdirSync(join(folder, "reports"));
  expect(files.map((name) => name.slice(0, 6))).toEqual(["1-is-s", "2-does", "3-is-o"]);
  expect(readFileSync(join(folder, "reports", files[1]), "utf8")).toContain(QUESTIONS[1]);
  expect(result.stderr).toContain("[3/3]");
});

test("a bad line, option or folder stops a batch before any work", async () => {
  const { run, write, services, home } = await workspaceWithList();
  write("bad.txt", `${QUESTION}\n???\n`);

  const results = await Promise.all([
    run(["research", "--batch", "bad.txt"]),
    run([...BATCH, "--since", "12"]),
    run([...BATCH, "--format", "docx"]),
    run([...BATCH, QUESTION]),
  ]);

  expect(results).toMatchObject(
    [/Line 2 has no words/, /four digits/, /--out <folder>/, /not both/].map((message) => ({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    })),
  );
  expect(services.requests).toEqual([]);
  expect(existsSync(join(home, "runs.db"))).toBe(false);
});

async function interruptAndGoOn(env) {
  const { run, start, write } = await workspaceWithList();
  const args = [...BATCH, "--sources", "europepmc", "--json", "--resume"];
  write("questions.txt", QUESTIONS[0]);
  const [first] = (await run(args, env)).json();
  write("questions.txt", QUESTIONS.join("\n"));

  const stuck = start(args, { ...env, ...(await silentEuropePmc()), DEEPCRITICAL_RUNS_AT_ONCE: "1" });
  await vi.waitFor(() => expect(stuck.output.stderr).toMatch(/Question \d: Reading/), 20_000);
  stuck.child.kill("SIGINT");
  const stopped = await stuck.finished;
  expect(stopped).toMatchObject({ status: 130, stderr: expect.stringMatching(/Answered 1 of 3.*\n.*--resume/) });
  expect(stopped.json().slice(0, 2)).toMatchObject([{ id: first.id }, { status: "interrupted" }]);

  const resumed = await run(args, env);
  expect(resumed.status).toBe(0);
  expect(resumed.json()).toMatchObject([
    first,
    { id: stopped.json()[1].id, status: "complete" },
    { status: "complete" },
  ]);
  expect((await run(["runs", "list", "--json"], env)).json()).toHaveLength(3);
}

test("Ctrl-C keeps what is done, and --resume does the rest", () => interruptAndGoOn({}));

postgresTest("on PostgreSQL, a batch stops, goes on and ends with no worker", async () =>
  interruptAndGoOn({ DEEPCRITICAL_DATABASE_URL: await freshDatabase() }),
);

test("a question that fails does not stop the next, and sets the exit status", async () => {
  const { start, services, write } = await createWorkspace();
  write("questions.txt", QUESTIONS.slice(0, 2).join("\n"));
  services.fail("europepmc", 400);
  const { child, output, finished } = start([...BATCH, "--sources", "europepmc"], { DEEPCRITICAL_RUNS_AT_ONCE: "1" });
  child.stderr.on("data", () => output.stderr.includes("[1/2]") && services.fail("europepmc"));

  const { status, stdout, stderr } = await finished;

  expect(status).toBe(1);
  expect(stderr).toMatch(/Question 1: .*HTTP 400/);
  expect(stdout).toContain(QUESTIONS[1]);
  expect(stdout).not.toContain(QUESTIONS[0]);
});
