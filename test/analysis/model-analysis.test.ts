import { expect, test, vi } from "vitest";
import { analyseWithCode, wantedAnalysis } from "../../src/analysis/model-analysis.js";
import { analyseTable } from "../../src/app/analyse-table.js";
import { parseSettings } from "../../src/app/settings.js";
import { ConfigurationError } from "../../src/domain/errors.js";
import { startBudget } from "../../src/research/budget.js";
import { recordedSandbox } from "../../src/research/recorded-sandbox.js";
import { openJournal } from "../../src/runs/journal.js";
import { QuickJsSandbox } from "../../src/sandbox/quickjs.js";
import { httpReply, startModelServer } from "../support/model-server.js";

// The risk ratio halves with every 10 mg, so the slope is -ln(2) / 10.
const TABLE = [
  { study: "Aspen", dose: 10, events_t: 40, n_t: 200, events_c: 80, n_c: 200 },
  { study: "Birch", dose: 20, events_t: 30, n_t: 300, events_c: 120, n_c: 300 },
  { study: "Cedar", dose: 30, events_t: 10, n_t: 250, events_c: 80, n_c: 250 },
];
const SLOPE = `const rows = table.map((r) => ({
  x: r.dose,
  y: Math.log(r.events_t / r.n_t / (r.events_c / r.n_c)),
  w: 1 / (1 / r.events_t - 1 / r.n_t + 1 / r.events_c - 1 / r.n_c),
}));
const sum = (f) => rows.reduce((total, r) => total + r.w * f(r), 0);
const centre = sum((r) => r.x) / sum(() => 1);
const spread = sum((r) => (r.x - centre) ** 2);
const slope = sum((r) => (r.x - centre) * r.y) / spread;
print("Slope", slope.toFixed(4), "95% CI", [-1.96, 1.96].map((z) => (slope + z / Math.sqrt(spread)).toFixed(3)));`;
const sandbox = new QuickJsSandbox({ seconds: 40 });

async function analyse(codes, { table = TABLE, task = "Dose-response", box = sandbox } = {}) {
  const server = await startModelServer({ "*": codes.map((code) => ({ code, missing: code ? null : "No ages." })) });
  return { ...(await analyseWithCode({ task, table }, server.models(), box)), calls: server.calls };
}

test("the model's code runs on the table", async () => {
  const { analysis, warnings, calls } = await analyse([`\`\`\`js\n${SLOPE}\n\`\`\``]);
  expect(analysis).toMatchObject({ task: "Dose-response", model: "test-model", sandbox: "quickjs", code: SLOPE });
  expect(analysis.output).toMatch(/^Slope -0\.0693 /);
  expect([warnings, calls.length]).toEqual([[], 1]);
});

test("an error gets one repair", async () => {
  const { analysis, calls } = await analyse(["print(table[0].mg)", SLOPE]);
  expect(calls[1].prompt).toContain('no column "mg"');
  expect(analysis.code).toBe(SLOPE);
});

test.each([
  [/the list 12, 30, 45/, "const age = [12, 30, 45]; print(table.map((r, i) => r.dose * age[i]))"],
  [/the list/, "const age = '12,30,45'.split(','); print(table.map((r, i) => r.dose * age[i]))"],
  [/the list/, "const more = [{ a: 61 }, { a: 58 }, { a: 70 }]; print(table[0].dose, more)"],
  [/column "dose"/, `table.push({ ...table[0], dose: 80 }); ${SLOPE}`],
  [/column "dose"/, "print(table.map((r) => r.dose ?? 15))"],
  [/singles out "Birch"/, "print(table.map((r) => r.dose * (r.study === 'Birch' ? 61 : 58)))"],
  [/9 different constants/, "print(table[0].dose, 11, 12, 13, 14, 15, 16, 17, 18, 19)"],
  [/prints 0.42, which is typed/, "print(table[0].dose, 'slope 0.42')"],
  [/does not depend on the table/, "print(table.length, Math.log(7))"],
  [/fails on any other table/, "if (table[0].n_t !== 200) throw 1; print(7)"],
  [/NaN/, "print({ slope: table[0].dose * table[0].study })"],
  [/no number/, "print('It works.')"],
  [/not a valid script/, "import fs from 'fs'"],
])("refused, %s: %s", async (reason, code) => {
  const { analysis, warnings, calls } = await analyse([code]);
  expect([analysis, warnings, calls.length]).toEqual([undefined, [expect.stringMatching(reason)], 2]);
});

test.each([
  ["Predict at 5, 15 and 25 mg", "print([5, 15, 25].map((dose) => dose * table[0].n_t))"],
  ["Leave out Birch", "print(table.filter((r) => r.study !== 'Birch').map((r) => r.dose))"],
  ["Rank by events", "print(table.map((r) => table.filter((o) => o.events_t < r.events_t).length))"],
])("sound code passes: %s", async (task, code) => {
  expect((await analyse([code], { task })).analysis?.code).toBe(code);
});

test.each([[[]], [TABLE.slice(1)], [TABLE.map(({ study }) => ({ study }))]])(
  "too few figures, no call",
  async (table) => {
    const { warnings, calls } = await analyse([SLOPE], { table });
    expect([warnings, calls]).toEqual([[expect.stringMatching(/at least 3 studies/)], []]);
  },
);

test("a model may decline, and a broken sandbox gets no repair", async () => {
  expect((await analyse([null])).warnings[0]).toContain("No ages.");
  const { warnings, calls } = await analyse([SLOPE], { box: { name: "x", run: () => Promise.reject(Error("Down.")) } });
  expect([warnings, calls.length]).toEqual([[expect.stringContaining("Down.")], 1]);
});

test("a journalled analysis replays with no sandbox", async () => {
  const entries = [];
  const through = async (box, earlier) => {
    const journal = openJournal({ earlier, save: async (entry) => void entries.push(entry) });
    const budget = startBudget({ maxTokens: 1e5, maxMinutes: 1 }, journal);
    return (await analyse([SLOPE], { box: recordedSandbox(box, journal, budget) }).finally(budget.close)).analysis;
  };
  const first = await through(sandbox, []);
  const run = vi.fn();
  expect(await through({ name: "quickjs", run }, JSON.parse(JSON.stringify(entries)))).toEqual(first);
  expect([first.code, entries.length, run.mock.calls]).toEqual([SLOPE, 2, []]);
});

test("analyseTable takes a file's text cells, and says what is wrong", async () => {
  const rows = TABLE.map((row) => Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, ` ${cell}`])));
  const { env } = await startModelServer({ analysis: [{ code: SLOPE }, httpReply(401)] });
  expect((await analyseTable("Dose-response", rows, parseSettings(env))).output).toContain("-0.0693");
  await expect(analyseTable("Dose-response", rows, parseSettings(env))).rejects.toThrow(/test-model could not/);
  await expect(analyseTable("Dose-response", rows, parseSettings({}))).rejects.toThrow(ConfigurationError);
});

test.each([
  ["Is there a dose–response for statins and stroke?", /^A dose-response.*statins/],
  ["Does the benefit of aspirin depend on the dose?", /^A dose-response/],
  ["Metaregression of steroid trials on age", /^A meta-regression,/],
  ["Has the effect of SSRIs declined with publication year?", /on year/],
  ["Is there a trend with year in the effect of steroids?", /on year/],
  ["Does high-dose vitamin D improve response?", /^none/],
  ["Does pain decrease over time after surgery?", /^none/],
  ["Does metformin reduce deaths at 5 years?", /^none/],
])("%s", (question, task) => {
  expect(wantedAnalysis(question) ?? "none").toMatch(task);
});
