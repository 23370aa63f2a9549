import { expect, test } from "vitest";
import { createWorkspace } from "../support/cli.js";
import { assessmentReply, startModelServer } from "../support/model-server.js";

const meanOf = (column) => ({
  code: `let sum = 0; for (const row of table) sum += row.${column} * row.eventsT / row.nT; print("Weighted dose:", sum);`,
});

test("meta --ask runs a model's code on every column of the file, and labels it", async () => {
  const { run, write } = await createWorkspace();
  write("s.csv", "study;events_t;n_t;events_c;n_c;dose\nA;10;100;20;100;2,5\nB;20;100;30;100;5\nC;50;100;60;100;10\n");
  const { env } = await startModelServer({ analysis: meanOf("dose") });
  const { stdout } = await run(["meta", "s.csv", "--ask", "dose-response"], env);
  expect(stdout).toMatch(/Overall.*Model-written and unchecked.*row\.dose.*Weighted dose: 6\.25/s);
  expect(await run(["meta", "s.csv", "--ask", "dose-response"])).toMatchObject({ status: 2, stdout: "" });
});

test("a question on dose-response gets a model's code, run on the pooled trials", async () => {
  const papers = [25, 50, 100].map((dose, at) => ({
    pmid: `9100000${at}`,
    title: `Velostatin ${dose} mg in sepsis: a randomised trial`,
    abstract: `METHODS: We randomly assigned ${2000 + 200 * at} patients with sepsis to velostatin or placebo.\nRESULTS: Death occurred in ${100 + 10 * at} of ${1000 + 100 * at} patients in the velostatin group and in ${200 + at} of ${1000 + 100 * at} patients in the placebo group.\nCONCLUSIONS: Velostatin reduced mortality.`,
  }));
  const { run } = await createWorkspace({ papers });
  const plan = { intervention: ["velostatin"], condition: ["sepsis"], outcome: ["mortality"], comparator: [] };
  const { env } = await startModelServer({ plan, assessment: assessmentReply(), analysis: meanOf("doseMg") });
  const question = "Does velostatin reduce mortality in sepsis? Is there a dose-response?";
  const { report } = (await run(["research", question, "--sources", "europepmc", "--json"], env)).json();
  expect(report.writtenAnalysis.output).toContain("Weighted dose: 17.5");
});
