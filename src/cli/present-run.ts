import { exportRun } from "../app/export-run.js";
import type { Run } from "../domain/run.js";
import { EXIT, failWith } from "./exit-status.js";
import { printNote } from "./output.js";

export async function markdownOf(run: Run): Promise<string> {
  return String((await exportRun(run, "md")).body);
}

export function failForLackOfSources(): void {
  printNote(
    "Error: No source could be reached, so nothing is known about the evidence. " +
      "Check the connection with `deepcritical doctor`, then try again.",
  );
  failWith(EXIT.noSource);
}

/** Says how a run ended and where to find it, and sets the exit status. */
export function concludeRun(run: Run): void {
  const showCommand = `deepcritical runs show ${run.id}`;
  const goOn = `To go on from there: deepcritical runs resume ${run.id}`;
  if (run.stopReason === "sources-unavailable") {
    failForLackOfSources();
  } else if (run.status === "complete") {
    printNote(`Saved. To see it again: ${showCommand}`);
  } else if (run.status === "interrupted") {
    printNote(`Interrupted. What was found is saved: ${showCommand}\n${goOn}`);
    failWith(EXIT.interrupted);
  } else {
    const what = run.status === "cancelled" ? "The run was cancelled" : "Error: The run failed";
    printNote(`${what}. What was found is saved: ${showCommand}\n${goOn}`);
    failWith(EXIT.failure);
  }
}
