import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { DeepCriticalError } from "../../src/domain/errors.js";
import { RateLimit } from "../../src/io/rate-limit.js";
import { ClinicalTrialsTool } from "../../src/sources/clinicaltrials.js";
import { CrossrefClient } from "../../src/sources/crossref.js";
import { EuropePmcTool } from "../../src/sources/europepmc.js";
import { OpenTargetsClient } from "../../src/sources/open-targets.js";
import { OpenAlexTool } from "../../src/sources/openalex.js";
import { PubMedTool } from "../../src/sources/pubmed.js";
import { WebSearchTool } from "../../src/sources/web.js";
import { badReplies } from "../support/bad-replies.js";
import { startStandIn } from "../support/stand-in.js";

const paper = { id: "pmid:1", citation: { source: "pubmed", title: "A", pmid: "1", pmcid: "PMC1" } };
const following = { papers: [paper], direction: "citing", about: "aspirin", maxResults: 5 };
const ARTICLE = `<article><front><article-meta><title-group><article-title>A</article-title></title-group></article-meta></front>
<body><p>Aspirin helped.</p></body></article>`;
const EFETCH = `<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>2</PMID><Article><ArticleTitle>B</ArticleTitle>
</Article></MedlineCitation></PubmedArticle></PubmedArticleSet>`;
const ESEARCH = { esearchresult: { count: "1", idlist: ["2"] } };
const EUROPE_PMC = { hitCount: 1, resultList: { result: [{ id: "2", source: "MED", title: "B" }] } };
const OPENALEX = { meta: { count: 1 }, results: [{ id: "W2", title: "B" }] };
const study = { protocolSection: { identificationModule: { nctId: "NCT00000001" } } };
const work = { DOI: "10.1000/a,b", "updated-by": [{ type: "retraction" }] };
const drug = { id: "CHEMBL1", name: "ASPIRIN" };
const gene = { id: "ENSG1", approvedSymbol: "PTGS1" };
const drugs = (table) => ({ drugAndClinicalCandidates: table });
const TABLES = [{}, { count: 3, rows: [] }, { count: 1, rows: [{ other: 1 }] }];
const web = (provider) => (options) => new WebSearchTool({ ...options, provider }).search("aspirin");

/** `good` answers the request under test, `others` the call's other requests, and `wrong` lists well-formed faults.
 * A call that is `alike` shares its reading of the body with the one above it. */
const CALLS = {
  "PubMed's search": {
    call: (options) => new PubMedTool(options).search("aspirin"),
    good: ESEARCH,
    others: { efetch: EFETCH },
    wrong: [{ idlist: [] }, { count: "3", idlist: [] }, { count: "3" }].map((esearchresult) => ({ esearchresult })),
  },
  "PubMed's records": {
    call: (options) => new PubMedTool(options).search("aspirin"),
    good: EFETCH,
    others: { esearch: ESEARCH },
    wrong: ["<PubmedArticleSet/>", "<eFetchResult/>", "<PubmedArticleSet><PubmedArticle/></PubmedArticleSet>"],
  },
  "PubMed's full text": {
    call: (options) => new PubMedTool(options).fetchFullText(paper),
    good: `<pmc-articleset>${ARTICLE}</pmc-articleset>`,
    wrong: ["<pmc-articleset></pmc-articleset>", "<pmc-articleset><error>Backend failed</error></pmc-articleset>"],
  },
  "PubMed's citations": {
    call: (options) => new PubMedTool(options).fetchCitations(following),
    good: `<eLinkResult><LinkSet><LinkSetDb><LinkName>pubmed_pubmed_citedin</LinkName><Link><Id>2</Id></Link>
</LinkSetDb></LinkSet></eLinkResult>`,
    others: { efetch: EFETCH },
    wrong: ["<eLinkResult></eLinkResult>", "<eLinkResult><LinkSet><ERROR>Down</ERROR></LinkSet></eLinkResult>"],
  },
  "Europe PMC's search": {
    call: (options) => new EuropePmcTool(options).search("aspirin"),
    good: EUROPE_PMC,
    wrong: [{ hitCount: 3 }, { hitCount: 3, resultList: { result: "none" } }, { resultList: { result: [] } }],
  },
  "Europe PMC's full text": { call: (options) => new EuropePmcTool(options).fetchFullText(paper), good: ARTICLE },
  "Europe PMC's citations": {
    call: (options) => new EuropePmcTool(options).fetchCitations(following),
    good: { hitCount: 1, citationList: { citation: [{ source: "MED", id: "2" }] } },
    others: { search: EUROPE_PMC },
    wrong: [{ hitCount: 3 }, { hitCount: 3, citationList: { citation: [] } }],
  },
  "the registry's search": {
    call: (options) => new ClinicalTrialsTool(options).search("aspirin"),
    good: { totalCount: 1, studies: [study] },
    wrong: [
      { studies: [] },
      { totalCount: 3, studies: [] },
      { totalCount: 1, studies: [{}] },
      { totalCount: 1, studies: [{ ...study, hasResults: "yes" }] },
    ],
  },
  "the registry's results": {
    call: (options) => new ClinicalTrialsTool(options).fetchWithResults(["NCT00000001"]),
    good: { totalCount: 1, studies: [study] },
    wrong: [{ studies: [] }, { totalCount: 1, studies: [] }],
  },
  "Crossref's list": {
    call: async (options) => Object.values(await new CrossrefClient(options).noticesFor(["10.1000/a"])).flat(),
    good: { message: { items: [{ ...work, DOI: "10.1000/a" }] } },
    wrong: [{}, { "total-results": 1, items: [] }, { items: [{ DOI: "10.1000/a", "updated-by": [{}] }] }].map(
      (message) => ({ message }),
    ),
  },
  "Crossref's one work": {
    call: async (options) => Object.values(await new CrossrefClient(options).noticesFor([work.DOI])).flat(),
    good: { message: work },
    wrong: [{ message: {} }, { message: { ...work, "updated-by": "retraction" } }],
  },
  "OpenAlex's search": {
    call: (options) => new OpenAlexTool(options).search("aspirin"),
    good: OPENALEX,
    wrong: [{ results: [] }, { meta: { count: 3 }, results: [] }, { meta: { count: 1 }, results: [{}] }],
  },
  "OpenAlex's id": {
    call: (options) => new OpenAlexTool(options).fetchCitations(following),
    good: { id: "W1" },
    others: { works$: OPENALEX },
    wrong: [{ id: null }],
  },
  "Open Targets' search": {
    call: (options) => new OpenTargetsClient(options).find("aspirin", "drug"),
    good: { data: { search: { hits: [drug] } } },
    wrong: [{}, { total: 3, hits: [] }, { hits: [{}] }].map((search) => ({ data: { search } })),
  },
  "Open Targets' targets": {
    call: async (options) => (await new OpenTargetsClient(options).targetsOf("EFO_1")).targets,
    good: { data: { disease: { ...drug, associatedTargets: { rows: [{ target: gene }] } } } },
    wrong: TABLES.map((associatedTargets) => ({ data: { disease: { ...drug, associatedTargets } } })),
    alike: true,
  },
  "Open Targets' drugs for a disease": {
    call: (options) => new OpenTargetsClient(options).drugsTriedIn("EFO_1"),
    good: { data: { disease: drugs({ rows: [{ drug }, { drug: null }] }) } },
    wrong: [undefined, null, {}, ...TABLES.map(drugs)].map((disease) => ({ data: { disease } })),
    alike: true,
  },
  "Open Targets' drug": {
    call: async (options) => (await new OpenTargetsClient(options).profileOf("CHEMBL1")).indications,
    good: { data: { drug: { ...drug, indications: { rows: [{ disease: drug }] } } } },
    wrong: TABLES.map((indications) => ({ data: { drug: { ...drug, indications } } })),
    alike: true,
  },
  SearXNG: { call: web("searxng"), good: { results: [{ url: "https://example.org" }] }, wrong: [{ results: [{}] }] },
  Tavily: { call: web("tavily"), good: { results: [{ url: "https://example.org" }] }, wrong: [{ results: [{}] }] },
  Brave: {
    call: web("brave"),
    good: { type: "search", web: { results: [{ url: "https://example.org" }] } },
    wrong: [{}, { results: [{}] }].map((results) => ({ type: "search", web: results })),
  },
};

const asText = (body) => (typeof body === "string" ? body : JSON.stringify(body));

describe.concurrent("a bad reply is our own error, and never an empty answer", () => {
  test.for(Object.entries(CALLS))("%s", async ([name, { call, good, others = {}, wrong = [], alike }], context) => {
    async function outcomeOf(reply) {
      const server = await startStandIn(({ path }) => {
        const other = Object.entries(others).find(([pattern]) => path.match(pattern));
        return other ? { body: asText(other[1]) } : reply;
      });
      context.onTestFinished(server.close);
      const timeoutMs = ["stalled", "silent"].includes(reply.fault) ? 300 : 30_000;
      const options = { baseUrl: server.url, apiKey: "SECRET", timeoutMs, rateLimits: () => new RateLimit() };
      return call(options).catch((error) => (error instanceof DeepCriticalError ? error : inspect(error)));
    }
    const { "an endless reply": endless, ...general } = badReplies(asText(good));
    const faults = Object.entries({
      ...(alike ? {} : general),
      // Each costs 50 MB, and one client ends them all.
      ...(name.endsWith("full text") ? { endless } : {}),
      ...Object.fromEntries(wrong.map((body) => [asText(body), { body: asText(body) }])),
    });

    const [sound, ...outcomes] = await Promise.all(
      [{ body: asText(good) }, ...faults.map(([, reply]) => reply)].map(outcomeOf),
    );

    expect(sound).toHaveLength(1);
    const missed = faults.flatMap(([fault], at) => (outcomes[at] instanceof Error ? [] : [[fault, outcomes[at]]]));
    expect(missed).toEqual([]);
    expect(inspect(outcomes)).not.toContain("SECRET");
  });
});
