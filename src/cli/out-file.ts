import { access, constants, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError } from "../domain/errors.js";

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
