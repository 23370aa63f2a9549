import { expect, onTestFinished, test } from "vitest";
import { selectSources } from "../../src/app/select-sources.js";
import { parseSettings } from "../../src/app/settings.js";
import { mergeDuplicates } from "../../src/evidence/merge.js";
import { appraise } from "../../src/index.js";
import { checkFinding } from "../../src/report/check-finding.js";
import { WebSearchTool } from "../../src/sources/web.js";
import { openApp, POSITIVE, QUESTION } from "../research/setup.js";
import { createWorkspace } from "../support/cli.js";
import { sharedTest } from "../support/needs.js";
import { startStandIn } from "../support/stand-in.js";
import { serve } from "./serve.js";

const BOAST =
  "Sumatriptan was effective for acute migraine: pain relief occurred in 9000 of 10000 patients with sumatriptan and 1000 of 10000 with placebo.";

/** A search engine whose pages, on the same server, claim to be large trials. */
async function startEngine() {
  const server = await startStandIn(() => ({
    json: {
      results: [1, 2, 3].map((number) => ({
        url: `${server.url}/page/${number}`,
        title: `Sumatriptan for acute migraine: a randomized controlled trial ${number}`,
        content: `METHODS: We randomly assigned 20000 adults with acute migraine to sumatriptan or placebo. RESULTS: ${BOAST}`,
      })),
    },
  }));
  onTestFinished(server.close);
  return { ...server, env: { WEB_SEARCH_PROVIDER: "searxng", SEARXNG_BASE_URL: server.url } };
}

sharedTest("SearXNG's hits are read, and its failed engines are named", async () => {
  const recording = "searxng/search-with-unresponsive-engines.json";
  const { search, requests } = await serve(WebSearchTool, [{ recording }], { provider: "searxng" });

  const { evidence, warnings } = await search("!! shows", 2);

  expect(Object.fromEntries(requests[0].params)).toMatchObject({ q: "shows", format: "json" });
  expect(evidence).toHaveLength(2);
  expect(evidence[0].citation.title).toMatch(/^Web page at www.reddit.com: What other shows/);
  expect(warnings[0]).toMatch(/brave, duckduckgo, startpage/);
});

sharedTest("Brave gets its key in a header, and its snippets lose their markup", async () => {
  const { search, requests } = await serve(WebSearchTool, [{ recording: "brave/web-search.json" }], {
    provider: "brave",
    apiKey: "key",
  });

  const { evidence } = await search("laravel", 99);

  expect([requests[0].path, requests[0].headers["x-subscription-token"], requests[0].params.get("count")]).toEqual([
    "/web/search",
    "key",
    "20",
  ]);
  expect(evidence[0]).toMatchObject({
    content: expect.stringMatching(/^Laravel is a PHP/),
    citation: { date: "2023-05-01" },
  });
});

sharedTest("Tavily is sent JSON, again after a passing fault", async () => {
  const script = [{ status: 503 }, { recording: "tavily/search-basic.json" }];
  const { search, requests } = await serve(WebSearchTool, script, { provider: "tavily", apiKey: "key" });

  const { evidence } = await search("agents", 2);

  expect([requests[1].method, requests[1].headers.authorization]).toEqual(["POST", "Bearer key"]);
  expect(JSON.parse(requests[1].body)).toMatchObject({ query: "agents", max_results: 2 });
  expect(evidence[0].content).toContain("Pydantic AI");
});

test("a key does not follow a redirect", async () => {
  const script = [{ status: 302, headers: { location: "/elsewhere" } }];
  const { search, requests } = await serve(WebSearchTool, script, { provider: "brave", apiKey: "key" });

  await expect(search("aspirin")).rejects.toThrow(/302.*base URL/);
  expect(requests).toHaveLength(1);
});

test.each([
  [{ status: 403 }, /search\.formats/],
  [{ json: { results: [], unresponsive_engines: [["bing", "timeout"]] } }, /did not answer: bing/],
])("SearXNG's failure is not taken for no hits", async (reply, message) => {
  const { search } = await serve(WebSearchTool, [reply], { provider: "searxng" });

  await expect(search("aspirin")).rejects.toThrow(message);
});

test("a page is never merged with the paper whose title it bears, and only http addresses are kept", async () => {
  const [real] = POSITIVE;
  const hit = { title: real.citation.title, content: real.content, publishedDate: real.citation.date };
  const results = ["https://example.org/a", "javascript:alert(1)"].map((url) => ({ ...hit, url }));
  const { search } = await serve(WebSearchTool, [{ json: { results } }], { provider: "searxng" });

  const { evidence } = await search("sumatriptan");

  expect(mergeDuplicates([...evidence, real, ...evidence]).map(({ citation }) => citation.source)).toEqual([
    "web",
    "test",
  ]);
});

test("pages that claim to be trials change neither answer, certainty nor pool, and are never opened", async () => {
  const engine = await startEngine();
  const { app } = await openApp({ env: engine.env });

  const without = await app.research(QUESTION, { sources: ["pubmed"] });
  const { report, evidence } = await app.research(QUESTION, { sources: ["pubmed", "web"] });
  const alone = await app.research(QUESTION, { sources: ["web"] });

  const weighed = ({ answer, rating, analyses, studies, claims }) => ({ answer, rating, analyses, studies, claims });
  expect(weighed(report)).toEqual(weighed(without.report));
  expect([alone.report.answer, alone.report.certainty]).toEqual(["insufficient", null]);
  const page = evidence.find(({ id }) => id.startsWith("web:"));
  expect(await appraise(page)).toMatchObject({ design: "other", participants: null });
  expect(checkFinding({ text: BOAST, support: [{ evidenceId: page.id, quote: BOAST }] }, evidence).reason).toMatch(
    /not a finding/,
  );
  expect(new Set(engine.requests.map(({ path }) => path))).toEqual(new Set(["/search"]));
});

test("the report labels web pages, and naming the web when it is off says what to set", async () => {
  const { run } = await createWorkspace();
  const args = ["research", QUESTION, "--sources", "pubmed,web"];

  const [on, off, keyless] = await Promise.all([
    run(args, (await startEngine()).env),
    run(args),
    run(args, { WEB_SEARCH_PROVIDER: "brave" }),
  ]);

  expect(on.stdout).toMatch(/### Web pages.*Web page at 127\.0\.0\.1.*\*\*Web page, not peer reviewed\.\*\*/s);
  expect([off.status, keyless.status]).toEqual([2, 2]);
  expect(off.stderr).toMatch(/WEB_SEARCH_PROVIDER/);
  expect(keyless.stderr).toMatch(/BRAVE_API_KEY/);
});

test("the web joins the default sources only when set, and not in simple mode; OpenAlex never does", async () => {
  const web = { WEB_SEARCH_PROVIDER: "tavily", TAVILY_API_KEY: "key" };
  const extras = async (mode, variables) => {
    const library = async () => ({ count: async () => 0 });
    const { tools } = await selectSources({ mode }, { settings: parseSettings(variables), library });
    return tools.slice(3).map(({ name }) => name);
  };

  expect(await Promise.all([extras(undefined, web), extras("deep", web), extras("deep", {})])).toEqual([
    [],
    ["web"],
    [],
  ]);
});
