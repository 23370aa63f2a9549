import { marked } from "marked";
import { expect, test } from "vitest";
import { renderMarkdown } from "../../src/index.js";
import { CONCLUSION, trial } from "../support/migraine-trials.js";
import { registration, research, smallTrial, under } from "./setup.js";

const by = (author, more = {}) => ({ citation: { authors: [author], date: "2020", ...more } });

test("the answer comes first, and the sections follow in order", async () => {
  const { markdown } = await research([trial("a")]);
  expect(markdown).toMatch(
    /^# Is sumatriptan .*\n\n\*\*Yes:\*\* .*not a systematic review\.\n\n\*\*Certainty: .*\n\n.*not medical advice/,
  );
  expect(markdown.match(/(?<=^## ).*/gm)).toEqual([
    "Findings",
    "Studies",
    "Limits",
    "References",
    "How the question was understood",
    "Searches",
  ]);
});

test("references are numbered in the order of citation, once each, and link by identifier", async () => {
  const { run } = await research([
    trial("a", by("Ames A", { pmid: "11" })),
    smallTrial("b", by("Bell B", { pmid: "22" })),
  ]);
  const markdown = renderMarkdown({ ...run, evidence: run.evidence.toSorted((a, b) => b.id.localeCompare(a.id)) });
  expect(under(markdown, "For")).toMatch(/Ames 2020, randomised trial, 480 participants \[1\]/);
  expect(under(markdown, "Inconclusive")).toMatch(/Bell 2020.* \[2\]/);
  expect(under(markdown, "Studies")).toMatch(/Ames 2020 \[1\].*Bell 2020 \[2\]/s);
  expect(under(markdown, "References").match(/^\d+\. \w+|<.*>/gm)).toEqual([
    "1. Ames",
    "<https://pubmed.ncbi.nlm.nih.gov/11/>",
    "2. Bell",
    "<https://pubmed.ncbi.nlm.nih.gov/22/>",
  ]);
});

test("beside a definite answer three inconclusive findings are quoted, and the table has them all", async () => {
  const small = ["b", "c", "d", "e", "f"].map((id) => smallTrial(id));
  const { run, markdown } = await research([trial("a"), trial("a2", { citation: { title: CONCLUSION } }), ...small]);
  expect(run.report.answer).toBe("yes");
  expect(under(markdown, "Inconclusive").match(/^- /gm)).toHaveLength(3);
  expect(under(markdown, "Studies").match(/\| Inconclusive \|/g)).toHaveLength(5);
  const unsure = renderMarkdown({ ...run, report: { ...run.report, answer: "uncertain" } });
  expect(under(unsure, "Inconclusive").match(/^- /gm).length).toBeGreaterThan(3);
});

test("a study is named by its first author's surname, however the name is written", async () => {
  const { run } = await research([trial("a")]);
  const nameOf = (author) =>
    /— (.*) 2020, randomised/.exec(renderMarkdown({ ...run, evidence: [trial("a", by(author))] }))[1];
  const names = {
    Oldman: ["Anna D Oldman", "Anna Oldman", "A. D. Oldman", "AD Oldman", "Oldman AD", "Oldman A.D.", "Oldman, Anna"],
    Smith: ["Smith", "Smith JA Jr", "Smith J 3rd", "John Smith, Jr.", "Al Smith"],
    "van der Berg": ["van der Berg J", "Jan van der Berg", "J van der Berg", "van der Berg, Jan"],
    "García López": ["García López MÁ", "García López, María"],
    Li: ["Li X-Y", "Wei Li"],
    "RECOVERY Collaborative Group": ["RECOVERY Collaborative Group"],
    "Heart, Lung and Blood Institute": ["Heart, Lung and Blood Institute"],
    WHO: ["WHO"],
  };
  for (const [surname, forms] of Object.entries(names)) expect(forms.map(nameOf)).toEqual(forms.map(() => surname));
});

/** The run with `text` wherever a source or a user has a say. */
function filledWith(run, text) {
  const citation = { title: text, journal: text, authors: [`${text} Group`] };
  const { report } = run;
  return {
    ...run,
    question: text,
    warnings: [text],
    evidence: run.evidence.map((record) => ({ ...record, citation: { ...record.citation, ...citation } })),
    searches: run.searches.map((search) => ({ ...search, source: text, query: text })),
    report: {
      ...report,
      limits: [text],
      claims: [{ text, stance: "yes", support: [{ evidenceId: "a", quote: `${text}.` }] }],
      trials: report.trials.map((row) => ({ ...row, title: text, whyStopped: text })),
      understanding: { ...report.understanding, intervention: [text] },
    },
  };
}

const toHtml = (run) => marked.parse(renderMarkdown(run)).replace(/<\/?code>/g, "");
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&amp;": "&" };
const textOf = (html) => html.replace(/<[^>]*>/g, "").replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? "");

test.each([
  "a | b \\| c",
  "[click](javascript:alert(1)) ![x](y.png)",
  "[1]: elsewhere",
  "<script>alert(1)</script> <!-- &amp;",
  "one\n\n# two\n- three\r\n> four",
  "*a* _b_ `c` 5~10 mg and 20~30 mg",
  "1. first",
  "- item",
  "# size #",
  "P<0.001 and >5 [95% CI]",
])("text stays text for a Markdown parser: %j", async (text) => {
  const { run } = await research([trial("a"), registration("NCT00000002", { status: "TERMINATED" })]);
  const [plain, html] = [toHtml(filledWith(run, "PLAIN")), toHtml(filledWith(run, text))];
  expect(html.match(/<[^>]*>/g)).toEqual(plain.match(/<[^>]*>/g));
  // The study's short name, which is cut to a few words, stands twice.
  const times = (page, words) => textOf(page).split(words).length - 1;
  expect(times(html, text.replace(/\s+/g, " "))).toBeGreaterThanOrEqual(times(plain, "PLAIN") - 2);
});

test.each([
  ["javascript:alert(1)", []],
  ["file:///papers/a.pdf", []],
  ["https://example.org/a (b)|<c>", ["https://example.org/a%20%28b%29%7C%3Cc%3E"]],
])("only a web address becomes a link: %s", async (url, links) => {
  const { run } = await research([trial("a", { citation: { url } })]);
  expect(toHtml(run).match(/(?<=href=")[^"]*/g) ?? []).toEqual(links);
});
