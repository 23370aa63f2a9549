import { access, constants, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { DeepCriticalError, InputError, messageOf } from "../domain/errors.js";
import { printable, printNote } from "./output.js";

/** Refuses a path that cannot be written before any work is spent, and leaves an existing file as it is. */
export async function checkOutFile(path: string): Promise<void> {
  const refusal = (cause: string) => new InputError(`Cannot write to "${path}": ${cause}. Give --out another path.`);
  const folder = dirname(resolve(path));
  const [fileStats, folderStats] = await Promise.all([resolve(path), folder].map((at) => stat(at).catch(() => null)));
  if (fileStats?.isDirectory() || /[/\\]$/.test(path)) throw refusal("it names a folder");
  if (!folderStats?.isDirectory()) throw refusal(`there is no folder ${folder}`);
  await access(fileStats ? path : folder, constants.W_OK).catch(() => {
    throw refusal("permission is denied");
  });
}

export async function writeReport(path: string, report: string, runId: string): Promise<void> {
  await writeFile(path, `${printable(report).trimEnd()}\n`).catch((error: unknown) => {
    throw new DeepCriticalError(
      `Cannot write to "${path}" (${messageOf(error)}). The run is saved: deepcritical runs show ${runId}`,
    );
  });
  printNote(`Wrote the report to ${path}`);
}
