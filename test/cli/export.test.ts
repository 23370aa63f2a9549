import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { readDocx } from "../report/export/setup.js";
import { createWorkspace, QUESTION } from "../support/cli.js";

const SAMPLE = fileURLToPath(new URL("../../sample/library.jsonl", import.meta.url));

test("a run's inputs are read back by meta to the same estimate, and a run with no pool says so", async () => {
  const { run } = await createWorkspace();
  const research = async (question) => JSON.parse((await run(["research", question, "--offline", "--json"])).stdout);
  await run(["library", "import", SAMPLE]);
  const { id, report } = await research("Does remdesivir reduce mortality in COVID-19?");
  const unpooled = await research("Does remdesivir reduce stroke in COVID-19?");

  await run(["runs", "export", id, "--format", "inputs", "--out", "trials.csv"]);
  const again = await run(["meta", "trials.csv", "--json"]);
  const markdown = await run(["runs", "export", id]);
  const refused = await run(["runs", "export", unpooled.id, "--format", "inputs"]);

  const { estimate, ciLow, ciHigh } = report.analyses[0];
  expect(JSON.parse(again.stdout)).toMatchObject({ k: 4, estimate, ciLow, ciHigh });
  expect(markdown.stdout).toMatch(/## Pooled result.*369\/3635 +380\/3507/s);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("pooled no trials") });
});

test("the file's extension chooses the format, unless one is named", async () => {
  const { run, start, folder, importPapers } = await createWorkspace();
  const read = (name) => readFileSync(join(folder, name));
  await importPapers();
  const { id } = (await run(["research", QUESTION, "--offline", "--json", "--out", "Report.DOCX"])).json();
  await run(["repurpose", "migraine", "--offline", "--out", "drugs.html"]);
  await run(["runs", "export", id, "--out", "cited.bib"]);
  await run(["runs", "export", id, "--out", "named.csv", "--format", "ris"]);
  const piped = start(["runs", "export", id, "--format", "docx"]);
  piped.child.stdout.setEncoding("latin1");
  const { stdout } = await piped.finished;

  const { text } = await readDocx(read("Report.DOCX"));
  expect(text).toContain(QUESTION);
  expect((await readDocx(Buffer.from(stdout, "latin1"))).text).toBe(text);
  expect(String(read("drugs.html"))).toMatch(/^<!doctype html>.*<h2>Dossiers<\/h2>\n<h3>1\. Sumatriptan/s);
  expect(String(read("cited.bib"))).toMatch(/^@article/);
  expect(String(read("named.csv"))).toMatch(/^TY {2}- JOUR\r\n/);
});

test("what cannot be written is refused with its fix, before the run starts", async () => {
  const { run, home } = await createWorkspace();
  const terminal = { NODE_OPTIONS: "--import=data:text/javascript,process.stdout.isTTY=true" };
  const refusals = [
    [["--format", "docx"], "Add --out report.docx"],
    [["--out", "report.pdf"], "print the HTML"],
    [["--out", "cited.ris"], "runs export <id> --format ris"],
  ];

  for (const [flags, fix] of refusals) {
    const result = await run(["research", QUESTION, ...flags], terminal);
    expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(fix) });
  }
  expect(existsSync(home)).toBe(false);
});
