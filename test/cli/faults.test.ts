import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createWorkspace, QUESTION, storedText } from "../support/cli.js";
import { httpReply, silence, startModelServer } from "../support/model-server.js";

const research = (...flags) => ["research", QUESTION, ...flags];

test.each([
  [["research", " "], {}, /question is empty/],
  [["research", "why ".repeat(300)], {}, /too long/],
  [["research", "Is", "it", "unquoted"], {}, /in quotes/],
  [["reserch"], {}, /Did you mean research/],
  [research("--sources", "pubmed,scopus"), {}, /Unknown source "scopus".*europepmc/],
  [research("--max-rounds", "0"), {}, /--max-rounds.*1 or more/],
  [research("--since", "15"), {}, /four digits/],
  [research("--include", "abc"), {}, /PMIDs/],
  [research("--judge", "model"), {}, /OPENAI_API_KEY/],
  [research("--judge", "huggingface"), {}, /HF_TOKEN/],
  [research("--offline"), {}, /deepcritical library import/],
  [research("--offline", "--judge", "model"), {}, /--sources library/],
  [research("--offline", "--sources", "pubmed"), {}, /--sources library/],
  [research("--out", "missing/report.md"), {}, /no folder/],
  [research("--out", "."), {}, /names a folder/],
  [research(), { MAX_ITERATIONS: "many" }, /MAX_ITERATIONS must be a whole number/],
  [research(), { LLM_PROVIDER: "anthropic" }, /ANTHROPIC_API_KEY/],
  [["search", ""], {}, /query is empty/],
  [["library", "import", "missing.jsonl"], {}, /missing\.jsonl/],
])("bad usage is exit 2 with the fix, before any request (%#)", async (args, env, fix) => {
  const { run, services } = await createWorkspace();
  const { status, stdout, stderr } = await run(args, env);
  expect(stderr).toMatch(fix);
  expect([status, stdout, services.requests]).toEqual([2, "", []]);
});

test("one source down gives a report with a warning", async () => {
  const { run, services } = await createWorkspace();
  services.fail("pubmed", 503);

  const { status, stderr, json } = await run(research("--json"));

  expect([status, json().report.answer]).toEqual([0, "yes"]);
  expect(stderr).toMatch(/Warning: .*pubmed/i);
});

test("all sources down is exit 3, never an empty result, and an earlier report stays", async () => {
  const { run, services, write, folder } = await createWorkspace();
  for (const name of ["pubmed", "europepmc", "clinicaltrials"]) services.fail(name, 503);
  write("report.md", "earlier");

  const [asked, asJson, searched, checked] = await Promise.all(
    [research("--out", "report.md"), research("--json"), ["search", "migraine"], ["doctor"]].map((args) => run(args)),
  );

  for (const { status, stdout, stderr } of [asked, searched]) {
    expect([status, stdout]).toEqual([3, ""]);
    expect(stderr).toContain("No source could be reached");
  }
  expect(asJson.json()).toMatchObject({ status: "failed", stopReason: "sources-unavailable", report: null });
  expect([asJson.status, checked.status]).toEqual([3, 3]);
  expect(checked.stdout).toMatch(/failed +europepmc .*EUROPEPMC_BASE_URL/);
  expect(readFileSync(join(folder, "report.md"), "utf8")).toBe("earlier");
});

test("a refused key is said aloud and tried once, and no key is shown, logged or stored", async () => {
  const { run, services, home } = await createWorkspace();
  const keys = { LLM_API_KEY: "sk-model-hush-123", NCBI_API_KEY: "ncbi-hush-456" };
  const server = await startModelServer({ "*": httpReply(401, { error: { message: `Bad key ${keys.LLM_API_KEY}` } }) });
  const env = { ...server.env, ...keys, LOG_LEVEL: "debug" };
  services.fail("pubmed", 400);

  const result = await run(research("--json"), env);

  expect([result.status, result.json().assessment.judge]).toEqual([0, "builtin"]);
  expect(result.stderr).toMatch(/Warning: test-model .*the built-in judge was used instead.*refused/);
  expect(result.stderr.match(/Warning: test-model/g)).toHaveLength(1);
  expect(result.stderr).toMatch(/^\{"level":"debug".*"source":"europepmc".*"msg":"search"\}$/m);
  expect(server.calls.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${keys.LLM_API_KEY}`]);
  expect(services.requests.some(({ params }) => params.get("api_key") === keys.NCBI_API_KEY)).toBe(true);
  const others = await Promise.all([run(["doctor"], env), run(["search", "migraine"], env)]);
  expect(others[0].stdout).toMatch(/failed +model/);
  for (const { stdout, stderr } of [result, ...others]) expect(stdout + stderr).not.toContain("hush");
  expect(storedText(home)).toContain(QUESTION);
  expect(storedText(home)).not.toContain("hush");
});

test("Ctrl-C prints and keeps what was found", async () => {
  const { start, run } = await createWorkspace();
  const server = await startModelServer({ assessment: silence });
  const { child, finished } = start(research("--sources", "europepmc"), server.env);
  await vi.waitUntil(() => server.calls.some(({ name }) => name === "assessment"), 40_000);

  child.kill("SIGINT");

  const { status, stdout, stderr } = await finished;
  expect(status).toBe(130);
  expect(stdout).toContain("https://pubmed.ncbi.nlm.nih.gov/90000001/");
  const saved = (await run(["runs", "show", stderr.match(/runs show (\S+)/)[1], "--json"])).json();
  expect([saved.status, saved.evidence.length]).toEqual(["interrupted", 4]);
});
