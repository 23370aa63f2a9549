import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorkspace, QUESTION, REPORT_SOCKETS } from "../support/cli.js";
import { startModelServer } from "../support/model-server.js";
import { sharedTest } from "../support/needs.js";
import { readSharedRows, sharedPath } from "../support/shared-data.js";

test("a question gets a cited report on stdout and progress on stderr, and the run is kept until deleted", async () => {
  const { run } = await createWorkspace();

  const { status, stdout, stderr } = await run(["research", QUESTION]);

  expect(status).toBe(0);
  expect(stdout).toContain("https://pubmed.ncbi.nlm.nih.gov/90000001/");
  expect(stderr).toMatch(/^Starting\n/);
  const [saved] = (await run(["runs", "list", "--json"])).json();
  expect(saved).toMatchObject({ question: QUESTION, status: "complete" });
  expect(stderr).toContain(`runs show ${saved.id}`);
  expect((await run(["runs", "show", saved.id])).stdout).toBe(stdout);
  expect((await run(["runs", "delete", saved.id])).status).toBe(0);
  expect((await run(["runs", "show", saved.id])).status).toBe(2);
});

test("flags beat the environment, which beats .env, and --out takes the report", async () => {
  const { run, write, importPapers, folder } = await createWorkspace();
  await importPapers();
  write(".env", "MAX_ITERATIONS=7\nDEEPCRITICAL_MAX_TOKENS=7000\nDEEPCRITICAL_MAX_MINUTES=7");
  const flags = "--offline --json --out report.md --max-rounds 2 --since 2012 --exclude PMID:90000002".split(" ");

  const result = await run(["research", QUESTION, ...flags], { MAX_ITERATIONS: "5", DEEPCRITICAL_MAX_TOKENS: "5000" });

  const { request, evidence } = result.json();
  expect(request).toMatchObject({ maxRounds: 2, maxTokens: 5000, maxMinutes: 7, sources: ["library"] });
  expect(evidence.map(({ citation }) => citation.pmid).sort()).toEqual(["90000003", "90000004"]);
  expect(readFileSync(join(folder, "report.md"), "utf8")).toContain("https://pubmed.ncbi.nlm.nih.gov/90000003/");
});

test("--offline opens no connection, and says that the configured model went unused", async () => {
  const { run, importPapers } = await createWorkspace();
  const env = { ...(await startModelServer({})).env, ...REPORT_SOCKETS };
  await importPapers();

  const offline = await run(["research", QUESTION, "--offline", "--json"], env);
  const online = await run(["research", QUESTION, "--sources", "library"], env);

  expect(offline.json().report.answer).toBe("yes");
  expect(offline.stderr).toMatch(/Warning: The configured model was not used/);
  expect(offline.stderr).not.toContain("socket opened");
  expect(online.stderr).toContain("socket opened");
});

test.each(["builtin", "mock"])("--judge %s calls no model, though one is configured", async (judge) => {
  const { run } = await createWorkspace();
  const server = await startModelServer({});

  const result = await run(["research", QUESTION, "--sources", "europepmc", "--judge", judge, "--json"], server.env);

  expect(result.json().assessment.judge).toBe(judge);
  expect(server.calls).toEqual([]);
});

const REVIEWS = "abstracts/drug-class-reviews.jsonl.gz";

function expectYesInTheAbstractsOwnWords(result, rows) {
  const { report, evidence } = result.json();
  expect([result.status, report.answer]).toEqual([0, "yes"]);
  expect(report.claims.length).toBeGreaterThanOrEqual(3);
  for (const { evidenceId, quote } of report.claims.flatMap(({ support }) => support)) {
    const { pmid } = evidence.find(({ id }) => id === evidenceId).citation;
    expect(rows.find((row) => row.pmid === pmid).abstract).toContain(quote);
  }
}

sharedTest("sumatriptan for migraine is a yes, quoted from real abstracts that were imported", async () => {
  const { run } = await createWorkspace();
  expect((await run(["library", "import", sharedPath(REVIEWS)])).status).toBe(0);
  expectYesInTheAbstractsOwnWords(await run(["research", QUESTION, "--offline", "--json"]), readSharedRows(REVIEWS));
});

sharedTest("sumatriptan for migraine is a yes, quoted from real abstracts that were served", async () => {
  const papers = readSharedRows(REVIEWS);
  const { run } = await createWorkspace({ papers });
  expectYesInTheAbstractsOwnWords(await run(["research", QUESTION, "--json"]), papers);
});
