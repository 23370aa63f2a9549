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

const passes = (claim, quote) => cite(claim, quote, [paper("a", "A trial", quote)]).verified;

test.each([
  ["the study group", "the control group"],
  ["the intervention arm", "the placebo arm"],
  ["group A", "group B"],
])("%s and %s may not change places", (one, other) => {
  const sentence = (direction, first, second) => `Pain was ${direction} in ${first} than in ${second}.`;
  const quote = sentence("significantly lower", one, other);
  expect(passes(sentence("lower", one, other), quote)).toBe(true);
  expect(passes(sentence("lower", other, one), quote)).toBe(false);
});

test.each([
  ["Survival was 12 months (95% CI 8 to not reached) with axitinib.", "Survival was 12 months with axitinib.", true],
  ["There was no significant (P > .05) difference in pain.", "There was no significant difference in pain.", true],
  ["Volume fell to 77 (±11) % with grafts.", "Volume fell to 77% with grafts.", true],
  ["Cost was lower (but not significantly) with aspirin.", "Cost was lower with aspirin.", false],
  ["Mortality was 10% with aspirin (HR 0.5).", "Mortality was increased with aspirin.", false],
  [
    "Rates were comparable with aspirin and placebo (78% and 74%).",
    "Rates were not comparable with aspirin and placebo (78% and 74%).",
    false,
  ],
])("of '%s', the claim '%s' is %s", (quote, claim, verified) => {
  expect(passes(claim, quote)).toBe(verified);
});

test("a copy passes without its brackets, and never with one digit changed, even to a figure of the same sentence", () => {
  const figures = fc.uniqueArray(fc.integer({ min: 1, max: 12 }), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(figures, fc.nat(), fc.integer({ min: 1, max: 12 }), fc.boolean(), (values, place, wrong, isShort) => {
      const [a, b, c, d, e, f, g, h] = values;
      const quote = `At T${a} and T${b}, scores rose by ${c} (${d}) and ${e} (${f}) points with lithium, and pain lasted ${g} days in ${h} patients.`;
      const copy = `The trial found that ${isShort ? quote.replace(/ \(\d+\)/g, "") : quote}`;
      const digits = [...copy.matchAll(/\d+/g)];
      const { 0: right, index } = digits[place % digits.length];
      expect(passes(copy, quote)).toBe(true);
      expect(passes(copy.slice(0, index) + wrong + copy.slice(index + right.length), quote)).toBe(wrong === +right);
    }),
    SEEDED,
  );
});

test("no changed word of a quote, and no other id, passes", () => {
  fc.assert(
    fc.property(fc.nat(), fc.stringMatching(/^[a-z]{2,9}$/), (place, word) => {
      const changed = DOUBT.split(" ")
        .with(1 + (place % 9), word)
        .join(" ");
      fc.pre(changed !== DOUBT);
      expect([cite(DOUBT, changed).verified, cite(DOUBT, DOUBT, [source], `a${word}`).verified]).toEqual([
        false,
        false,
      ]);
    }),
    SEEDED,
  );
});
