// Fits the agreement reader's weights by logistic regression. Run: npx tsx bench/train-agreement.ts [--errors] [--write]
// It learns from the yes/no rows of PubMedQA's tuning part, and from the model-labelled papers in agreement-labels.json.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { compare, signalsOf } from "../src/judges/builtin/agreement/signals.js";
import { readQuestion } from "../src/planning/read-question.js";
import { paper } from "../test/support/evidence.js";
import { readSharedRows } from "../test/support/shared-data.js";
import { type Case, VERDICT_SETS } from "./verdicts-data.js";

const { values: flags } = parseArgs({ options: { errors: { type: "boolean" }, write: { type: "boolean" } } });
const [FOLDS, STEPS, RATE, PENALTY] = [10, 2000, 0.5, 0.004];

function titledPapers(): Case[] {
  const { yes, no } = JSON.parse(readFileSync(new URL("agreement-labels.json", import.meta.url), "utf8"));
  const papers = ["trial-reports", "medline-2000", "drug-class-reviews", "drug-mechanisms"]
    .flatMap((name) => readSharedRows(`abstracts/${name}.jsonl.gz`))
    .filter(({ pmid }) => yes.includes(pmid) || no.includes(pmid));
  return [...new Map(papers.map((row) => [row.pmid, row])).values()].map(({ pmid, title, abstract }) => ({
    id: pmid,
    question: title.slice(0, title.indexOf("?") + 1),
    answer: yes.includes(pmid) ? "yes" : "no",
    evidence: [paper(pmid, title, abstract)],
  }));
}

const sets = { pubmedqa: VERDICT_SETS.pubmedqa?.(true) ?? [], "model-labelled": titledPapers() };
const rows = Object.entries(sets).flatMap(([set, cases]) =>
  cases.flatMap(({ question: text, evidence: [record], answer }) => {
    if (!record || answer === "uncertain") return [];
    const comparison = compare(record, { ...readQuestion(text), text });
    const signals = signalsOf(comparison);
    return [{ set, text, comparison, signals, x: Object.values(signals), y: Number(answer === "yes") }];
  }),
);
type Row = (typeof rows)[number];

const predict = (weights: number[], { x }: Row): number =>
  1 / (1 + Math.exp(-x.reduce((sum, value, at) => sum + value * (weights[at] ?? 0), 0)));

function train(training: Row[]): number[] {
  let weights = training[0]?.x.map(() => 0) ?? [];
  for (let step = 0; step < STEPS; step++) {
    const errors = training.map((row) => predict(weights, row) - row.y);
    weights = weights.map((weight, at) => {
      const slope = training.reduce((sum, { x }, row) => sum + (errors[row] ?? 0) * (x[at] ?? 0), 0) / training.length;
      return weight - RATE * (slope + PENALTY * weight);
    });
  }
  return weights;
}

const folds = Array.from({ length: FOLDS }, (_, fold) => train(rows.filter((_row, at) => at % FOLDS !== fold)));
const scored = rows.map((row, at) => ({ ...row, p: predict(folds[at % FOLDS] ?? [], row) }));
const misses = scored.filter(({ p, y }) => Number(p > 0.5) !== y);
for (const { text, y, p, comparison, signals } of flags.errors ? misses : []) {
  console.log(
    `${y ? "yes" : "no"}, p ${p.toFixed(2)}, ${comparison.proposition.sense}, results ${signals.results.toFixed(1)} | ${text}`,
  );
  for (const { polarity, weight, text } of comparison.conclusions.slice(0, 3))
    console.log(`    ${polarity} × ${weight.toFixed(2)} ${text}`);
}
for (const name of Object.keys(sets)) {
  const count = (list: Row[]): number => list.filter(({ set }) => set === name).length;
  console.log(`${name}: ${count(rows) - count(misses)} of ${count(rows)} right, cross-validated`);
}

const fitted = train(rows);
const lines = Object.keys(rows[0]?.signals ?? {}).map((name, at) => `  ${name}: ${Number(fitted[at]?.toFixed(2))},\n`);
console.log(lines.join(""));
if (flags.write) {
  writeFileSync(
    new URL("../src/judges/builtin/agreement/weights.ts", import.meta.url),
    `// Written by bench/train-agreement.ts.\nimport type { Signals } from "./signals.js";\n\nexport const WEIGHTS: Signals = {\n${lines.join("")}};\n`,
  );
}
