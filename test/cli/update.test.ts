import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { conclusionsOf, leadOf, NO_NEWS } from "../research/update/setup.js";
import { createWorkspace, PAPERS, QUESTION } from "../support/cli.js";
import { startOpenTargets } from "../support/open-targets-stand-in.js";
import { nct, study, trialReport } from "../support/registered-trials.js";
import { startServices } from "../support/stand-in-services.js";

vi.setConfig({ testTimeout: 180_000 });

// A refusal is not tried again, which keeps the tests quick.
const DOWN = 403;

/** The services as they stand at a later time. */
async function later(world) {
  const services = await startServices(world);
  onTestFinished(services.close);
  return services;
}

test("offline, an update follows the library as it grows and shrinks", async () => {
  const { run, importPapers, folder } = await createWorkspace();
  const { pmid: _, ...unnumbered } = PAPERS[1];
  await importPapers([PAPERS[0], unnumbered]);
  const first = (await run(["research", QUESTION, "--offline", "--json"])).json();

  await importPapers(PAPERS.slice(2));
  const grown = (await run(["runs", "update", first.id, "--json", "--out", "new.html"])).json();
  expect(grown.changes.added.sort()).toEqual(["pmid:90000003", "pmid:90000004"]);
  expect(readFileSync(join(folder, "new.html"), "utf8")).toMatch(/What changed since.*New studies \(2\)/s);
  expect((await run(["runs", "list"])).stdout).toContain(`(update of ${first.id})`);

  const { id } = first.evidence.find(({ citation }) => !citation.pmid);
  await run(["library", "remove", id]);
  const shrunk = await run(["runs", "update", "--all"]);
  expect(shrunk).toMatchObject({ status: 0, stderr: "" });
  expect(shrunk.stdout).toContain(`Removed from the library (1): “${unnumbered.title}”.`);

  const [same, ...others] = (await run(["runs", "update", "--all", "--json"])).json();
  expect(others).toEqual([]);
  expect(same.changes).toMatchObject({ ...NO_NEWS, version: 4 });
  expect(same.evidence).toHaveLength(3);
  expect(await leadOf(same)).toMatch(/^\*\*Nothing changed\*\* in the library since [\d-]+\.$/);
});

test("retractions and trials are checked again, and no outage is read as news", async () => {
  const papers = PAPERS.map((paper, at) => (at === 0 ? paper : { ...paper, doi: `10.1000/${paper.pmid}` }));
  const running = study(2, { status: "RECRUITING", ended: ["2099-01", "ESTIMATED"] });
  const trials = [study(1), running, study(3, { enrolled: [5000, "ACTUAL"] })];
  const { run, services } = await createWorkspace({ papers, trials });
  const update = async ({ id }, env = {}) => (await run(["runs", "update", id, "--json"], env)).json();
  const first = (await run(["research", QUESTION, "--json"])).json();
  expect(conclusionsOf(first).trials).toEqual({ [nct(1)]: "none-found", [nct(2)]: "not-due", [nct(3)]: "none-found" });

  for (const name of ["pubmed", "clinicaltrials", "crossref"]) services.fail(name, DOWN);
  const during = await update(first);
  expect(conclusionsOf(during)).toEqual(conclusionsOf(first));
  expect(during.changes).toMatchObject(NO_NEWS);
  expect(await leadOf(during)).toMatch(/incomplete.*PubMed could not.*registry could not.*Crossref could not/s);

  services.fail("europepmc", DOWN);
  const none = await run(["runs", "update", during.id]);
  expect(none).toMatchObject({ status: 3, stdout: "" });
  expect(none.stderr).toContain(`The earlier version still stands: ${during.id}`);

  // Two papers and a trial have been reworded, so that no search finds them.
  const hidden = (paper) => ({ ...paper, title: `Withdrawn ${paper.pmid}`, abstract: "" });
  const stopped = study(2, { status: "TERMINATED", ended: ["2099-01", "ESTIMATED"], title: "A", conditions: ["Pain"] });
  const { env } = await later({
    papers: [
      { ...hidden(papers[0]), retracted: true },
      hidden(papers[1]),
      ...papers.slice(2),
      trialReport(77, { trialIds: [nct(1)] }),
    ],
    trials: [trials[0], stopped, { ...trials[2], hasResults: true }],
    works: [{ DOI: papers[1].doi, "updated-by": [{ type: "retraction" }] }],
  });
  const [next, ...others] = (await run(["runs", "update", "--all", "--json"], env)).json();
  expect(others).toEqual([]);
  expect(next).toMatchObject({ previousId: during.id, changes: { added: ["pmid:77"], unchecked: [] } });
  expect(next.changes.retracted.sort()).toEqual(["pmid:90000001", "pmid:90000002"]);
  const lead = await leadOf(next);
  expect(lead).toMatch(/NCT90000001\), a paper was found/);
  expect(lead).toMatch(/NCT90000002\), was recruiting, now terminated/);
  expect(lead).toMatch(/NCT90000003\), results posted in the registry/);

  await run(["runs", "export", next.id, "--out", "next.bundle"]);
  expect((await run(["runs", "replay", "next.bundle", "--json"])).json().changes).toEqual(next.changes);
});

test("--all goes on after a failure, leaves demos alone and tells of the failure", async () => {
  const { run, importPapers, services } = await createWorkspace();
  await importPapers();
  await run(["demo"]);
  const live = (await run(["research", QUESTION, "--sources", "europepmc", "--json"])).json();
  await run(["research", QUESTION, "--offline"]);
  services.fail("europepmc", DOWN);
  const { status, stdout } = await run(["runs", "update", "--all"]);
  expect(status).toBe(3);
  expect(stdout.trimEnd().split("\n")).toEqual([
    expect.stringContaining(QUESTION),
    expect.stringMatching(`Not updated. No source.*${live.id}`),
    expect.stringContaining(QUESTION),
    expect.stringContaining("Nothing changed"),
  ]);
  expect(await run(["runs", "update"])).toMatchObject({ status: 2, stderr: expect.stringContaining("id or --all") });
});

test("a repurposing run keeps its candidates while Open Targets is down, and tells of a failed trial", async () => {
  const disease = "pulmonary fibrosis";
  const targets = await startOpenTargets({
    diseases: [{ id: "EFO_0000001", name: disease, targets: { GENE1: { genetic_association: 0.9 } } }],
    drugs: ["alfatinib", "bravomab"].map((name) => ({
      name,
      acts: { GENE1: "INHIBITOR" },
      stages: { gout: "APPROVAL" },
    })),
  });
  onTestFinished(targets.close);
  const { run, services } = await createWorkspace();
  const up = { OPENTARGETS_BASE_URL: targets.url };
  const first = (await run(["repurpose", "EFO_0000001", "--sources", "europepmc", "--json"], up)).json();
  expect(first.report.candidates.map(({ drug }) => drug)).toEqual(["alfatinib", "bravomab"]);

  services.fail("crossref", DOWN);
  const down = { OPENTARGETS_BASE_URL: services.env.CROSSREF_BASE_URL };
  const during = (await run(["runs", "update", first.id, "--json"], down)).json();
  expect(during.report.candidates).toEqual(first.report.candidates);
  expect(during.changes.unchecked).toEqual([expect.stringContaining("Open Targets did not answer")]);

  const failed = trialReport(5, {
    title: `Alfatinib for ${disease}: a randomized controlled trial`,
    abstract: `METHODS: We randomly assigned 900 adults with ${disease} to alfatinib or placebo.\nRESULTS: Compared with placebo, alfatinib did not improve lung function (P=0.81).\nCONCLUSIONS: Treatment with alfatinib was not effective for ${disease}.`,
  });
  const { env } = await later({ papers: [failed] });
  const { stdout } = await run(["runs", "update", during.id], { ...env, ...up });
  // This stand-in refuses to give genetic directions, which no version had.
  expect(stdout).not.toContain("Not checked");
  expect(stdout).toMatch(/was alfatinib, now bravomab.*alfatinib was “no results”, now “failed”.*New studies \(1\)/s);
});
