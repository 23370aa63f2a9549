import { expect, test } from "vitest";
import { DeepCritical } from "../../src/app/deep-critical.js";
import { parseSettings } from "../../src/app/settings.js";
import { badReplies } from "../support/bad-replies.js";
import { PAPERS, QUESTION, temporaryFolder } from "../support/cli.js";
import { nct, study, trialReport } from "../support/registered-trials.js";
import { startStandIn } from "../support/stand-in.js";
import { startServices } from "../support/stand-in-services.js";

const papers = [...PAPERS, trialReport(101, { trialIds: [nct(1)] })].map((paper) => ({
  ...paper,
  doi: `10.1000/${paper.pmid}`,
}));

/** A whole run in which the named settings point at a server that gives each kind of bad reply in turn. */
async function research({ onTestFinished }, broken: string[], settings = {}) {
  const services = await startServices({ papers, trials: [study(1), study(2)] });
  const { "a stalled reply": _stalled, silence: _silence, ...faults } = badReplies('{"hitCount":1}');
  const replies = Object.values(faults);
  const faulty = await startStandIn(() => replies[(faulty.requests.length + broken.length * 5) % replies.length]);
  const addresses = Object.fromEntries(broken.map((name) => [`${name}_BASE_URL`, faulty.url]));
  const own = { DEEPCRITICAL_HOME: temporaryFolder(), EMBEDDING_PROVIDER: "none", NCBI_API_KEY: "ncbi-key" };
  const app = new DeepCritical(parseSettings({ ...own, ...services.env, ...addresses, ...settings }));
  onTestFinished(() => Promise.all([app.close(), services.close(), faulty.close()]));
  const run = await app.research(QUESTION, { maxRounds: 1 });
  return { ...run, warned: run.warnings.join(" ") };
}

test("with bad replies from PubMed, Crossref and the model, no trial lacks results and no paper is cleared", async (context) => {
  const { report, warned, assessment, retractionCheck } = await research(context, ["PUBMED", "CROSSREF", "LLM"], {
    LLM_MODEL: "test-model",
  });

  expect([report.answer, assessment.judge]).toEqual(["yes", "builtin"]);
  expect(report.trials.map(({ results }) => results)).toEqual(["not-checked", "not-checked"]);
  expect(retractionCheck.checked).toEqual([]);
  for (const warning of ["PubMed failed", "retraction check failed", "test-model"]) expect(warned).toContain(warning);
});

test("with bad replies from every source, the run fails and has no report", async (context) => {
  expect(await research(context, ["PUBMED", "EUROPEPMC", "CLINICALTRIALS"])).toMatchObject({
    status: "failed",
    stopReason: "sources-unavailable",
    report: null,
  });
});

test("posted results that the registry does not send are warned of", async (context) => {
  const registry = await startStandIn(({ params }) => {
    const studies = params.has("filter.ids") ? [] : [study(1, { hasResults: true })];
    return { json: { totalCount: studies.length, studies } };
  });
  context.onTestFinished(registry.close);

  const { warned } = await research(context, [], { CLINICALTRIALS_BASE_URL: registry.url });

  expect(warned).toContain(`did not send the results posted for ${nct(1)}`);
});
