import fc from "fast-check";
import { expect, test } from "vitest";
import { verifyClaim } from "../../../src/report/verify/verify-claim.js";
import { paper } from "../../support/evidence.js";

const RESULT = "Patients’ pain fell by 10–25% with naproxen (P < 0·05).";
const DOUBT = "We found no evidence that naproxen improves sleep and reduces fatigue.";
const source = paper("a", "Naproxen for back pain", `${RESULT} ${DOUBT}`, { citation: { nctId: "NCT00000001" } });
const cite = (text, quote = text, evidence = [source], evidenceId = "a") =>
  verifyClaim({ text, support: [{ evidenceId, quote }] }, evidence);
const SEEDED = { seed: 7, numRuns: 200 };

test("a quote may differ from its source in white space and typography", () => {
  expect(cite("Patients' pain  fell by 10-25%\nwith naproxen (P<0.05).")).toEqual({ verified: true });
});

test.each([
  ["a changed word", "pain rose by 10–25%", /does not stand/],
  ["a start inside a word", "ain fell by 10–25%", /does not stand/],
  ["an end inside a number", "pain fell by 10–2", /does not stand/],
  ["an end at a decimal point", "with naproxen (P < 0", /does not stand/],
  ["an ellipsis", "pain fell … with naproxen", /does not stand/],
  ["one word", "naproxen", /too short/],
])("a quote with %s is refused", (_, quote, reason) => {
  expect(cite("Pain fell with naproxen.", quote).reason).toMatch(reason);
});

test("a claim needs support from a known source that is not retracted", () => {
  expect(verifyClaim({ text: RESULT, support: [] }, [source]).reason).toMatch(/no support/);
  expect(cite(RESULT, RESULT, [source], "b").reason).toMatch(/No evidence has the id "b"/);
  expect(cite(RESULT, RESULT, [{ ...source, retracted: true }]).reason).toMatch(/retracted/);
});

test.each(["naproxen improves sleep", "and reduces fatigue"])(
  "clipping a quote to '%s' does not shed its negation",
  (quote) => {
    expect(cite(quote).reason).toMatch(/negation/);
  },
);

test("a claim may name its source's identifier, and rest on several quotes", () => {
  const text = "In NCT00000001, naproxen reduced pain by 10% to 25% but did not improve sleep.";
  const support = [RESULT, DOUBT].map((quote) => ({ evidenceId: "a", quote }));
  expect(verifyClaim({ text, support }, [source])).toEqual({ verified: true });
});

test("odd input is refused and never throws", () => {
  fc.assert(
    fc.property(fc.anything(), fc.anything(), (claim, evidence) => {
      expect(verifyClaim(claim, evidence).verified).toBe(false);
      expect(cite(RESULT, RESULT, [evidence, { id: "a" }]).verified).toBe(false);
    }),
    SEEDED,
  );
});

test("any sentence passes as itself, and any other text over it gets an answer", () => {
  const word = fc.constantFrom(
    ..."not no lower than and but , ( ) 5% -1 similar may pain without in P= 10⁶".split(" "),
  );
  const phrase = fc.array(word, { maxLength: 15 }).map((words) => `Drug X trial ${words.join(" ")}`);
  fc.assert(
    fc.property(phrase, fc.oneof(phrase, fc.string({ unit: "binary" })), (sentence, other) => {
      const evidence = [paper("a", "Title", sentence)];
      expect(cite(sentence, sentence, evidence).verified).toBe(true);
      const { verified, reason } = cite(other, sentence, evidence);
      expect(verified).toBe(reason === undefined);
    }),
    SEEDED,
  );
});

test("a figure passes only with its own value and arm", () => {
  const rates = fc.uniqueArray(fc.integer({ min: 1, max: 999 }), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(rates, (tenths) => {
      const [treated, control, other] = tenths.map((value) => value / 10);
      const quote = `Relapse occurred in ${treated}% with lithium and ${control}% with placebo.`;
      const verifies = (one, two) =>
        cite(`${two}% on placebo and ${one}% on lithium relapsed.`, quote, [paper("a", "Title", quote)]).verified;
      expect([verifies(treated, control), verifies(other, control), verifies(control, treated)]).toEqual([
        true,
        false,
        false,
      ]);
    }),
    SEEDED,
  );
});

test.each([
  ["activated", "inhibits", false],
  ["blocked", "stimulates", false],
  ["is an agonist at", "is an antagonist at", false],
  ["stimulated", "activates", true],
  ["blocked", "inhibits", true],
])("a drug that %s its target, and a claim that it %s it: %s", (found, claimed, verified) => {
  const quote = `Sumatriptan ${found} the serotonin receptor.`;
  const claim = `Sumatriptan ${claimed} the serotonin receptor.`;
  expect(cite(claim, quote, [paper("a", "Sumatriptan and serotonin", quote)]).verified).toBe(verified);
});
