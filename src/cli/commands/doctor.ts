import type { Command } from "commander";
import { EXIT, failWith } from "../exit-status.js";
import { oneLine, printJson, printResult } from "../output.js";
import { libraryProgress } from "../present-import.js";
import { withProgress } from "../progress.js";

export function defineDoctor(command: Command): void {
  command.option("--json", "print the checks as JSON").action(doctor);
}

async function doctor({ json }: { json?: boolean }): Promise<void> {
  // Nothing here needs saving, but leaving through exit() gives the terminal its cursor back.
  process.once("SIGINT", () => process.exit(EXIT.interrupted));
  const checks = await withProgress("Checking the sources and the model", async (display) => {
    const { diagnose } = await import("../../app/doctor.js");
    return diagnose(undefined, libraryProgress(display).onDownload);
  });
  const lines = checks.map(({ status, name, detail }) => `${status.padEnd(8)}${name.padEnd(16)}${oneLine(detail)}`);
  if (json) printJson({ checks });
  else printResult(lines.join("\n"));
  const working = new Set(checks.filter(({ status }) => status === "ok").map(({ kind }) => kind));
  if (!working.has("storage")) failWith(EXIT.usage);
  else if (!working.has("source")) failWith(EXIT.noSource);
}
