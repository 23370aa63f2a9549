import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { absoluteEffect, describeResult, InputError, MetaResultSchema, metaAnalyse } from "../../src/index.js";

const counts = (...rows) =>
  rows.map(([eventsT, nT, eventsC, nC, group], at) => ({ label: `S${at}`, group, eventsT, nT, eventsC, nC }));
const Z = 1.959963984540054;
const estimates = (rows) =>
  rows.map(([y, se, group], at) => ({ label: `S${at}`, group, estimate: y, ciLow: y - Z * se, ciHigh: y + Z * se }));

const arm = (least) =>
  fc.integer({ min: 2, max: 3000 }).chain((n) => fc.tuple(fc.integer({ min: least, max: n - least }), fc.constant(n)));
const table = (least) => fc.tuple(arm(least), arm(least)).map((arms) => arms.flat());
// One table has no zero cell, so that every model gives an estimate.
const tables = fc.tuple(table(1), fc.array(table(0), { maxLength: 14 })).map(([first, rest]) => counts(first, ...rest));
const methods = fc.constantFrom(
  ...["RR", "OR", "RD"].flatMap((measure) => ["reml", "dl", "common", "mh"].map((model) => ({ measure, model }))),
  { measure: "OR", model: "peto" },
  { measure: "RR", model: "reml", knappHartung: true },
);
const onScale = ({ measure }, value) => (measure === "RD" ? value : Math.log(value));

describe("for any studies", () => {
  test("their order changes nothing", () => {
    const shuffled = tables.chain((studies) =>
      fc.tuple(fc.constant(studies), fc.shuffledSubarray(studies, { minLength: studies.length })),
    );
    fc.assert(
      fc.property(shuffled, methods, (orders, method) => {
        const [a, b] = orders.map((studies) => metaAnalyse(studies, method));
        expect(onScale(a, a.estimate)).toBeCloseTo(onScale(b, b.estimate), 7);
        for (const field of ["se", "tau2", "I2", "k"]) expect(a[field]).toBeCloseTo(b[field], 5);
      }),
    );
  });

  test("swapping the arms mirrors the effect", () => {
    fc.assert(
      fc.property(tables, methods, (studies, method) => {
        const a = metaAnalyse(studies, method);
        const b = metaAnalyse(counts(...studies.map((s) => [s.eventsC, s.nC, s.eventsT, s.nT])), method);
        expect(onScale(a, a.ciLow)).toBeCloseTo(-onScale(b, b.ciHigh), 6);
        for (const field of ["se", "tau2", "I2", "p"]) expect(a[field]).toBeCloseTo(b[field], 5);
      }),
    );
  });

  test("the result survives JSON, and its weights add up to 100", () => {
    fc.assert(
      fc.property(tables, methods, (studies, method) => {
        const result = MetaResultSchema.parse(JSON.parse(JSON.stringify(metaAnalyse(studies, method))));
        expect(result.studies.reduce((total, { weight }) => total + weight, 0)).toBeCloseTo(100, 8);
        expect(result.studies.length + result.excluded.length).toBe(studies.length);
      }),
    );
  });

  test("no tau² has a higher restricted likelihood than REML's", () => {
    const row = fc.tuple(
      fc.integer({ min: -500, max: 500 }).map((y) => y / 10),
      fc.integer({ min: -20, max: 15 }).map((power) => 10 ** (power / 10)),
    );
    fc.assert(
      fc.property(fc.array(row, { minLength: 2, maxLength: 12 }), (rows) => {
        const deviance = (tau2) => {
          const sum = (term) => rows.reduce((total, [y, se]) => total + term(y, 1 / (se ** 2 + tau2)), 0);
          const mean = sum((y, w) => w * y) / sum((_, w) => w);
          return Math.log(sum((_, w) => w)) + sum((y, w) => w * (y - mean) ** 2 - Math.log(w));
        };
        const best = Math.min(deviance(0), ...Array.from({ length: 1000 }, (_, at) => deviance(10 ** (at / 100 - 5))));
        expect(deviance(metaAnalyse(estimates(rows), { measure: "MD" }).tau2)).toBeLessThan(best + 1e-7);
      }),
    );
  });

  test("a change of unit scales a mean difference and leaves Hedges' g alone", () => {
    const group = fc.tuple(
      fc.integer({ min: -99, max: 99 }),
      fc.integer({ min: 1, max: 40 }),
      fc.integer({ min: 2, max: 500 }),
    );
    fc.assert(
      fc.property(
        fc.array(fc.tuple(group, group), { minLength: 2, maxLength: 8 }),
        fc.constantFrom(1e-6, 1e6),
        (rows, unit) => {
          const pool = (by, measure) =>
            metaAnalyse(
              rows.map(([t, c]) => ({
                label: "",
                meanT: t[0] * by,
                sdT: t[1] * by,
                nT: t[2],
                meanC: c[0] * by,
                sdC: c[1] * by,
                nC: c[2],
              })),
              { measure },
            );
          expect(pool(unit, "MD").ciLow / unit).toBeCloseTo(pool(1, "MD").ciLow, 6);
          expect(pool(unit, "SMD").ciLow).toBeCloseTo(pool(1, "SMD").ciLow, 6);
        },
      ),
    );
  });
});

test("subgroups are pooled apart, and their difference is tested", () => {
  const result = metaAnalyse(
    estimates([
      [1, 1, "a"],
      [4, 1, "b"],
      [2, 1, "a"],
      [5, 1, "b"],
    ]),
    { measure: "MD", model: "common" },
  );
  expect(result.subgroups).toMatchObject([
    { group: "a", k: 2, estimate: expect.closeTo(1.5), weight: expect.closeTo(50) },
    { group: "b", k: 2, estimate: expect.closeTo(4.5) },
  ]);
  // A difference of 3 with a variance of 1.
  expect(result.subgroupTest).toEqual({ Q: expect.closeTo(9, 9), df: 1, p: expect.closeTo(0.0026998, 6) });
});

test("identical studies keep an interval under Knapp-Hartung, and are pointed out", () => {
  const [study] = counts([10, 100, 20, 100]);
  const result = metaAnalyse([study, study], { knappHartung: true });
  expect(result.ciLow).toBe(metaAnalyse([study, study]).ciLow);
  expect(result.notes.join()).toMatch(/more than once.*not applied/);
});

test.each([
  ["RR", 0.5, -100],
  ["OR", 0.5, -88.889],
  ["HR", 0.5, -94.427],
  ["RD", -0.05, -50],
  ["RR", 9, 800],
])("%s %d at a risk of 20%% is %d per 1,000", (measure, estimate, per1000) => {
  expect(absoluteEffect({ measure, estimate, ciLow: estimate, ciHigh: estimate }, 0.2).per1000).toBeCloseTo(per1000, 2);
});

test.each([
  [[], {}, /no studies/],
  [counts([1, 9, 1, 9], [10, 9, 1, 9]), {}, /Study 2 \("S1"\): eventsT is more than/],
  [counts([0, 9, 0, 9]), {}, /no events/],
  [counts([1, 9, 0, 9], [2, 9, 0, 9]), { model: "mh" }, /peto or common/],
  [counts([1, 9, 1, 9]), { measure: "SMD" }, /SMD cannot be computed/],
  [counts([1, 9, 1, 9]), { measure: "RR", model: "peto" }, /gives an OR/],
  [counts([1, 9, 1, 9]), { model: "mh", knappHartung: true }, /random-effects/],
  [[...counts([1, 9, 1, 9]), ...estimates([[5, 1]])], {}, /must be event counts/],
  [estimates([[0, 1]]), {}, /above 0 for a ratio/],
  [estimates([[0, 1]]), { measure: "MD", baselineRisk: 0.1 }, /not to MD/],
])("refuses what cannot be pooled (%#)", (studies, options, message) => {
  expect(() => metaAnalyse(studies, options)).toThrow(message);
  expect(() => metaAnalyse(studies, options)).toThrow(InputError);
});

test("the sentence claims a difference only when the interval shows one", () => {
  const describeCounts = (...rows) => describeResult(metaAnalyse(counts(...rows), { baselineRisk: 0.2 }));
  expect(describeCounts([50, 500, 100, 500], [30, 300, 60, 300])).toMatch(
    /^Across 2 studies \(1,600 participants\), the risk was 50% lower .* 100 fewer per 1,000/,
  );
  expect(describeCounts([5, 50, 10, 50])).toMatch(/^In 1 study .* no clear difference .* 82% lower to 36% higher/);
});

test("a limit just short of no effect is not rounded onto it", () => {
  expect(describeResult(metaAnalyse([{ label: "A", estimate: 0.8, ciLow: 0.6418, ciHigh: 0.9972 }]))).toContain(
    "0.64 to 0.997",
  );
});
