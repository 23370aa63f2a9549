import { expect, onTestFinished, test } from "vitest";
import { createWorkspace } from "../support/cli.js";
import { startOpenTargets, type World } from "../support/open-targets-stand-in.js";
import { nct, study } from "../support/registered-trials.js";

const DISEASE = "pulmonary fibrosis";
const elsewhere = { psoriasis: "APPROVAL" };
const WORLD: World = {
  diseases: [
    {
      id: "EFO_0000001",
      name: DISEASE,
      targets: {
        CIRC1: { clinical: 0.99, literature: 0.1 },
        GENE1: { genetic_association: 0.9 },
        GENE2: { genetic_association: 0.8, animal_model: 0.5 },
        GENE3: { genetic_association: 0.5, clinical: 0.9 },
      },
    },
    { id: "EFO_0000002", name: "familial pulmonary fibrosis" },
  ],
  drugs: [
    { name: "alfatinib", acts: { GENE1: "INHIBITOR" }, stages: elsewhere },
    { name: "alfatinib mesylate", acts: { GENE1: "INHIBITOR" }, stages: elsewhere },
    { name: "bravoterol", acts: { GENE1: "AGONIST" }, stages: elsewhere },
    { name: "circumab", acts: { CIRC1: "INHIBITOR" }, stages: elsewhere },
    { name: "deltasartan", acts: { GENE2: "ANTAGONIST" }, stages: { ...elsewhere, [DISEASE]: "PHASE_3" } },
    { name: "echomab", acts: { GENE2: "INHIBITOR" }, stages: { ...elsewhere, [DISEASE]: "PHASE_2" } },
    {
      name: "foxtrotinib",
      acts: { GENE2: "INHIBITOR" },
      stages: { [DISEASE]: "PHASE_3" },
      reports: [
        { id: "nct90000077", trialOverallStatus: "TERMINATED", trialWhyStopped: "Futility at interim analysis" },
      ],
    },
    { name: "golfenidone", acts: { GENE3: "INHIBITOR" }, stages: { [DISEASE]: "APPROVAL" } },
    { name: "hotelukast", acts: { GENE3: "ACTIVATOR" }, stages: elsewhere },
    { name: "indiapril", stages: { ...elsewhere, [DISEASE]: "PHASE_2" } },
  ],
};

const trial = (pmid: number, drug: string, patients: number, year: number, works: boolean) => ({
  pmid: `${pmid}`,
  doi: `10.1000/${pmid}`,
  title: `${drug} for ${DISEASE} in region ${pmid}: a randomized controlled trial`,
  abstract: [
    `METHODS: We randomly assigned ${patients} adults with ${DISEASE} to ${drug} or placebo.`,
    works
      ? `RESULTS: Compared with placebo, ${drug} significantly improved lung function (P=0.01).\nCONCLUSIONS: Treatment with ${drug} is effective for ${DISEASE}.`
      : `RESULTS: Compared with placebo, ${drug} did not improve lung function (P=0.81).\nCONCLUSIONS: Treatment with ${drug} was not effective for ${DISEASE}.`,
  ].join("\n"),
  year,
  authors: [`Writer${pmid} A`],
  publication_types: ["Randomized Controlled Trial"],
});
const papers = [
  ...[40, 50, 60, 70].map((patients, at) => trial(91 + at, "deltasartan", patients, 2005 + at, true)),
  trial(95, "deltasartan", 900, 2018, false),
  trial(96, "indiapril", 320, 2019, true),
  trial(97, "echomab", 500, 2019, true),
  {
    pmid: "98",
    title: `Rare variants and ${DISEASE}`,
    abstract: `METHODS: We sequenced a biobank.\nRESULTS: Loss-of-function variants in GENE1 protected against ${DISEASE}.`,
    year: 2020,
  },
];
const works = papers.flatMap(({ doi }) =>
  doi ? { DOI: doi, "updated-by": doi.endsWith("97") ? [{ type: "retraction" }] : [] } : [],
);
const registered = (number: number, drug: string, changes = {}) =>
  study(number, {
    title: `${drug} in ${DISEASE}`,
    conditions: [DISEASE],
    arms: [
      ["EXPERIMENTAL", drug],
      ["PLACEBO_COMPARATOR", "Placebo"],
    ],
    ...changes,
  });
const trials = [
  registered(1, "Echomab", {
    status: "TERMINATED",
    whyStopped: "Slow recruitment, not due to safety or lack of efficacy",
  }),
];

async function setUp(world = WORLD) {
  const workspace = await createWorkspace({ papers, trials, works });
  const openTargets = await startOpenTargets(world);
  onTestFinished(openTargets.close);
  const repurpose = (...args: string[]) =>
    workspace.run(["repurpose", ...args], { OPENTARGETS_BASE_URL: openTargets.url });
  return { ...workspace, openTargets, repurpose };
}
const byDrug = ({ report }) => Object.fromEntries(report.candidates.map((candidate) => [candidate.drug, candidate]));

test("ranks drugs by independent evidence, direction and results", { timeout: 60_000 }, async () => {
  const { repurpose, run: cli } = await setUp();
  const run = (await repurpose("Pulmonary Fibrosis", "--json")).json();
  const drugs = byDrug(run);
  expect(run.warnings).toEqual([]);
  expect(run.report.answer).toBeNull();
  expect(Object.keys(drugs).slice(0, 3).sort()).toEqual(["alfatinib", "echomab", "indiapril"]);
  expect(Object.keys(drugs).at(-1)).toBe("golfenidone");
  expect(drugs.alfatinib).toMatchObject({
    group: "untried",
    targets: ["GENE1"],
    direction: "right",
    approvedFor: ["psoriasis"],
  });
  expect(drugs.circumab.mechanismScore).toBeLessThan(1);
  expect(drugs.bravoterol.direction).toBe("wrong");
  expect(drugs.hotelukast.direction).toBe("wrong");
  expect(drugs.golfenidone).toMatchObject({ group: "approved", direction: "unknown" });
  expect(drugs.deltasartan).toMatchObject({
    group: "tried",
    stage: "Phase 3",
    outcome: "failed",
    direction: "unknown",
  });
  expect(drugs.foxtrotinib.outcome).toBe("failed");
  expect(drugs.echomab.mechanismReasoning).toMatch(/same action on GENE2 failed.*deltasartan/);
  expect(drugs.indiapril.outcome).toBe("benefit");
  // Its one positive paper is retracted, and its trial stopped for want of patients.
  expect(drugs.echomab).toMatchObject({ outcome: "no-results", trials: [{ nctId: nct(1), results: "none-found" }] });

  const content = new Map(run.evidence.map(({ id, content }) => [id, content]));
  for (const { evidenceIds } of run.report.candidates) for (const id of evidenceIds) expect(content.has(id)).toBe(true);
  expect(run.report.claims.length).toBeGreaterThan(3);
  for (const { support } of run.report.claims) expect(content.get(support[0].evidenceId)).toContain(support[0].quote);

  const { stdout } = await cli(["runs", "show", run.id]);
  for (const part of [
    "## Untried",
    "## Tried",
    "## Already approved",
    "A trial of 900 people",
    "Unreported trials",
    "Futility at",
  ]) {
    expect(stdout).toContain(part);
  }
});

test("takes an id, and a direction from the database's genetics", { timeout: 60_000 }, async () => {
  const { repurpose } = await setUp({
    ...WORLD,
    genetics: [
      ["GENE2", "LoF", "risk"],
      ["GENE1", "LoF", "risk"],
    ],
  });
  const drugs = byDrug((await repurpose("efo:0000001", "--sources", "europepmc", "--json")).json());
  expect(drugs.echomab.direction).toBe("wrong");
  expect(drugs.alfatinib).toMatchObject({
    direction: "unknown",
    directionReason: expect.stringContaining("both ways"),
  });
});

test("gives the choices for an ambiguous name, and refuses an unknown id", { timeout: 60_000 }, async () => {
  const { repurpose, services } = await setUp();
  expect(await repurpose("fibrosis")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/EFO_0000001[\s\S]*EFO_0000002 +familial/),
  });
  expect(await repurpose("EFO_404")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no disease with the id"),
  });
  expect(services.requests).toEqual([]);
});

test("works from the literature, with a warning, when Open Targets fails", { timeout: 60_000 }, async () => {
  const { repurpose, openTargets, services } = await setUp();
  openTargets.fail("Find", { json: { data: null, errors: [{ message: "Internal server error" }] } });
  const run = (await repurpose(DISEASE, "--json")).json();
  expect(run.warnings.join()).toMatch(/Open Targets could not be used.*literature alone/);
  expect(Object.keys(byDrug(run))).toEqual(["indiapril", "echomab", "deltasartan"]);
  expect(byDrug(run).indiapril).toMatchObject({ approvedFor: null, direction: "unknown" });

  services.fail("europepmc", 403);
  expect((await repurpose(DISEASE, "--sources", "europepmc")).status).toBe(3);
});
