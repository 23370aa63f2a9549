import type { Command } from "commander";
import { REPORT_FORMATS, STORED_RUN_FORMATS, type StoredRunFormat } from "../../app/export-run.js";
import type { RunSummary } from "../../domain/run.js";
import { oneLine, printJson, printNote, printResult } from "../output.js";
import { markdownOf } from "../present-run.js";
import { withApp } from "../with-app.js";
import { type ExportPlan, formatOption, planExport, writeExport, writeRunBundle } from "../write-export.js";
import { addReplayCommand } from "./replay.js";
import { conduct } from "./research.js";
import { addUpdateCommand } from "./update.js";

type Flags = { json?: boolean };

export function defineRuns(runs: Command): void {
  runs.command("list").description("list saved runs, newest first").option("--json", "print JSON").action(listRuns);
  runs
    .command("show")
    .description("print a saved run's report")
    .argument("<id>", "the run's id, or the start of it")
    .option("--json", "print the whole run as JSON")
    .action(showRun);
  runs
    .command("resume")
    .description("go on with a run that was cut short, from its last saved step")
    .argument("<id>", "the run's id, or the start of it")
    .addOption(formatOption("the report's format", REPORT_FORMATS))
    .option("--out <file>", "write the report to a file")
    .option("--json", "print the whole run as JSON")
    .action((id: string, flags: Flags) => conduct(flags, (app, hooks) => app.runs.resume(id, hooks)));
  addUpdateCommand(runs);
  runs
    .command("export")
    .description("write a saved run's report, references, records, pooled figures or bundle")
    .argument("<id>", "the run's id, or the start of it")
    .addOption(
      formatOption(
        "md, html, docx: the report; ris, bibtex: its references; csv: every record found; inputs: the pooled figures; bundle: all that `runs replay` needs",
        STORED_RUN_FORMATS,
      ),
    )
    .option("--out <file>", "write to a file")
    .action(exportRun);
  addReplayCommand(runs);
  runs
    .command("delete")
    .description("delete a saved run")
    .argument("<id>", "the run's id, or the start of it")
    .option("--json", "print the deleted run as JSON")
    .action(deleteRun);
}

async function listRuns({ json }: Flags): Promise<void> {
  const runs = await withApp((app) => app.runs.list());
  if (json) printJson(runs);
  else printResult(runs.map(describeRun).join("\n") || 'No runs yet. Start one: deepcritical research "<question>"');
}

function describeRun({ id, createdAt, status, question, previousId, mode, answer }: RunSummary): string {
  const notes = [mode !== "simple" && mode, answer, previousId && `update of ${previousId}`]
    .filter(Boolean)
    .map((note) => `  (${note})`);
  const minute = `${createdAt.slice(0, 16).replace("T", " ")} UTC`;
  return `${id}  ${minute}  ${status.padEnd("interrupted".length)}  ${oneLine(question)}${notes.join("")}`;
}

async function showRun(id: string, { json }: Flags): Promise<void> {
  const run = await withApp((app) => app.runs.get(id));
  if (json) printJson(run);
  else printResult(await markdownOf(run));
}

async function exportRun(id: string, flags: Partial<ExportPlan<StoredRunFormat>>): Promise<void> {
  const { format, out } = await planExport(flags, STORED_RUN_FORMATS);
  if (format === "bundle") return writeRunBundle(await withApp((app) => app.runs.bundle(id)), out);
  const run = await withApp((app) => app.runs.get(id));
  await writeExport(run, { format, out });
  if (format === "inputs")
    printNote(
      `To pool these figures again: deepcritical meta <file.csv> --measure ${run.report?.analyses[0]?.measure}`,
    );
}

async function deleteRun(id: string, { json }: Flags): Promise<void> {
  const run = await withApp((app) => app.runs.delete(id));
  if (json) printJson(run);
  else printResult(`Deleted run ${run.id}: ${oneLine(run.question)}`);
}
