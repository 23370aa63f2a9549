// Asks each service, through the real clients and the user's settings, for records that are well known and settled.
import { describe, expect, test } from "vitest";
import { embeddingsFor } from "../../src/app/embeddings.js";
import * as tools from "../../src/app/live-tools.js";
import { configuredModel } from "../../src/app/model-settings.js";
import { loadSettings } from "../../src/app/settings.js";
import { checkModel } from "../../src/models/check-model.js";
import { similarity } from "../../src/models/embeddings/vectors.js";
import { OpenTargetsClient } from "../../src/sources/open-targets.js";

const settings = loadSettings();

const SYGMA = { pmid: "29768149", doi: "10.1056/nejmoa1715274", nctId: "NCT02149199" };
const RETRACTED = { pmid: "9500320", doi: "10.1016/s0140-6736(97)11096-0" };
const OPEN_ACCESS = { pmid: "17963531", pmcid: "PMC2231364" };
const ACTT = "NCT04280705";
const NO_SUCH_WORD = "zqxjkvbwp";

const about = (intervention, condition) => ({ intervention, condition, outcome: [], comparator: [] });
const paperOf = (ids) => ({ id: `pmid:${ids.pmid}`, citation: { source: "library", ...ids } });
const pmidsOf = (evidence) => evidence.map(({ citation }) => citation.pmid);
const citing = { papers: [paperOf(SYGMA)], direction: "citing", about: "asthma", maxResults: 3 };

describe.for([
  ["PubMed", () => new tools.PubMedTool({}, settings)],
  ["Europe PMC", () => new tools.EuropePmcTool({}, settings)],
])("%s", ([, create]) => {
  test("finds trials by a question's concepts", async () => {
    const tool = create();
    const found = await tool.search(tool.toQuery({ ...about(["budesonide"], ["asthma"]), design: "rct" }), 5);
    expect(found.map(({ content, citation }) => `${citation.title} ${content}`).join(" ")).toMatch(/budesonide/i);
  });

  test("finds nothing for a word that does not exist", async () => {
    expect(await create().search(NO_SUCH_WORD)).toEqual([]);
  });

  test("gives a paper whole, and marks a retracted one", async () => {
    const [trial, retracted] = await create().fetchByPmid([SYGMA.pmid, RETRACTED.pmid]);
    expect(trial.citation).toMatchObject({
      title: expect.stringMatching(/Budesonide.Formoterol/i),
      date: expect.stringMatching(/^2018/),
    });
    expect([trial.citation.doi.toLowerCase(), trial.retracted, retracted.retracted]).toEqual([SYGMA.doi, false, true]);
    expect(trial.content).toContain("3849");
  });

  test("finds a trial's report by its number", async () => {
    const tool = create();
    expect(pmidsOf(await tool.search(tool.toTrialQuery({ nctIds: [SYGMA.nctId] }), 100))).toContain(SYGMA.pmid);
  });

  test("gives an open paper's full text", async () => {
    const passages = await create().fetchFullText(paperOf(OPEN_ACCESS));
    expect(passages.map(({ text }) => text).join(" ")).toContain("pestis");
  });

  test("lists papers that cite a paper", async () => {
    expect(await create().fetchCitations(citing)).not.toEqual([]);
  });
});

describe("ClinicalTrials.gov", () => {
  const tool = () => new tools.ClinicalTrialsTool({}, settings);

  test("finds a trial by its intervention and condition", async () => {
    const found = await tool().search(tool().toQuery(about(["remdesivir"], ["COVID-19"])), 1000);
    expect(found.find(({ citation }) => citation.nctId === ACTT)?.registration).toMatchObject({
      status: "COMPLETED",
      enrollment: 1062,
      hasResults: true,
      references: expect.arrayContaining([expect.objectContaining({ pmid: "32445440" })]),
    });
  });

  test("finds nothing for a word that does not exist", async () => {
    expect(await tool().search(NO_SUCH_WORD)).toEqual([]);
  });

  test("gives a trial's posted results", async () => {
    const [{ registration }] = await tool().fetchWithResults([ACTT]);
    expect(registration.results.outcomes).not.toEqual([]);
    expect(registration.results.adverseEvents).not.toEqual([]);
  });
});

test("Crossref tells a retracted paper from one that stands", async () => {
  const notices = await tools.crossrefFrom(settings).noticesFor([RETRACTED.doi, SYGMA.doi]);
  const isRetracted = (doi) => notices[doi]?.some(({ kind }) => kind === "retraction");
  expect([isRetracted(RETRACTED.doi), isRetracted(SYGMA.doi)]).toEqual([true, false]);
});

test("OpenAlex searches and follows citations, for 11 of the day's credits", async () => {
  const tool = new tools.OpenAlexTool({}, settings);
  expect(pmidsOf(await tool.search("Inhaled Combined Budesonide-Formoterol as Needed in Mild Asthma", 25))).toContain(
    SYGMA.pmid,
  );
  expect(await tool.fetchCitations(citing)).not.toEqual([]);
});

describe("Open Targets", () => {
  const client = () => new OpenTargetsClient(tools.connection(settings.OPENTARGETS_BASE_URL, {}, settings));
  const idOf = async (disease) =>
    (await client().find(disease, "disease")).find(({ name }) => name.toLowerCase() === disease).id;

  test("knows a drug, its target and a disease that it was tried in", async () => {
    const [drug] = await client().find("pembrolizumab", "drug");
    const { mechanisms, indications } = await client().profileOf(drug.id);
    const target = mechanisms.flatMap(({ targets }) => targets).find(({ name }) => name === "PDCD1");
    const listed = [await client().drugsActingOn(target.id), await client().drugsTriedIn(await idOf("melanoma"))];
    expect(indications).not.toEqual([]);
    for (const drugs of listed) expect(drugs.map(({ id }) => id)).toContain(drug.id);
  });

  test("gives a disease's targets, and the direction that genetics points in", async () => {
    const disease = await idOf("cystic fibrosis");
    const { id } = (await client().targetsOf(disease)).targets.find(({ symbol }) => symbol === "CFTR");
    expect(await client().geneticPointers(disease, [id])).toContainEqual({ targetId: id, wanted: "raise" });
  });
});

test("the web search gives pages", async ({ skip }) => {
  skip(!settings.WEB_SEARCH_PROVIDER, "WEB_SEARCH_PROVIDER is not set");
  const [page] = await new tools.WebSearchTool({}, settings).search("aspirin", 3);
  expect(page.citation.url).toMatch(/^https?:/);
});

test("the model answers in the shape asked for", async ({ skip }) => {
  const config = configuredModel(settings);
  skip(!config, "no model is set");
  const { ok, detail } = await checkModel(config);
  expect(ok, detail).toBe(true);
});

test("the embedding model can be had, and puts like meanings together", async ({ skip }) => {
  const service = embeddingsFor(settings);
  skip(!service, "EMBEDDING_PROVIDER is none");
  await service.prepare({ download: "again" });
  const [kidney, renal, migraine] = await service.embed(["kidney", "renal", "migraine"]);
  expect(similarity(kidney, renal)).toBeGreaterThan(similarity(kidney, migraine));
});
