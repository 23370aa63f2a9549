import JSZip from "jszip";
import { SaxesParser } from "saxes";
import { exportRun } from "../../../src/app/export-run.js";
import { paper } from "../../support/evidence.js";
import { registration, research } from "../setup.js";

export const MARKUP = '<script>alert(1)</script> <img src=x onerror="a()"> [x](javascript:a()) & "so" }{';
/** What XML forbids, and characters whose removal would join a tag together. */
export const FORBIDDEN = "\u0000\u0008\u001b\ufffe\ud800 <\u202eiframe>";

const trial = (id, title, died, citation) =>
  paper(
    id,
    `${title}: sumatriptan for acute migraine, a randomized trial`,
    [
      `METHODS: We randomly assigned ${2 * (300 + died)} patients with acute migraine to sumatriptan or placebo.`,
      `RESULTS: Death occurred in ${died} of ${300 + died} patients in the sumatriptan group and in ${2 * died} of ${300 + died} in the placebo group.`,
      "CONCLUSIONS: Sumatriptan significantly reduced mortality in acute migraine.",
    ].join("\n"),
    { citation: { date: "2020", ...citation } },
  );

export const RECORDS = [
  trial("markup", `${MARKUP}${FORBIDDEN}`, 30, { authors: ["<b>Bold</b> A"], url: "javascript:alert(1)" }),
  trial("formula", '=HYPERLINK("x");=1+1', 40, { authors: ["\u0001=cmd A"], journal: "@SUM(A1)", pmid: "90000002" }),
  trial("lines", "Müller's 50% β\r\nER  - \r\nTY  - JOUR", 50, { authors: ["Müller K"], doi: "10.1000/a_b" }),
  { ...trial("retracted", "Withdrawn", 20, { pmid: "90000004" }), retracted: true },
  paper("elsewhere", " -2+3 ways to prune roses", "+Roses were pruned in spring."),
  registration("NCT90000001", { status: "RECRUITING" }),
];

/** A run with a pool, in which every kind of outside text is awkward. */
export async function awkwardRun() {
  const { run } = await research(RECORDS, { question: "Does sumatriptan reduce mortality in acute migraine?" });
  const [first, ...others] = run.report.claims;
  return {
    ...run,
    question: `${run.question} </title>${MARKUP}${FORBIDDEN}`,
    warnings: [`A source said ${MARKUP}${FORBIDDEN}`],
    report: { ...run.report, claims: [{ ...first, text: `A model wrote ${MARKUP}${FORBIDDEN}` }, ...others] },
  };
}

export const bodyOf = async (run, format) => (await exportRun(run, format)).body;

/** The elements of each XML part of a Word file. Throws if one is not well formed. */
export async function readDocx(bytes) {
  const zip = await JSZip.loadAsync(bytes);
  const parts = {};
  for (const file of zip.file(/\.(?:xml|rels|svg)$/)) {
    const elements = [];
    const parser = new SaxesParser();
    parser.on("opentag", ({ name, attributes }) => elements.push({ name, ...attributes, text: "" }));
    parser.on("text", (text) => {
      if (elements.length > 0) elements.at(-1).text += text;
    });
    parser.write(await file.async("string")).close();
    parts[file.name] = elements;
  }
  const body = parts["word/document.xml"];
  const text = body.map((element) => (element.name === "w:p" ? "\n" : element.text)).join("");
  return { zip, parts, text, all: (name) => body.filter((element) => element.name === name) };
}
