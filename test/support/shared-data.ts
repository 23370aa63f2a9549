import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

const root = fileURLToPath(new URL("../../../shared/data/", import.meta.url));

export const sharedPath = (path: string) => `${root}${path}`;

export function readSharedText(path: string): string {
  const bytes = readFileSync(sharedPath(path));
  return (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString("utf8");
}

export const readSharedRows = (path: string) =>
  readSharedText(path)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Why the data sets cannot be used here, or undefined if they can. */
export const sharedDataMissing = existsSync(root) ? undefined : "needs the data sets in ../shared/data";
