import type { Sandbox, Table } from "../domain/sandbox.js";
import { alteredTables } from "./altered-tables.js";
import { numbersInText, readCode } from "./embedded-data.js";

export type CheckedRun = { fault: string } | { fault?: undefined; output: string };

/** Runs the code, and keeps its output only if that comes from the table. Rejects if the sandbox itself fails. */
export async function runChecked(
  { task, code, table }: { task: string; code: string; table: Table },
  sandbox: Sandbox,
  signal?: AbortSignal,
): Promise<CheckedRun> {
  const reading = readCode(code, task, table);
  if (reading.fault !== undefined) return reading;

  const result = await sandbox.run({ code, table }, { signal });
  if (result.status !== "ok") return { fault: result.error };
  const { output } = result;
  const printed = numbersInText(output);
  const broken = output.match(/\b(?:NaN|Infinity|undefined)\b/);
  if (broken) return { fault: `The code printed ${broken[0]} in place of a number.` };
  if (printed.length === 0) return { fault: "The code printed no number." };

  let fault = "The code fails on any other table, so its output cannot be shown to come from this one.";
  for (const altered of alteredTables(table)) {
    const rerun = await sandbox.run({ code, table: altered }, { signal });
    if (rerun.status !== "ok") continue;
    const reprinted = numbersInText(rerun.output);
    // Whole numbers are left alone: labels and counts of studies rightly stay the same.
    const typedIn = reading.ownNumbers.find(
      (number) => !Number.isInteger(number) && printed.includes(number) && reprinted.includes(number),
    );
    if (typedIn !== undefined) return { fault: `The code prints ${typedIn}, which is typed into it, not computed.` };
    if (reprinted.join() !== printed.join()) return { output };
    fault = "The output does not depend on the table: it stayed the same when the table's numbers were changed.";
  }
  return { fault };
}
