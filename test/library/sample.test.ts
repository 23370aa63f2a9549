import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { linkTo } from "../../src/domain/evidence.js";
import { sharedTest } from "../support/needs.js";
import { readSharedText } from "../support/shared-data.js";
import { libraryOf } from "./setup.js";

async function readSample() {
  const { library } = await libraryOf();
  const { files } = await library.import([fileURLToPath(new URL("../../sample/library.jsonl", import.meta.url))]);
  expect(files).toMatchObject([{ added: 12, skipped: [] }]);
  const summaries = await library.search("COVID-19", { maxResults: 50 });
  expect(summaries).toHaveLength(12);
  return summaries;
}

const countsIn = ({ content }) => [...content.matchAll(/(\d+) of (\d+) patients/g)].flatMap(([, a, n]) => [+a, +n]);

const readCsv = (name) =>
  readSharedText(`trials/${name}-mortality.csv`)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(/,(?! )/).map((cell) => cell.replaceAll('"', "")));

test("each summary is labelled, linked and gives the risk ratio of its own counts", async () => {
  for (const summary of await readSample()) {
    const [a, n, c, m] = countsIn(summary);
    const se = Math.sqrt(1 / a - 1 / n + 1 / c - 1 / m);
    const [ratio, low, high] = [0, -1, 1].map((side) =>
      ((a / n / (c / m)) * Math.exp(side * 1.959964 * se)).toFixed(2),
    );
    expect(summary.content).toContain(`${ratio} (95% CI ${low} to ${high})`);
    expect(summary.content).toMatch(/^METHODS: .+\nRESULTS: .+\nCONCLUSIONS: .+$/);
    expect(summary.citation.title).toMatch(/^\[Summary\] /);
    expect(linkTo(summary)).toMatch(/^https:/);
  }
});

sharedTest("the sample's counts are the published ones", async () => {
  const published = new Map([
    ...readCsv("remdesivir").map((row) => [row[1], row.slice(2).map(Number)]),
    ...readCsv("hydroxychloroquine").map((row) => [row[0], [row[9], row[8], row[11], row[10]].map(Number)]),
  ]);
  for (const summary of await readSample()) {
    expect(countsIn(summary)).toEqual(published.get(summary.citation.pmcid ?? summary.citation.nctId));
  }
});
