import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, createWorkspace, PAPERS, QUESTION } from "../support/cli.js";
import { freshDatabase, postgresTest, queryPostgres } from "../support/postgres.js";
import { serveIn } from "../support/server.js";
import { jsonLines } from "./setup.js";

// Each test starts the program several times.
vi.setConfig({ testTimeout: 240_000 });

postgresTest("after a move, commands, uploads and MCP all use PostgreSQL, and never give its password", async () => {
  const workspace = await createWorkspace();
  await workspace.importPapers();
  const researched = (await workspace.run(["research", "--offline", QUESTION, "--json"])).json();
  const url = new URL(await freshDatabase());
  // A server that trusts its users ignores it.
  url.password ||= "made-up-password";
  const env = { DEEPCRITICAL_DATABASE_URL: url.href, DEEPCRITICAL_HOME: join(workspace.folder, "unused") };
  const shown = [];
  async function run(...args) {
    const result = await workspace.run(args, { ...env, LOG_LEVEL: "debug" });
    shown.push(result.stdout, result.stderr);
    expect(result.status, result.stderr).toBe(0);
    return result;
  }

  const move = ["database", "import", "--from", workspace.home];
  expect((await run(...move)).stdout).toContain("4 records read, 4 added\n1 run read, 1 added");
  expect((await run(...move, "--json")).json()).toMatchObject({ records: { added: 0 }, runs: { read: 1, added: 0 } });
  expect((await run("runs", "show", researched.id, "--json")).json()).toEqual(researched);

  const server = await serveIn(workspace, env);
  const body = new FormData();
  body.append("files", new File([jsonLines([{ pmid: 7, title: "Colchicine for gout" }, PAPERS[0]])], "more.jsonl"));
  const uploaded = await server.send("/api/library/import", { method: "POST", body });
  expect((await uploaded.json()).files).toMatchObject([{ read: 2, added: 1 }]);
  expect(await server.get("/api/library/search?q=gout")).toMatchObject([{ id: "pmid:7" }]);
  expect((await run("library", "search", "gout", "--json")).json()).toMatchObject([{ id: "pmid:7" }]);

  const client = new Client({ name: "test", version: "1" });
  const mcp = { command: process.execPath, args: [CLI, "mcp"], env: { ...env, EMBEDDING_PROVIDER: "none" } };
  await client.connect(new StdioClientTransport(mcp));
  onTestFinished(() => client.close());
  const found = await client.callTool({ name: "search_library", arguments: { query: "gout" } });
  expect(found.content[0].text).toContain("Colchicine for gout");

  const { id } = (await run("research", "--offline", QUESTION, "--json")).json();
  await run("runs", "export", id, "--format", "bundle");
  expect((await run("doctor")).stdout).toContain(`PostgreSQL at ${url.host}${url.pathname} (saved runs: 2)`);

  const [{ stored }] = await queryPostgres(url.href, "select schema_to_xml('public', true, false, '')::text as stored");
  expect(stored).toContain(id);
  expect([stored, ...shown, server.output.stdout, server.output.stderr].join()).not.toContain(`:${url.password}@`);
  expect(["library.db", "runs.db"].filter((file) => existsSync(join(env.DEEPCRITICAL_HOME, file)))).toEqual([]);
});

test("with SQLite, neither PostgreSQL's client nor the job queue is loaded", async () => {
  const workspace = await createWorkspace();
  await workspace.importPapers();
  const env = { NODE_DEBUG: "esm" };
  const { stderr } = await workspace.run(["research", QUESTION], env);
  const server = await serveIn(workspace, env);
  await server.finish(await server.ask());

  for (const log of [stderr, server.output.stderr]) {
    const loaded = new Set(log.match(/(?<=node_modules\/)[\w-]+/g));
    expect(["kysely", "pg", "bullmq"].filter((name) => loaded.has(name))).toEqual(["kysely"]);
  }
});
