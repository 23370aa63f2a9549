import type { Command } from "commander";
import type { DeepCritical } from "../../app/deep-critical.js";
import { REPORT_FORMATS } from "../../app/export-run.js";
import { InputError, messageOf } from "../../domain/errors.js";
import type { Run } from "../../domain/run.js";
import { redact } from "../../io/secrets.js";
import { EXIT, failWith } from "../exit-status.js";
import { interruptSignal } from "../interrupt.js";
import { oneLine, printJson, printNote, printResult, printWarnings } from "../output.js";
import { concludeRun } from "../present-run.js";
import { showEvent, withProgress } from "../progress.js";
import { withApp } from "../with-app.js";
import { type ExportPlan, formatOption, planExport, writeExport } from "../write-export.js";

type Flags = Partial<ExportPlan> & { all?: boolean; json?: boolean };

export function addUpdateCommand(runs: Command): void {
  runs
    .command("update")
    .description("search again, and save a new version that leads with what changed")
    .argument("[id]", "the run's id, or the start of it")
    .option("--all", "update the newest complete version of every question")
    .addOption(formatOption("the report's format", REPORT_FORMATS))
    .option("--out <file>", "write the report to a file")
    .option("--json", "print the whole run as JSON; with --all, a list of runs")
    .action((id: string | undefined, flags: Flags) => {
      if (Boolean(id) === Boolean(flags.all))
        throw new InputError("Give either a run's id or --all. To see the ids: deepcritical runs list");
      return id ? updateOne(id, flags) : updateAll(flags);
    });
}

async function updateOne(id: string, { format, out, json }: Flags): Promise<void> {
  const plan = json && out === undefined ? undefined : await planExport({ format, out }, REPORT_FORMATS);
  const signal = interruptSignal();
  const run = await withProgress("Starting", (display) =>
    withApp((app) => app.runs.update(id, { signal, onEvent: (event) => showEvent(display, event) })),
  );
  if (json) printJson(run);
  // Only a whole version may take the place of the earlier one's report.
  if (plan && run.status === "complete") await writeExport(run, plan);
  printWarnings(run.warnings);
  concludeRun(run);
  if (run.status !== "complete") printNote(`The earlier version still stands: ${run.previousId}`);
}

async function updateAll({ format, out, json }: Flags): Promise<void> {
  if (format || out !== undefined)
    throw new InputError(
      "--all writes no reports. Leave out --format and --out, and use: deepcritical runs export <id>",
    );
  const { latestVersions } = await import("../../research/update/latest-versions.js");
  const signal = interruptSignal();
  const outcomes: (Run | undefined)[] = [];
  await withApp(async (app) => {
    const questions = await latestVersions(app.runs);
    if (questions.length === 0) printNote("There is no complete run to update.");
    for (const { id, question } of questions) {
      if (signal.aborted) break;
      try {
        const run = await updateQuietly(app, id, signal);
        const lines = await describeUpdate(run);
        const entry = [`${run.id}  ${oneLine(question)}`, ...lines.map((line) => `  ${oneLine(line)}`)].join("\n");
        if (!json) printResult(entry);
        else if (run.status !== "complete") printNote(entry);
        outcomes.push(run);
      } catch (error) {
        if (signal.aborted) break;
        printNote(`Error: ${id} (${oneLine(question)}) was not updated. ${redact(messageOf(error))}`);
        outcomes.push(undefined);
      }
    }
  });
  if (json) printJson(outcomes.filter(Boolean));
  const failures = outcomes.filter((run) => run?.status !== "complete");
  if (signal.aborted) failWith(EXIT.interrupted);
  else if (failures.some((run) => run?.stopReason !== "sources-unavailable")) failWith(EXIT.failure);
  else if (failures.length > 0) failWith(EXIT.noSource);
}

/** Progress is for a terminal alone: cron mails whatever is printed. */
function updateQuietly(app: DeepCritical, id: string, signal: AbortSignal): Promise<Run> {
  if (!process.stderr.isTTY) return app.runs.update(id, { signal });
  return withProgress(`Updating ${id}`, (display) =>
    app.runs.update(id, { signal, onEvent: ({ message }) => display.working(message) }),
  );
}

async function describeUpdate(run: Run): Promise<string[]> {
  const { STOP_REASONS } = await import("../../report/wording.js");
  const { changesAsText } = await import("../../report/layout/changes.js");
  if (run.status === "complete") return changesAsText(run);
  return [
    `Not updated. ${STOP_REASONS[run.stopReason ?? "error"]} The earlier version still stands: ${run.previousId}`,
  ];
}
