import { type Command, Option } from "commander";
import { InputError } from "../../domain/errors.js";
import type { Run, RunSummary } from "../../domain/run.js";
import { checkOutFile, writeReport } from "../out-file.js";
import { oneLine, printJson, printNote, printResult } from "../output.js";
import { markdownOf } from "../present-run.js";
import { withApp } from "../with-app.js";

type Flags = { json?: boolean };

const EXPORTS = { md: markdownOf, inputs: inputsOf };
type ExportFlags = { format: keyof typeof EXPORTS; out?: string };

export function addRunsCommands(program: Command): void {
  const runs = program.command("runs").description("list, show, export and delete saved runs");
  runs.command("list").description("list saved runs, newest first").option("--json", "print JSON").action(listRuns);
  runs
    .command("show")
    .description("print a saved run's report")
    .argument("<id>", "the run's id, or the start of it")
    .option("--json", "print the whole run as JSON")
    .action(showRun);
  runs
    .command("export")
    .description("write a saved run's report, or the figures that it pooled")
    .argument("<id>", "the run's id, or the start of it")
    .addOption(
      new Option("--format <format>", "md: the report; inputs: a CSV for deepcritical meta")
        .choices(Object.keys(EXPORTS))
        .default("md"),
    )
    .option("--out <file>", "write to a file")
    .action(exportRun);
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

function describeRun({ id, createdAt, status, question }: RunSummary): string {
  const minute = `${createdAt.slice(0, 16).replace("T", " ")} UTC`;
  return `${id}  ${minute}  ${status.padEnd("interrupted".length)}  ${oneLine(question)}`;
}

async function showRun(id: string, { json }: Flags): Promise<void> {
  const run = await withApp((app) => app.runs.get(id));
  if (json) printJson(run);
  else printResult(await markdownOf(run));
}

async function exportRun(id: string, { format, out }: ExportFlags): Promise<void> {
  if (out !== undefined) await checkOutFile(out);
  const run = await withApp((app) => app.runs.get(id));
  const text = await EXPORTS[format](run);
  if (out === undefined) printResult(text);
  else await writeReport(out, text, run.id);
}

async function inputsOf({ id, report }: Run): Promise<string> {
  const pool = report?.analyses[0];
  if (!pool) throw new InputError(`Run ${id} pooled no trials, so it has no inputs. Use --format md for its report.`);
  const { inputsCsv } = await import("../../analysis/pool/inputs-csv.js");
  printNote(`To pool these figures again: deepcritical meta <file.csv> --measure ${pool.measure}`);
  return inputsCsv(pool);
}

async function deleteRun(id: string, { json }: Flags): Promise<void> {
  const run = await withApp((app) => app.runs.delete(id));
  if (json) printJson(run);
  else printResult(`Deleted run ${run.id}: ${oneLine(run.question)}`);
}
