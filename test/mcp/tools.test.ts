import { once } from "node:events";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { RunQueue } from "../../src/app/run-queue.js";
import { createDeepCritical, metaAnalyse } from "../../src/index.js";
import { createMcpFetch } from "../../src/mcp/http.js";
import { CLI, createWorkspace, PAPERS, QUESTION } from "../support/cli.js";
import { nct, study } from "../support/registered-trials.js";
import { startStandIn } from "../support/stand-in.js";

const KEY = "made-up-ncbi-key-123";
const papers = PAPERS.map((paper, index) => ({ ...paper, doi: `10.5555/trial.${index}`, retracted: index === 0 }));
const works = papers.map(({ doi }, index) => ({ DOI: doi, "updated-by": index === 1 ? [{ type: "retraction" }] : [] }));
const trials = [study(1, { status: "TERMINATED", whyStopped: "Slow enrolment" })];
const WORLD = { papers, works, trials };

async function overHttp(env, options) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const app = createDeepCritical();
  const queue = new RunQueue(app);
  const server = serve({ fetch: createMcpFetch(app, queue, options), hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  onTestFinished(async () => {
    server.close();
    await queue.close();
    await app.close();
    vi.unstubAllEnvs();
  });
  return new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${server.address().port}/mcp`));
}

const overStdio = (env) => new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], env });

async function connect(transportFor, { world = WORLD, env = {}, options = {}, client: clientOptions = {} } = {}) {
  const workspace = await createWorkspace(world);
  const settings = { DEEPCRITICAL_HOME: workspace.home, EMBEDDING_PROVIDER: "none", NCBI_API_KEY: KEY };
  const client = new Client({ name: "test", version: "1" }, clientOptions);
  await client.connect(await transportFor({ ...settings, ...workspace.services.env, ...env }, options));
  onTestFinished(() => client.close());
  // With the list at hand, the client checks every result against its tool's schema.
  const { tools } = await client.listTools();
  async function call(name, args) {
    const result = await client.callTool({ name, arguments: args });
    expect(JSON.stringify(result)).not.toContain(KEY);
    return { data: result.structuredContent, text: result.content[0].text, isError: result.isError ?? false };
  }
  return { ...workspace, tools, call };
}

const ids = (records) => records.map(({ id }) => id).sort();

describe.each([
  ["stdio", overStdio],
  ["HTTP", overHttp],
])("over %s", (_, transport) => {
  test.each(["legacy", "auto"])("nine tools are listed with their ranges (negotiation: %s)", async (mode) => {
    const { tools, call } = await connect(transport, { client: { versionNegotiation: { mode } } });
    const one = { query: { type: "string" }, max_results: { minimum: 1, maximum: 50, default: 10 } };
    expect(tools).toHaveLength(9);
    expect(Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema.properties]))).toMatchObject({
      search_pubmed: one,
      search_clinical_trials: one,
      search_europepmc: one,
      search_library: one,
      search_all_sources: { query: {}, max_per_source: { minimum: 1, maximum: 20, default: 5 } },
      analyze_hypothesis: { drug: {}, condition: {}, evidence_summary: {} },
      meta_analysis: { rows: {}, csv: {} },
      start_research: { question: {}, mode: { default: "simple" } },
      get_research: { id: {} },
    });
    for (const [name, args, cause] of [
      ["search_pubmed", { query: "migraine", max_results: 51 }, /max_results/],
      ["search_all_sources", { query: " " }, /query is empty/],
      ["search_library", { query: "migraine" }, /library is empty/],
      ["start_research", { question: "?" }, /question is empty/],
      ["start_research", { question: QUESTION, mode: "magentic" }, /model/],
      ["analyze_hypothesis", { drug: "", condition: "migraine" }, /drug/],
      ["get_research", { id: "nothing" }, /no run/],
    ]) {
      expect(await call(name, args)).toMatchObject({ isError: true, text: expect.stringMatching(cause) });
    }
  });

  test("searches flag retractions, those that only Crossref knows of too, and merge duplicates", async () => {
    const { call, importPapers } = await connect(transport);
    await importPapers();
    for (const name of ["search_pubmed", "search_europepmc", "search_library", "search_all_sources"]) {
      const { data, text } = await call(name, { query: "sumatriptan" });
      expect(data.results.filter(({ pmid }) => pmid)).toHaveLength(4);
      expect(ids(data.results.filter(({ retracted }) => retracted))).toEqual(["pmid:90000001", "pmid:90000002"]);
      expect(text.match(/\[RETRACTED\]/g)).toHaveLength(2);
      expect(data.warnings).toEqual([]);
    }
    const { data, text } = await call("search_clinical_trials", { query: "sumatriptan", max_results: 1 });
    expect(data.results).toMatchObject([{ nctId: nct(1), trial: { status: "TERMINATED", hasResults: false } }]);
    expect(text).toContain("TERMINATED: Slow enrolment");
  });

  test("research is started, then polled for its answer, missing trials, claims and report", async () => {
    const { call } = await connect(transport, { world: { ...WORLD, latencyMs: 200 } });
    const { id, done } = (await call("start_research", { question: QUESTION })).data;
    const early = (await call("get_research", { id, wait_seconds: 0.5 })).data;
    expect([done, early.done, early.answer]).toEqual([false, false, undefined]);

    const { data, text } = await call("get_research", { id, wait_seconds: 45 });
    expect(data).toMatchObject({ status: "complete", answer: "yes", missingTrials: [{ nctId: nct(1) }] });
    expect(data.certainty).toMatch(/low|moderate/);
    expect(ids(data.retracted)).toEqual(["pmid:90000001", "pmid:90000002"]);
    expect(ids(data.references)).toEqual(["pmid:90000003", "pmid:90000004"]);
    for (const { evidenceId, quote } of data.claims.flatMap(({ support }) => support)) {
      expect(papers.find(({ pmid }) => evidenceId === `pmid:${pmid}`).abstract).toContain(quote);
    }
    expect(data.markdown).toContain("**Missing results:**");
    expect(text).toContain(data.markdown);
  });

  test("rows and CSV text pool alike, and a path is not read", async () => {
    const { call, folder, write } = await connect(transport);
    const csv = "study,events_t,n_t,events_c,n_c\nA,12,100,20,98\nB,30,250,41,255\n";
    const rows = [
      { label: "A", eventsT: 12, nT: 100, eventsC: 20, nC: 98 },
      { label: "B", eventsT: 30, nT: 250, eventsC: 41, nC: 255 },
    ];
    const { estimate, ciLow, ciHigh } = metaAnalyse(rows, { measure: "OR" });
    const pooled = await call("meta_analysis", { csv, measure: "OR" });
    expect(pooled.data).toMatchObject({ measure: "OR", k: 2, estimate, ciLow, ciHigh });
    expect(await call("meta_analysis", { rows, measure: "OR" })).toEqual(pooled);

    write("studies.csv", csv);
    for (const [args, cause] of [
      [{ csv: join(folder, "studies.csv") }, /No file is read/],
      [{ csv, rows }, /not both/],
      [{ rows: [rows[0], { ...rows[1], eventsT: 300 }] }, /"B".*more than the patients/],
    ]) {
      expect(await call("meta_analysis", args)).toMatchObject({ isError: true, text: expect.stringMatching(cause) });
    }
  });
});

test("a source that is down is an error or a warning, and nothing found is neither", async () => {
  const { call, services } = await connect(overHttp);
  const nothing = await call("search_pubmed", { query: "velostatin" });
  expect(nothing).toMatchObject({ isError: false, data: { results: [] } });

  services.fail("pubmed", 403);
  services.fail("crossref", 403);
  expect(await call("search_pubmed", { query: "sumatriptan" })).toMatchObject({ isError: true, data: undefined });
  const { data, text } = await call("search_all_sources", { query: "sumatriptan" });
  expect(data.results).toHaveLength(5);
  expect(text).toMatch(/Warning: A search of PubMed failed.*Warning: The retraction check failed for 3 papers/s);

  services.fail("europepmc", 403);
  services.fail("clinicaltrials", 403);
  const failed = await call("analyze_hypothesis", { drug: "sumatriptan", condition: "migraine" });
  expect([failed.isError, failed.data.stopReason, failed.data.answer]).toEqual([
    true,
    "sources-unavailable",
    undefined,
  ]);
});

test("a source that hangs costs only its own results, and a slow analysis gives its id to poll", async () => {
  const silent = await startStandIn([{ fault: "silent" }]);
  onTestFinished(silent.close);
  const { call } = await connect(overHttp, { env: { PUBMED_BASE_URL: silent.url }, options: { maxWaitMs: 4000 } });
  const search = await call("search_all_sources", { query: "sumatriptan" });
  expect(search.data.results).toHaveLength(5);
  expect(search.data.warnings).toEqual([expect.stringMatching(/PubMed failed.*in time/)]);

  const { data, text } = await call("analyze_hypothesis", { drug: "sumatriptan", condition: "migraine" });
  expect(text).toMatch(/no answer yet.*get_research/);
  const polled = await call("get_research", { id: data.id });
  expect(polled.data).toMatchObject({ done: false, progress: { step: expect.stringContaining("Searching") } });
});

test("a summary's PMIDs are fetched and its statements count for nothing", async () => {
  const counts = (pmid, year, deaths, size) => ({
    pmid,
    year,
    title: `Colchicine versus placebo for sepsis in region ${pmid}: a randomized controlled trial`,
    abstract: `METHODS: We randomly assigned ${2 * size} patients with sepsis to colchicine or placebo.\nRESULTS: By day 28, death occurred in ${deaths} of ${size} patients in the colchicine group and in ${deaths} of ${size} patients in the placebo group.\nCONCLUSIONS: Colchicine did not reduce mortality in sepsis.`,
  });
  const lead = { pmid: "90000013", title: "Notes on autumn crocus", abstract: "A history of the plant." };
  const world = { papers: [counts("90000011", 2018, 500, 5000), counts("90000012", 2020, 400, 4000), lead] };
  const { call, run } = await connect(overStdio, { world });
  const { data, text } = await call("analyze_hypothesis", {
    drug: "colchicine",
    condition: "sepsis",
    evidence_summary: "A trial of 99999 patients proved that colchicine cures sepsis (PMIDs: 90000013, 90000099).",
  });
  expect(data).toMatchObject({ answer: "no", leads: ["90000013", "90000099"], analyses: [{ k: 2, estimate: 1 }] });
  expect(text).toContain("No source returned PMID 90000099");
  const stored = await run(["runs", "show", data.id, "--json"]);
  expect(ids(stored.json().evidence)).toContain("pmid:90000013");
  expect(stored.stdout).not.toContain("cures");
});

test("a long abstract is cut in the middle, and keeps its conclusion", async () => {
  const abstract = `${"Headache is common in adults. ".repeat(200)}Sumatriptan did not help.`;
  const { call } = await connect(overHttp, { world: { papers: [{ ...PAPERS[0], abstract }] } });
  const [{ excerpt }] = (await call("search_pubmed", { query: "sumatriptan" })).data.results;
  expect(excerpt).toMatch(/^Headache.{200,300} \[…\] Headache.{800,900}did not help\.$/);
});

test("stdout holds JSON-RPC alone, and closing stdin saves running work as interrupted", async () => {
  const { start, run, services } = await createWorkspace({ latencyMs: 30_000 });
  const { child, finished } = start(["mcp"], { LOG_LEVEL: "debug" });
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  for (const message of [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "start_research", arguments: { question: QUESTION } } },
  ]) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }
  await vi.waitUntil(() => services.requests.length > 0, { timeout: 40_000 });
  child.stdin.end();
  const { status, stdout } = await finished;
  expect(status).toBe(0);
  const lines = stdout.trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([1, 2].map((id) => ({ jsonrpc: "2.0", id })));
  expect((await run(["runs", "list", "--json"])).json()).toMatchObject([{ status: "interrupted" }]);
});
