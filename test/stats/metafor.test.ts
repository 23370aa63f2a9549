import { expect } from "vitest";
import { metaAnalyseFile } from "../../src/app/meta.js";
import { sharedTest } from "../support/needs.js";
import { readSharedText, sharedPath } from "../support/shared-data.js";

const BINARY = ["bcg", "bcg_k2", "egger2001", "axfors2021", "hine1989", "lau1992", "collins1985b"];
const SETS = [
  ...BINARY.flatMap((set) => ["RR", "OR", "RD"].map((measure) => [set, measure])),
  ...["normand1999", "gibson2002"].flatMap((set) => ["MD", "SMD"].map((measure) => [set, measure])),
  ["pignon2000", "HR"],
];
const MODELS = {
  common_iv: { model: "common" },
  dl: { model: "dl" },
  reml: { model: "reml" },
  reml_kh: { model: "reml", knappHartung: true },
  mh: { model: "mh" },
  peto: { model: "peto" },
};

function expectNear(actual, expected, tolerance, name) {
  const error = Math.abs(actual - expected) / Math.max(Math.abs(expected), 0.001);
  expect.soft(error, `${name}: ${actual} against ${expected}`).toBeLessThan(tolerance);
}

for (const [set, measure] of SETS) {
  sharedTest(`${set} ${measure} matches metafor under every model`, async () => {
    const reference = JSON.parse(readSharedText(`meta/${set}.expected.json`)).measures[measure];
    const scaled = (value) => (reference.scale === "log" ? Math.log(value) : value);
    const models = Object.keys(MODELS).filter((key) => key in reference.models);
    expect(models.length).toBeGreaterThanOrEqual(4);

    for (const key of models) {
      const expected = reference.models[key];
      const result = await metaAnalyseFile(sharedPath(`meta/${set}.csv`), { measure, ...MODELS[key] });
      const tolerance = key.startsWith("reml") ? 1e-6 : 1e-9;
      const near = (actual, wanted, name, within = tolerance) => expectNear(actual, wanted, within, `${key} ${name}`);
      // jStat's t quantile is good to about 1e-8, which shows in a limit that lies next to 0.
      const ofLimits = key === "reml_kh" ? 2e-6 : tolerance;
      const nearFit = (actual, wanted, name) => {
        near(scaled(actual.estimate), wanted("estimate"), `${name} estimate`);
        near(scaled(actual.ciLow), wanted("ci_low"), `${name} low`, ofLimits);
        near(scaled(actual.ciHigh), wanted("ci_high"), `${name} high`, ofLimits);
        near(actual.se, wanted("se"), `${name} se`);
        near(actual.tau2, wanted("tau2") ?? 0, `${name} tau2`);
      };

      expect(result.k).toBe(expected.k);
      nearFit(result, (field) => expected[field], "pooled");
      near(result.p, expected.p, "p");
      near(result.Q, expected.Q, "Q", 1e-9);
      near(result.Qp, expected.Q_p, "p of Q", 1e-6);
      near(result.I2, expected.I2, "I2", key.startsWith("reml") ? 1e-4 : 1e-9);
      if ("pi_low" in expected) {
        near(scaled(result.prediction.low), expected.pi_low, "prediction low");
        near(scaled(result.prediction.high), expected.pi_high, "prediction high");
      }
      if (key === "reml" && expected.tau2_ci_high != null) {
        near(result.tau2Interval.low, expected.tau2_ci_low, "tau2 low");
        near(result.tau2Interval.high, expected.tau2_ci_high, "tau2 high");
      }
      for (const [at, weight] of (expected.weights_percent ?? []).entries())
        near(result.studies[at].weight, weight, "weight");
      if (expected.leave_one_out) {
        expect(result.leaveOneOut).toHaveLength(result.studies.length);
        for (const refit of result.leaveOneOut) {
          const at = expected.leave_one_out.omitted.indexOf(refit.omitted);
          nearFit(refit, (field) => expected.leave_one_out[field]?.[at], `without ${refit.omitted}`);
        }
      }
      if (key !== "common_iv") continue;
      expect(result.excluded.map(({ label }) => label)).toEqual([reference.excluded].flat());
      for (const { index, estimate, se } of result.studies) {
        near(scaled(estimate), reference.studies[index].yi, "yi");
        near(se ** 2, reference.studies[index].vi, "vi");
      }
      if (result.k < 10) expect(result.egger).toBeUndefined();
      else
        for (const field of ["intercept", "t", "df", "p"])
          near(result.egger[field], reference.egger.classical[field], `Egger ${field}`, 1e-6);
    }
  });
}

sharedTest("DerSimonian-Laird reproduces the Cochrane result for remdesivir", async () => {
  const { estimate, ciLow, ciHigh } = await metaAnalyseFile(sharedPath("trials/remdesivir-mortality.csv"), {
    model: "dl",
  });
  expect([estimate, ciLow, ciHigh].map((value) => value.toFixed(2))).toEqual(["0.93", "0.81", "1.06"]);
});

sharedTest("the hydroxychloroquine table is read under its own headings", async () => {
  const result = await metaAnalyseFile(sharedPath("trials/hydroxychloroquine-mortality.csv"), { by: "hcq_cq" });
  expect(result.studies[0].input).toEqual({
    label: "NCT04353336",
    group: "hcq",
    eventsT: 6,
    nT: 97,
    eventsC: 5,
    nC: 97,
  });
  expect(result.subgroups.map(({ group }) => group)).toEqual(["hcq", "cq"]);
});
