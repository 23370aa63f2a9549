import { expect, onTestFinished, test, vi } from "vitest";
import { liveTool } from "../../src/app/select-sources.js";
import { parseSettings } from "../../src/app/settings.js";
import { parseResearchRequest } from "../../src/domain/request.js";
import { MockJudgeHandler } from "../../src/index.js";
import { checkFinding } from "../../src/report/check-finding.js";
import { completeFindings } from "../../src/research/complete-findings.js";
import { conductResearch } from "../../src/research/conduct-research.js";
import { readFurther } from "../../src/research/read-further.js";
import { NO_FINDINGS } from "../../src/research/search-loop.js";
import { writeReport } from "../../src/research/write-report.js";
import { openRunStore } from "../../src/runs/sql-run-store.js";
import { temporaryFolder } from "../support/cli.js";
import { QUESTION } from "../support/sepsis-studies.js";
import { startServices } from "../support/stand-in-services.js";
import { openApp } from "./setup.js";

const trial = (pmid, size, results, extra = {}) => ({
  pmid,
  year: 2020,
  authors: [`Author${pmid} A`],
  title: `Velostatin in sepsis: randomised trial ${pmid}`,
  abstract: `METHODS: In this double-blind trial we randomly assigned ${size} patients with sepsis to velostatin or placebo.\nRESULTS: ${results}`,
  ...extra,
});
const counted = (pmid, extra = {}) =>
  trial(
    pmid,
    400,
    "Mortality was lower with velostatin: death occurred in 40 of 200 patients in the velostatin group and 62 of 200 patients in the placebo group.",
    extra,
  );

const FROM_RESULTS = "Velostatin reduced mortality compared with placebo at every site (P=0.01).";
const row = (...cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
const table = (label, caption, ...cells) =>
  `<table-wrap><label>${label}</label><caption><p>${caption}</p></caption><table><thead>${row("Outcome", "Velostatin (n=301)", "Placebo (n=299)")}</thead><tbody>${row(...cells)}</tbody></table></table-wrap>`;
const OPEN = trial("1", 600, "Velostatin reduced mortality compared with placebo.", {
  pmcid: "PMC11",
  references: ["3", "4", "6"],
  body: `<sec><title>Methods</title><p>Pharmacists prepared the infusions.</p></sec><sec><title>Results</title><p>${FROM_RESULTS}</p>${table("Table 2", "Outcomes", "Mortality, n (%)", "57 (18.9)", "83 (27.8)")}</sec>`,
});
const CLOSED = counted("2", { pmcid: "PMC22" });
const OFF_TOPIC = { pmid: "4", year: 2019, title: "Sample sizes in surveys", abstract: "We describe a formula." };
const PAPERS = [
  OPEN,
  CLOSED,
  counted("3"),
  OFF_TOPIC,
  counted("5", { references: ["1"] }),
  counted("6", { year: 1999 }),
];

const FIRST_SEARCH = {
  source: "pubmed",
  query: "velostatin",
  at: "2026-01-01",
  total: 2,
  returned: 2,
  purpose: "topic",
};

/** A run that starts from papers 1 and 2, and reads further. */
async function research({ papers = PAPERS, sources = ["pubmed", "europepmc"], down = [], judge, ...options } = {}) {
  const services = await startServices({ papers });
  const store = await openRunStore(temporaryFolder());
  onTestFinished(() => Promise.all([services.close(), store.close()]));
  const tools = await Promise.all(sources.map((name) => liveTool(name, parseSettings(services.env))));
  const evidence = await tools[0].fetchByPmid(["1", "2"]);
  for (const name of down) services.fail(name, 400);
  const mode = {
    async gather(understanding, context, keep) {
      const further = await readFurther({ ...NO_FINDINGS, evidence, searches: [FIRST_SEARCH] }, understanding, context);
      await keep(await completeFindings(further, { evidence: [], warnings: [] }, understanding, context));
      return "sufficient";
    },
    write: writeReport,
  };
  const request = parseResearchRequest({ question: QUESTION, sources, ...options });
  const run = await conductResearch(request, { tools, store, models: [], mode, judge });
  return { run, ids: run.evidence.map(({ citation }) => citation.pmid).sort(), services };
}

test.each(["europepmc", "pubmed"])(
  "a count found only in a full text's table reaches the pool, from %s",
  async (name) => {
    const { run, ids } = await research({ sources: [name] });

    const [pool] = run.report.analyses;
    expect(pool.k).toBe(5);
    expect(JSON.stringify(pool)).toMatch(/"eventsT":57,"nT":301,"eventsC":83,"nC":299/);
    expect(ids).toEqual(["1", "2", "3", "5", "6"]);
    expect(Object.keys(run.fullTexts)).toEqual(["pmid:1"]);
    expect(run.warnings).toEqual([]);
  },
);

test("without the full text, that trial stays out of the pool", async () => {
  const { run } = await research({ papers: PAPERS.map((paper) => ({ ...paper, body: undefined })) });

  expect(run.report.analyses[0].k).toBe(4);
  expect(run.warnings).toEqual([]);
});

test("a quote can come from the results section, and names it", async () => {
  const { run } = await research();

  const claim = { text: FROM_RESULTS, support: [{ evidenceId: "pmid:1", quote: FROM_RESULTS }] };
  expect(checkFinding(claim, run.evidence).claim.support[0].location).toBe("Results");
  const { content } = run.evidence.find(({ id }) => id === "pmid:1");
  expect(content).toContain("57 (18.9) | 83 (27.8)");
  expect(content).not.toContain("Pharmacists");
});

test("chased papers obey the user's corrections, and the chase is listed", async () => {
  const { run, ids } = await research({ exclude: ["3"], since: 2010 });

  expect(ids).toEqual(["1", "2", "5"]);
  expect(run.searches.map(({ source, purpose }) => [source, purpose])).toEqual([
    ["pubmed", "topic"],
    ["europepmc", "references"],
    ["europepmc", "citing"],
  ]);
});

test("PMC and PubMed stand in when Europe PMC is down", async () => {
  const { run, ids } = await research({ down: ["europepmc"] });

  expect(ids).toEqual(["1", "2", "3", "5", "6"]);
  expect(Object.keys(run.fullTexts)).toEqual(["pmid:1"]);
  expect(run.warnings.join()).toMatch(/Europe PMC failed/);
});

test("when reading further fails altogether, the run still reports, with warnings", async () => {
  const { run, ids } = await research({ down: ["europepmc", "pubmed"] });

  expect([run.status, ids]).toEqual(["complete", ["1", "2"]]);
  expect(run.warnings.join()).toMatch(/full text could not be read/);
});

test("the judge is asked again only if the evidence changed", async () => {
  const [idle, busy] = [new MockJudgeHandler(), new MockJudgeHandler()].map((judge) => ({
    assess: vi.fn((...args) => judge.assess(...args)),
  }));

  await research({ papers: [counted("1"), CLOSED], judge: idle });
  await research({ judge: busy });

  expect([idle.assess.mock.calls.length, busy.assess.mock.calls.length]).toEqual([0, 1]);
});

test("simple mode asks for no full text and no citations", async () => {
  const { app, services } = await openApp({ papers: PAPERS });

  expect((await app.research(QUESTION)).evidence.length).toBeGreaterThan(1);

  const asked = services.requests.map(({ path, params }) => `${path} db=${params.get("db")}`);
  expect(asked.join()).not.toMatch(/fullText|citations|references|elink|db=pmc/);
});
