import { afterAll, describe, expect, test } from "vitest";
import { ClinicalTrialsTool } from "../../src/sources/clinicaltrials.js";
import { EuropePmcTool } from "../../src/sources/europepmc.js";
import { PubMedTool } from "../../src/sources/pubmed.js";
import { startServices } from "../support/stand-in-services.js";
import { concepts, searchWith } from "./serve.js";

const papers = [
  { pmid: "1", year: 2001, title: "Vitamin A in type 1 diabetes", abstract: "RESULTS: P<0.05 in >5." },
  { pmid: "2", year: 2010, title: "Vitamin D in type 2 diabetes", abstract: "A study of 1 year.", retracted: true },
  { pmid: "3", year: 2021, title: "IL-6 blockade in COVID-19", abstract: "Hospitalised adults were randomised." },
  { pmid: "4", year: 2023, title: "IL-6 and COVID-19: a systematic review", abstract: "Of outpatients." },
];
const services = await startServices({ papers });
afterAll(services.close);
const pubmed = new PubMedTool({ baseUrl: services.env.PUBMED_BASE_URL, apiKey: "test" });
const europePmc = new EuropePmcTool({ baseUrl: services.env.EUROPEPMC_BASE_URL });
const registry = new ClinicalTrialsTool();

describe.each([pubmed, europePmc])("$name", (tool) => {
  test.each([
    [{ intervention: ["vitamin A"] }, {}, ["1"]],
    [{ condition: ["type 1 diabetes"] }, {}, ["1"]],
    [{ intervention: ["IL-6"], condition: ["hospitalised COVID-19"] }, {}, ["3"]],
    [{ intervention: ["IL-6"], design: "rct" }, {}, ["3"]],
    [{ intervention: ["IL-6"], design: "systematic-review" }, {}, ["4"]],
    [{ intervention: ["IL-6", "vitamin"] }, { since: 2010, sort: "newest" }, ["4", "3", "2"]],
    [{ intervention: ['vitamin") OR (COVID-19'] }, {}, []],
  ])("%j %j finds %j", async (asked, options, pmids) => {
    const { ids } = await searchWith(tool, tool.toQuery(concepts(asked)), 10, options);
    expect(ids).toEqual(pmids.map((pmid) => `pmid:${pmid}`));
  });

  test("papers fetched by PMID come in the order asked, whole and marked", async () => {
    expect(await tool.fetchByPmid(["2", "99", "1", "1 OR 3"])).toMatchObject([
      { id: "pmid:2", retracted: true },
      { id: "pmid:1", retracted: false, content: "RESULTS: P<0.05 in >5." },
    ]);
  });
});

describe.each([pubmed, europePmc, registry])("$name", (tool) => {
  test.each(["vitamin A", "type 1 diabetes", "IL-6", "ALS", "ALL", "T cell"])("keeps %s", (term) => {
    expect(tool.toQuery(concepts({ condition: [term] }))).toContain(term);
  });

  test("takes no syntax from a term", () => {
    const write = (term) => tool.toQuery(concepts({ condition: [term] }));
    expect(write('(aspirin*) NOT "stroke"[ti] SRC:{x?}\\')).toBe(write("aspirin not stroke ti SRC x"));
    expect(write("aspirin NOT stroke").replace(/"[^"]*"/g, "")).not.toMatch(/not/i);
  });
});

test("PubMed's terms are left bare for it to map to MeSH", () => {
  const asked = concepts({ intervention: ["aspirin", "acetylsalicylic acid"], outcome: ["quality of life"] });
  expect(pubmed.toQuery(asked)).toBe("(aspirin OR (acetylsalicylic acid)) AND (quality of life)");
});

test("the registry's query depends on intervention and condition alone", () => {
  const subject = { intervention: ["aspirin"], condition: ["stroke"] };
  const narrowed = concepts({ ...subject, outcome: ["death"], comparator: ["placebo"], design: "rct" });
  expect(registry.toQuery(narrowed)).toBe(registry.toQuery(concepts(subject)));
});
