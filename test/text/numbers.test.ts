import fc from "fast-check";
import { expect, test } from "vitest";
import { readNumbers } from "../../src/text/numbers.js";

const values = (text) => readNumbers(text).map(({ value }) => value);

test.each([
  ["1,234 or 1 234 or 1234", [1234, 1234, 1234]],
  ["0·93, P<.05", [0.93, 0.05]],
  ["-3.2 (−5.1 to -1.3)", [-3.2, -5.1, -1.3]],
  ["0.8-1.2, 10%-20%, 3 - 4, -5--2", [0.8, 1.2, 10, 20, 3, 4, -5, -2]],
  ["twenty-five, Two hundred and six, sixteen, 1.5 million, threefold", [25, 206, 16, 1.5e6, 3]],
  ["10⁶, 2.5 × 10⁻³, 10^4", [1e6, 0.0025, 1e4]],
  ["COVID-19, IL-6, HbA1c, often, tension", []],
])("reads %s", (text, expected) => {
  expect(values(text)).toEqual(expected);
});

test("reads units and bounds, and lends a unit back along a range", () => {
  expect(readNumbers("10 to 20 mg/kg for at least 5 percent at week 12")).toMatchObject([
    { sharedUnit: "mg/kg" },
    { unit: "mg/kg" },
    { unit: "%", bound: ">" },
    { unit: "week" },
  ]);
});

test("any formatted number is read back whole", () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e9, max: 1e9 }), fc.boolean(), (hundredths, useGrouping) => {
      const text = (hundredths / 100).toLocaleString("en-US", { useGrouping });
      expect(readNumbers(`It was ${text}.`)).toMatchObject([{ text, start: 7, value: hundredths / 100 }]);
    }),
    { seed: 7 },
  );
});
