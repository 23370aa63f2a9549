import { expect, test } from "vitest";
import { MockJudgeHandler } from "../../src/index.js";
import { CONCLUSION, MOUSE_RESULT, mouseStudy, RESULT, trial } from "../support/migraine-trials.js";
import { assessmentReply } from "../support/model-server.js";
import { registration, research, SMALL_RESULT, smallTrial, under } from "./setup.js";

const claim = (text, quote = text, { stance = "yes", evidenceId = "a" } = {}) => ({
  text,
  support: [{ evidenceId, quote }],
  stance,
  theme: null,
});
const good = claim(CONCLUSION);
const invented = claim("Sumatriptan reduced headache in 95% of patients.", RESULT);
const mended = claim("Sumatriptan reduced headache in 62% of patients.", RESULT);
const draftOf = (claims, summary = null) => ({ claims, summary });
const repairTo = (offer) => ({ claims: [{ ...offer, index: 1 }] });
const texts = (claims) => claims.map(({ text }) => text);

test("a claim that its repair mends is shown with its quote", async () => {
  const script = { draft: draftOf([good, invented]), repair: repairTo(mended) };
  const { run, report, markdown } = await research([trial("a")], { script });
  expect(texts(report.claims)).toEqual([good.text, mended.text]);
  expect([report.rejectedClaims, run.warnings]).toEqual([[], []]);
  expect(markdown).toContain(`- ${mended.text}\n  > “${RESULT}”`);
});

test("a failing claim gets one repair and is then rejected, and the rendered report only counts it", async () => {
  const script = { draft: draftOf([good, invented]), repair: [repairTo(invented), repairTo(mended)] };
  const { report, markdown, calls } = await research([trial("a")], { script });
  expect(calls.filter(({ name }) => name === "repair")).toHaveLength(1);
  expect(texts(report.claims)).toEqual([good.text]);
  expect(report.rejectedClaims).toEqual([{ text: invented.text, reason: expect.stringContaining("95") }]);
  expect(markdown).toContain("1 drafted claim failed the checks");
  expect(markdown).not.toContain("95%");
});

test("a draft that loses all its claims leaves the built-in judge's answer and findings, with a warning", async () => {
  const reversed = claim("Sumatriptan is not effective for acute migraine.", CONCLUSION, { stance: "no" });
  const script = { assessment: assessmentReply({ answer: "no" }), draft: draftOf([reversed]) };
  const { run, report, markdown } = await research([trial("a")], { script });
  const builtin = await research([trial("a")]);
  expect(run.assessment.answer).toBe("no");
  expect(report).toMatchObject({ answer: "yes", writer: "builtin", claims: builtin.report.claims });
  expect(markdown).toMatch(/\*\*Warning:\*\* No claim that test-model drafted passed/);
});

test.each([
  ["takes the other side", "yes"],
  ["is labelled against its own quote", "no"],
])("a model's answer is not given if its only claim %s", async (_, stance) => {
  const draft = draftOf([claim(CONCLUSION, CONCLUSION, { stance })]);
  const script = { assessment: assessmentReply({ answer: "no" }), draft };
  const { run, report } = await research([trial("a")], { script });
  expect(report).toMatchObject({ answer: "yes", writer: "builtin" });
  expect(run.warnings).toEqual([expect.stringContaining(`supports the judge's answer, "no"`)]);
});

test("a model that finds nothing to the point and drafts nothing is not overruled", async () => {
  const script = { assessment: assessmentReply({ answer: "insufficient" }), draft: draftOf([]) };
  const { run, report } = await research([trial("a")], { script });
  expect([report.answer, run.warnings]).toEqual(["insufficient", []]);
  expect(report.limits).toContainEqual(expect.stringContaining('read the same studies as "yes"'));
});

test("a summary that passes the checks is given, and its quote is shown", async () => {
  const { report, markdown } = await research([trial("a")], { script: { draft: draftOf([good], mended) } });
  expect(report.summary).toContain(mended.text);
  expect(under(markdown, "Other findings")).toContain(RESULT);
});

test("a summary with an invented number is rejected like any claim", async () => {
  const { report, markdown } = await research([trial("a")], { script: { draft: draftOf([good], invented) } });
  expect(texts(report.rejectedClaims)).toEqual([invented.text]);
  expect(report.summary).toMatch(/^Yes: .* This rests on 1 randomised trial\./);
  expect(markdown).not.toContain("95%");
});

test("a true summary that points away from the answer is left out", async () => {
  const summary = claim(SMALL_RESULT, SMALL_RESULT, { evidenceId: "b" });
  const { report } = await research([trial("a"), smallTrial("b")], { script: { draft: draftOf([good], summary) } });
  expect(report).toMatchObject({ answer: "yes", rejectedClaims: [] });
  expect(report.summary).not.toContain(SMALL_RESULT);
});

test.each([
  ["Is sumatriptan effective for acute migraine?", "insufficient"],
  ["Does sumatriptan reduce allodynia in mice?", "yes"],
])("a mouse study answers only a question about mice: %s", async (question, answer) => {
  const draft = draftOf([claim(MOUSE_RESULT, MOUSE_RESULT, { evidenceId: "mouse" })]);
  const { report } = await research([mouseStudy], { question, script: { draft } });
  expect(report).toMatchObject({ answer, writer: "test-model" });
});

test.each([
  ["no", "a positive trial", [trial("a")], "yes"],
  ["no", "one tiny trial", [smallTrial("a")], "uncertain"],
  ["yes", "a retracted trial", [trial("a", { retracted: true })], "insufficient"],
  ["yes", "nothing", [], "insufficient"],
  ["uncertain", "nothing", [], "insufficient"],
])('a user\'s own judge that says "%s" of %s is overruled aloud', async (said, _, evidence, answer) => {
  const { run, report } = await research(evidence, { judge: new MockJudgeHandler({ answer: said }) });
  expect([run.assessment.answer, report.answer]).toEqual([said, answer]);
  expect(run.warnings).toEqual([expect.stringContaining(`supports the judge's answer, "${said}"`)]);
});

test("a retracted paper is listed apart, and supports nothing", async () => {
  const retracted = trial("r", { retracted: true, citation: { authors: ["Withdrawn A"], pmid: "7" } });
  const { report, markdown } = await research([retracted, smallTrial("a")]);
  expect(report).toMatchObject({ answer: "uncertain", retracted: ["r"] });
  expect(under(markdown, "Retracted papers")).toMatch(/Withdrawn A\..*PMID 7\. \*\*Retracted\.\*\*/);
  expect(markdown.match(/Withdrawn/g)).toHaveLength(1);
  expect(markdown).not.toContain(CONCLUSION);
});

test("stopped trials come first, with their reason", async () => {
  const { report, markdown } = await research([
    registration("NCT00000001", { status: "RECRUITING", enrollment: 1200, enrollmentType: "ESTIMATED" }),
    registration("NCT00000002", { status: "TERMINATED", whyStopped: "Liver injury", enrollment: 31 }),
    registration("NCT00000003", { status: "WITHDRAWN" }),
  ]);
  expect(report.answer).toBe("insufficient");
  expect(report.trials).toContainEqual(expect.objectContaining({ nctId: "NCT00000002", whyStopped: "Liver injury" }));
  expect(markdown).toMatch(
    /Terminated: “Liver injury” \| 31 \|.*Withdrawn: no reason given.*Recruiting \| 1,200 planned/s,
  );
});

test('nothing found is "insufficient", with the searches and no word from a model', async () => {
  const { run, report, markdown, calls } = await research([], { script: { draft: draftOf([good]) } });
  expect(report).toMatchObject({ answer: "insufficient", claims: [] });
  expect(calls.map(({ name }) => name)).not.toContain("draft");
  expect(markdown).toContain("does not show that no evidence exists");
  expect(run.searches.length).toBeGreaterThan(0);
  for (const { query } of run.searches) expect(under(markdown, "Searches")).toContain(query);
});

test("hits are the sum of each source's largest search", async () => {
  const tool = (name, totals) => ({
    name,
    async search(query, _max, { onSearch }) {
      onSearch({ query, total: totals.shift() ?? 1, warnings: [] });
      return [trial(name, { citation: { title: `Sumatriptan for acute migraine in ${name}` } })];
    },
  });
  const { report } = await research([], { tools: [tool("Oslo", [4000, 50]), tool("Lima", [12, 112])] });
  expect(report.summary).toContain("Read 2 of 4,112 hits; not a systematic review.");
});

test("old evidence is named as a limit, and new evidence is not", async () => {
  const limitsFor = async (date) => (await research([trial("a", { citation: { date } })])).report.limits.join(" ");
  expect(await limitsFor("1999")).toContain("is from 1999");
  expect(await limitsFor(String(new Date().getFullYear()))).not.toContain("is from");
});
