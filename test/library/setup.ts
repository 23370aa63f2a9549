import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openLibrary } from "../../src/library/library.js";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "deepcritical-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

/** A library in a fresh home that holds `rows`, with ways to add to it. */
export async function libraryOf(rows = []) {
  const home = scratchFolder();
  const library = await openLibrary(home);
  onTestFinished(() => library.close());
  const write = (name, content) => {
    writeFileSync(join(home, name), content);
    return join(home, name);
  };
  const importText = async (content) => (await library.import([write("file", content)])).files[0];
  const importRows = (more) => importText(jsonLines(more));
  if (rows.length > 0) await importRows(rows);
  return { home, library, write, importText, importRows };
}
