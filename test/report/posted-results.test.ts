import { describe, expect, test } from "vitest";
import { checkFinding } from "../../src/report/check-finding.js";
import { References } from "../../src/report/layout/references.js";
import { layOutRegisteredOutcomes } from "../../src/report/layout/registered-outcomes.js";
import { compareOutcomes } from "../../src/report/registered-outcomes.js";
import { paper } from "../support/evidence.js";
import { measure, postedTrial, versus } from "../support/posted-results.js";
import { research, under } from "./setup.js";

const trial = postedTrial(measure("Number of Participants With Recurrence at Month 18", versus(40, 80)));
const FIGURES = "80 of 400 with Placebo; 40 of 400 with Colchicine";

describe("posted results", () => {
  const check = (text, quote) => checkFinding({ text, support: [{ evidenceId: trial.id, quote }] }, [trial]);

  test("answer a question, and are labelled as not peer reviewed", async () => {
    const question = "Does colchicine reduce recurrence in patients with pericarditis?";
    const { report, markdown } = await research([trial], { question });
    expect(report.answer).toBe("yes");
    expect(under(markdown, "For")).toContain(FIGURES);
    expect(under(markdown, "For")).toContain("posted in the registry, not peer reviewed");
  });

  test("are quoted as a whole line", () => {
    const { claim } = check("Recurrence was seen in 40 of 400 with colchicine and 80 of 400 with placebo.", FIGURES);
    expect(claim.support[0].quote).toBe(trial.registration.results.outcomes[0].rows[0].line);
  });

  test("bear out no direction in words, and no swapped figures", () => {
    expect(check("Colchicine increased recurrence.", FIGURES).reason).toContain('does not say "increased"');
    expect(
      check("Recurrence was seen in 80 of 400 with colchicine and 40 of 400 with placebo.", FIGURES).reason,
    ).toMatch(/own group/);
  });

  test("do not make the trial's description a finding", () => {
    const summary = "Colchicine reduces recurrence in patients with pericarditis.";
    expect(check(summary, summary).reason).toContain("a registry's description");
  });
});

describe("a registered primary outcome", () => {
  const OTHER = "Colchicine shortened hospital stay (5 vs 7 days).";
  const report = (results, { methods = "", title = "Colchicine in pericarditis: a randomized trial", ...extra } = {}) =>
    paper("p", title, `METHODS: We randomly assigned 800 patients. ${methods}\nRESULTS: ${results}`, extra);
  const compare = (papers, passages) =>
    compareOutcomes({ studies: [{ records: [...papers, trial] }] }, new Map(passages && [["p", passages]]));
  const results = (text) => ({ location: "page 4", part: "results", text });

  test("stands beside the sentence that reports it", () => {
    const quote = "Recurrence occurred in 10% with colchicine and 20% with placebo.";
    expect(compare([report(`${OTHER} ${quote}`)])).toMatchObject([{ nctId: "NCT09990001", state: "reported", quote }]);
  });

  test('is followed to "the primary outcome" only if the paper means the same by that', () => {
    const quote = "The primary outcome occurred in 10% with colchicine and 20% with placebo.";
    const named = (name) => compare([report(quote, { methods: `The primary outcome was ${name}.` })])[0];
    expect(named("recurrence").quote).toBe(quote);
    expect(named("tamponade").state).toBe("not-in-abstract");
  });

  test("is absent only from a whole full text", () => {
    const passage = results("Fever settled in 3 days with colchicine.");
    const searched = report(`${OTHER}\n\n${passage.text}`, { passages: [passage] });
    const references = { location: "page 9", part: "references", text: "Recurrence of pericarditis. Heart 2001." };
    expect(compare([searched])[0].state).toBe("not-in-passages");
    expect(compare([searched], [{ ...passage, part: "introduction" }])[0].state).toBe("not-in-passages");
    expect(compare([searched, { ...report(OTHER), id: "q" }], [passage])[0].state).toBe("not-in-passages");
    const outcomes = compare([searched], [passage, references]);
    expect(outcomes[0].state).toBe("absent");
    const blocks = layOutRegisteredOutcomes({ registeredOutcomes: outcomes }, new References([searched]));
    expect(JSON.stringify(blocks)).toContain("Absent from the full text");
  });

  test("is found in a passage that the search did not return, or in a table", () => {
    const quote = "Recurrence occurred in 40 patients with colchicine and 80 with placebo.";
    expect(compare([report(OTHER)], [results(quote)])).toMatchObject([{ quote, location: "page 4" }]);
    const table = { location: "Table 2", part: "table", text: "Recurrence 40 80" };
    expect(compare([report(OTHER)], [results("Fever settled."), table])[0].state).not.toBe("absent");
  });

  test("is not looked for in a substudy, or without a paper", () => {
    expect(compare([report(OTHER, { title: "Colchicine and fever: a substudy" })], [results(OTHER)])).toEqual([]);
    expect(compare([])).toEqual([]);
  });
});
