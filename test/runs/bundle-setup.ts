import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../support/cli.js";

export { QUESTION as SEPSIS_QUESTION } from "../support/sepsis-studies.js";

const trial = (pmid: string, results: string, extra = {}) => ({
  pmid,
  doi: `10.1000/${pmid}`,
  year: 2020,
  authors: [`Author${pmid} A`],
  title: `Velostatin in sepsis: randomised trial ${pmid}`,
  abstract: `METHODS: In this double-blind trial we randomly assigned 600 patients with sepsis to velostatin or placebo.\nRESULTS: ${results}`,
  ...extra,
});
const deaths = (treated: number) =>
  `Mortality was lower with velostatin: death occurred in ${treated} of 300 patients in the velostatin group and 92 of 300 patients in the placebo group.`;
const row = (...cells: string[]) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;

/** Made-up trials that pool. The first cites the others, and has its figures only in a table of its full text. */
export const VELOSTATIN = [
  trial("1", "Velostatin reduced mortality compared with placebo.", {
    pmcid: "PMC11",
    references: ["2", "3"],
    body: `<sec><title>Results</title><p>Velostatin reduced mortality compared with placebo at every site (P=0.01).</p><table-wrap><label>Table 2</label><caption><p>Outcomes</p></caption><table><thead>${row("Outcome", "Velostatin (n=301)", "Placebo (n=299)")}</thead><tbody>${row("Mortality, n (%)", "57 (18.9)", "83 (27.8)")}</tbody></table></table-wrap></sec>`,
  }),
  trial("2", deaths(60), { authors: ["Müller Ö"] }),
  trial("3", deaths(55)),
];

export function fileOf(content: string | Uint8Array) {
  const path = join(temporaryFolder(), "run.bundle.json");
  writeFileSync(path, content);
  return path;
}

/** The bundle after an edit, with a new digest made as the docs describe. */
export function forged(text: string, edit: (bundle) => void) {
  const { digest: _, ...bundle } = JSON.parse(text);
  edit(bundle);
  return JSON.stringify({
    ...bundle,
    digest: `sha256:${createHash("sha256").update(JSON.stringify(bundle)).digest("hex")}`,
  });
}
