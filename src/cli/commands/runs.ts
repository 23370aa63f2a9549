import type { Command } from "commander";
import type { RunSummary } from "../../domain/run.js";
import { oneLine, printJson, printResult } from "../output.js";
import { markdownOf } from "../present-run.js";
import { withApp } from "../with-app.js";

type Flags = { json?: boolean };

export function addRunsCommands(program: Command): void {
  const runs = program.command("runs").description("list, show and delete saved runs");
  runs.command("list").description("list saved runs, newest first").option("--json", "print JSON").action(listRuns);
  runs
    .command("show")
    .description("print a saved run's report")
    .argument("<id>", "the run's id, or the start of it")
    .option("--json", "print the whole run as JSON")
    .action(showRun);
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

async function deleteRun(id: string, { json }: Flags): Promise<void> {
  const run = await withApp((app) => app.runs.delete(id));
  if (json) printJson(run);
  else printResult(`Deleted run ${run.id}: ${oneLine(run.question)}`);
}
