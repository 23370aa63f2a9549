import { expect, test } from "vitest";
import { checkHypothesis } from "../../src/agents/check-hypothesis.js";
import { layOutHypotheses } from "../../src/report/layout/hypotheses.js";
import { References } from "../../src/report/layout/references.js";
import { POSITIVE, toolGiving } from "../research/setup.js";
import { paper } from "../support/evidence.js";
import { callTools } from "../support/model-server.js";
import { picks, runTeam } from "./setup.js";

const ACTIVATES = "Sumatriptan activated the 5-HT1D receptor in trigeminal neurons.";
const DENIED = "We found no evidence that the 5-HT1D receptor inhibits CGRP release in the dura.";
const mechanism = paper(
  "lab",
  "Sumatriptan in mice with migraine",
  `METHODS: Male mice were dosed.\nRESULTS: ${ACTIVATES} ${DENIED}`,
);
const refuting = paper("knockout", "Sumatriptan in knockout mice", "Sumatriptan still acted in knockout mice.");
const PROPOSAL = {
  drug: "sumatriptan",
  target: "5-HT1D receptor",
  pathway: "CGRP release",
  effect: "headache",
  drugToTarget: { relation: "activates", evidenceId: "lab", quote: ACTIVATES },
  targetToPathway: { relation: "inhibits", evidenceId: "lab", quote: "the 5-HT1D receptor inhibits CGRP release" },
  pathwayToEffect: { relation: "causes", evidenceId: "lab", quote: "CGRP release causes headache in everyone." },
  refutingSearches: ["sumatriptan knockout"],
};

async function propose(changes = {}, retractedLater = false) {
  const tool = toolGiving((query) =>
    query.includes("knockout")
      ? [refuting, ...(retractedLater ? [{ ...mechanism, retracted: true }] : [])]
      : [...POSITIVE, mechanism],
  );
  const read_record = [
    callTools(["read_record", { id: "lab" }], ["propose_hypothesis", { ...PROPOSAL, ...changes }]),
    "Done.",
  ];
  const { run, callsTo } = await runTeam(
    { manager: picks("hypothesiser", "reporter"), read_record },
    { tools: [tool] },
  );
  return { run, hypotheses: run.report.hypotheses, told: callsTo("read_record")[1].results };
}

test("a true quote cites a link; a clipped or invented one leaves a conjecture; refuting searches run", async () => {
  const { run, hypotheses, told } = await propose();
  expect(told[0]).toContain(ACTIVATES);
  expect(hypotheses).toMatchObject([
    {
      drug: "sumatriptan",
      evidenceIds: ["lab"],
      links: [{ conjecture: false, support: { quote: ACTIVATES } }, { conjecture: true }, { conjecture: true }],
      refutingSearches: [{ query: "sumatriptan knockout", found: 1, evidenceIds: ["knockout"] }],
    },
  ]);
  const shown = JSON.stringify(layOutHypotheses(run, new References(run.evidence)));
  expect(shown).toMatch(/not findings.*Cited:.*in animals or cells.*Conjecture:.*Conjecture:.*knockout/);
  expect(shown).not.toContain("everyone");
});

test.for([
  ["the opposite relation", { drugToTarget: { ...PROPOSAL.drugToTarget, relation: "inhibits" } }],
  ["another drug", { drug: "aspirin" }],
])("a quote does not cite %s", async ([, changes]) => {
  expect((await propose(changes)).hypotheses[0].evidenceIds).toEqual([]);
});

test.for([
  "headache by 83%",
  "headache in 480 people",
  "halves headache",
  "headache (PMID 123456)",
  "IL-99 release",
  "5-HT9Z binding",
  "see https://example.org",
])("a conjecture with %j is refused", async (effect) => {
  const { hypotheses, told } = await propose({ effect });
  expect(hypotheses).toEqual([]);
  expect(told[1]).toContain("A conjecture may hold no");
});

test("a paper that turns out to be retracted no longer cites a link", async () => {
  const chain = {
    target: "trigeminal neurons",
    drugToTarget: { relation: "activated", evidenceId: "lab", quote: ACTIVATES },
  };
  expect((await propose(chain)).hypotheses[0].evidenceIds).toEqual(["lab"]);
  expect((await propose(chain, true)).hypotheses[0].evidenceIds).toEqual([]);
});

test("code searches for a refutation if the model offers none", async () => {
  const { run } = await propose({ refutingSearches: [] });
  expect(run.searches.at(-1).query).toBe("sumatriptan 5-HT1D receptor independent");
});

test.for([
  ["Metformin activated AMPK in the liver.", true],
  ["In the liver, metformin strongly activates hepatic AMPK.", true],
  ["AMPK activated metformin in the liver.", false],
  ["Metformin was activated by AMPK in the liver.", false],
  ["Metformin activated mTOR and inhibited AMPK.", false],
  ["Metformin did not activate AMPK in the liver.", false],
  ["Metformin may activate AMPK in the liver.", false],
  ["We asked whether metformin activates AMPK in the liver.", false],
])('%j bears out "metformin activates AMPK": %j', ([quote, isCited]) => {
  const links = [{ from: "metformin", relation: "activates", to: "AMPK", support: { evidenceId: "a", quote } }];
  const checked = checkHypothesis({ links, refutingSearches: [] }, [paper("a", "Metformin and the liver", quote)]);
  expect(checked.links[0].conjecture).toBe(!isCited);
});
