import { expect, onTestFinished, test } from "vitest";
import { ClinicalTrialsTool } from "../../src/sources/clinicaltrials.js";
import { readStudy } from "../../src/sources/clinicaltrials-record.js";
import { sharedTest } from "../support/needs.js";
import { readSharedText } from "../support/shared-data.js";
import { startServices } from "../support/stand-in-services.js";
import { concepts, searchWith, serve } from "./serve.js";

const trial = (nctId, drug) => ({
  protocolSection: {
    identificationModule: { nctId, briefTitle: "A made-up trial" },
    statusModule: { overallStatus: "TERMINATED", whyStopped: "Futility" },
    descriptionModule: { briefSummary: "Aged \\<18,\n\nnot on aspirin." },
    conditionsModule: { conditions: ["Stroke"] },
    armsInterventionsModule: { interventions: [{ name: drug }] },
  },
});

test("a stopped trial is found by its intervention, and stray syntax does no harm", async () => {
  const services = await startServices({ papers: [], trials: [trial("NCT1", "Aspirin"), trial("NCT2", "Heparin")] });
  onTestFinished(services.close);
  const tool = new ClinicalTrialsTool({ baseUrl: services.env.CLINICALTRIALS_BASE_URL });
  const query = tool.toQuery(concepts({ intervention: ["aspirin", "ASA"], condition: ["stroke"] }));
  expect(await searchWith(tool, query)).toMatchObject({
    query,
    evidence: [
      {
        id: "nct:NCT1",
        content:
          "SUMMARY: Aged <18, not on aspirin.\nCONDITIONS: Stroke\nINTERVENTIONS: Aspirin\nSTATUS: Terminated\nWHY STOPPED: Futility",
        citation: { url: "https://clinicaltrials.gov/study/NCT1" },
      },
    ],
  });
  expect((await searchWith(tool, 'OR ) [heparin] ("stroke AND')).ids).toEqual(["nct:NCT2"]);
  expect((await searchWith(tool, " () ")).warnings).toEqual([expect.stringContaining("not searched")]);
  expect(services.requests).toHaveLength(2);
});

test("an empty page is not the end", async () => {
  const pages = [{ studies: [], nextPageToken: "a" }, { studies: [{}, trial("NCT1", "Aspirin")] }];
  const { search } = await serve(
    ClinicalTrialsTool,
    pages.map((json) => ({ json })),
  );
  expect(await search("x")).toMatchObject({ ids: ["nct:NCT1"], warnings: [expect.stringContaining("1 record")] });
});

sharedTest.each([
  [["fields-phelan-page1", "fields-phelan-page2"], 10, 21, "NCT02710084", 18],
  [["full-page-NCT04280705-results-token"], 1, null, "NCT04280705", 1062],
  [["full-zolgensma-18-studies"], 18, null, "NCT04851873", 24],
])("the recorded search %j", async (names, count, total, nctId, enrollment) => {
  const script = names.map((name) => ({ recording: `clinicaltrials/search-${name}.json` }));
  const found = await (await serve(ClinicalTrialsTool, script)).search("x", count);
  expect([found.ids.length, found.total, found.warnings]).toEqual([count, total, []]);
  expect(found.evidence[0]).toMatchObject({ citation: { nctId }, registration: { enrollment } });
  expect(found.evidence.filter(({ content }) => content.includes("\\"))).toEqual([]);
});

sharedTest.each([
  ["NCT00763412-results-small", "COMPLETED", 31, true, ""],
  ["NCT00973089-withdrawn", "WITHDRAWN", 0, false, "halted prematurely"],
  ["NCT01283971-terminated-results", "TERMINATED", 96, true, "slow enrollment"],
  ["NCT01783015-terminated-results", "TERMINATED", 16, true, "lack of enrollment"],
  ["NCT02210780-results", "COMPLETED", 194, true, ""],
  ["NCT02552212-results-references", "COMPLETED", 317, true, ""],
  ["NCT03381729-terminated-results", "TERMINATED", 32, true, "strategic objectives"],
  ["NCT03475563-unknown-status", "UNKNOWN", 100, false, ""],
  ["NCT05594173-observational-results", "COMPLETED", 20, true, ""],
  ["fields-NCT02576665", "TERMINATED", 21, false, ""],
])("the recorded study %s", (name, status, enrollment, hasResults, whyStopped) => {
  expect(readStudy(JSON.parse(readSharedText(`recordings/clinicaltrials/study-${name}.json`)))).toMatchObject({
    id: `nct:${/NCT\d+/.exec(name)}`,
    registration: {
      status,
      enrollment,
      hasResults,
      ...(whyStopped && { whyStopped: expect.stringContaining(whyStopped) }),
    },
  });
});
