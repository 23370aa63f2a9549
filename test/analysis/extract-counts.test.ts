import { expect, test } from "vitest";
import { extractCounts } from "../../src/analysis/extract-counts.js";

const asked = { intervention: "colchicine", comparator: "placebo", outcome: "mortality" };
const SIZES = "Adults were randomly assigned to colchicine (n = 50) or placebo (n = 48). ";

async function read(text, changes = {}) {
  const found = await extractCounts(text, { ...asked, ...changes });
  for (const quote of found ? [found.quote, ...found.quotes] : []) expect(text).toContain(quote);
  return found && [found.eventsT, found.nT, found.eventsC, found.nC];
}

test.each([
  "Death occurred in 5 of 50 patients (10%) in the colchicine group and in 9 of 48 (18.8%) in the placebo group.",
  "Death occurred in 5 of 50 patients with colchicine and 9 of 48 with placebo.",
  "Death occurred in 9 of 48 patients with placebo, against 5 of 50 patients with colchicine.",
  "Mortality was 18.8% (9/48) with placebo and 10.0% (5/50) with colchicine.",
  "Five patients (10%) in the colchicine group and nine (19%) in the placebo group died.",
  "In the colchicine and placebo groups, 5 (10%) and 9 (19%) patients died, respectively.",
  "Colchicine differed from placebo in pain (20/50 vs 30/48) and in mortality (5/50 vs 9/48).",
  "The primary outcome was death. The primary outcome occurred in 5/50 given colchicine and 9/48 given placebo.",
  "Mortality was 10% with colchicine, 4% with prednisone and 18.8% with placebo.",
])("reads %s", async (sentence) => {
  expect(await read(SIZES + sentence)).toEqual([5, 50, 9, 48]);
});

test.each([
  ["a composite", "Death or stroke occurred in 5/50 given colchicine and 9/48 given placebo."],
  ["a narrower outcome", "Cardiovascular death occurred in 5/50 given colchicine and 9/48 given placebo."],
  ["one cause", "Death from cancer occurred in 5/50 given colchicine and 9/48 given placebo."],
  ["a subgroup", "Among patients with diabetes, death occurred in 2/20 given colchicine and 4/18 given placebo."],
  ["a group named after the drug", "In patients with colchicine intolerance, 2/20 died, and 4/18 given placebo."],
  ["a per-protocol set", "In the per-protocol set, death occurred in 4/45 given colchicine and 8/44 given placebo."],
  ["survivors", "Survival was 45/50 with colchicine and 39/48 with placebo."],
  ["another drug", "Death occurred in 5/50 given prednisone and 9/48 given placebo."],
  ["a percentage that does not fit", "Death occurred in 5 (25%) given colchicine and 9 (19%) given placebo."],
  ["an estimate", "Kaplan-Meier mortality was 10% with colchicine and 18.8% with placebo."],
  ["more events than people", "Death occurred in 55/50 given colchicine and 9/48 given placebo."],
  ["values against the words", "Mortality was lower with colchicine than with placebo (18% vs 10.4%)."],
  ["another study", "A previous trial found death in 5/50 given colchicine and 9/48 given placebo."],
])("gives nothing for %s", async (_, sentence) => {
  expect(await read(SIZES + sentence)).toBeNull();
});

test("a count from a percentage is marked, and given only where one count fits", async () => {
  const result = "Mortality was 10% with colchicine and 25% with placebo.";
  expect(await extractCounts(SIZES + result, asked)).toMatchObject({ eventsT: 5, eventsC: 12, derived: true });
  expect(await read(SIZES.replace("50", "500") + result)).toBeNull();
});

test("of two time points, only the one asked for is given", async () => {
  const text = `By day 7, death occurred in 1/50 given colchicine and 2/48 given placebo. By day 90, death occurred in 5/50 given colchicine and 9/48 given placebo.`;
  expect(await read(text)).toBeNull();
  expect(await read(text, { outcome: "90-day mortality" })).toEqual([5, 50, 9, 48]);
});

test("an outcome that nobody had counts as none in each arm", async () => {
  expect(await read(`${SIZES}No deaths occurred in either group.`)).toEqual([0, 50, 0, 48]);
  expect(await read(`${SIZES}No difference in deaths was observed.`)).toBeNull();
});

const ROWS = [
  ["Outcome", "Placebo (n = 48)", "Colchicine 1 mg (n = 50)", "Colchicine 2 mg (n = 40)", "P"],
  ["Death or stroke", "12 (25.0)", "8 (16.0)", "4 (10.0)", "0.2"],
  ["Death", "9 (18.8)", "5 (10.0)", "2 (5.0)", "0.1"],
];
const aligned = (cells) => `  ${cells.map((cell) => cell.padEnd(28)).join(" ")}`;
const tagged = (rows) => rows.map((cells) => `<tr><td>${cells.join("</td><td>")}</td></tr>`).join("");
const [HEAD, ...BODY] = ROWS;
const TABLES = {
  pipes: (caption) =>
    `Table 2. ${caption}\n${[HEAD, HEAD.map(() => "---"), ...BODY].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`,
  aligned: (caption) =>
    `::::table-wrap\n::: caption\n${caption}\n:::\n\n${[HEAD, HEAD.map(() => "-".repeat(28)), ...BODY].map(aligned).join("\n")}\n::::`,
  xml: (caption) =>
    `<table-wrap><caption><p>${caption}</p></caption><table><thead>${tagged([HEAD])}</thead><tbody>${tagged(BODY)}</tbody></table></table-wrap>`,
};

test.each(Object.entries(TABLES))("a table in %s gives the dose asked for, and no baseline", async (_, table) => {
  const dose = { intervention: "colchicine 1 mg" };
  expect(await read(table("Outcomes"), dose)).toEqual([5, 50, 9, 48]);
  expect(await read(table("Outcomes"))).toBeNull();
  expect(await read(table("Baseline characteristics"), dose)).toBeNull();
});

test("arms may be rows, or be repeated under time points", async () => {
  expect(await read("Group | Death | Stroke\nPlacebo | 9/48 | 1/48\nColchicine | 5/50 | 2/50")).toEqual([5, 50, 9, 48]);
  const repeated =
    "Outcome | Week 4 | Week 4 | Week 12 | Week 12\nOutcome | Colchicine | Placebo | Colchicine | Placebo\nDeath | 1/50 | 2/48 | 5/50 | 9/48";
  expect(await read(repeated, { outcome: "death at 12 weeks" })).toEqual([5, 50, 9, 48]);
  expect(await read(repeated, { outcome: "death at 4 weeks" })).toEqual([1, 50, 2, 48]);
  expect(await extractCounts(repeated, asked)).toMatchObject({ eventsT: 5, timePoint: "Week 12" });
});

test("a question without an outcome is refused", async () => {
  await expect(extractCounts("text", { ...asked, outcome: " " })).rejects.toThrow(
    /Name the intervention and the outcome/,
  );
});
