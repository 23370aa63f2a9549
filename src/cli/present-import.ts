import type { Tally } from "../domain/embeddings.js";
import type { ImportedFile, ImportOptions } from "../library/library.js";
import { countOf, formatCount } from "../text/phrases.js";
import { oneLine } from "./output.js";
import type { ProgressDisplay } from "./progress.js";

const SKIPS_SHOWN = 10;
// A log gets a line for each update, so it gets fewer.
const PROGRESS_EVERY_MS = process.stderr.isTTY ? 250 : 2000;

/** Shows reading, the model's download and embedding: each as it starts, and then from time to time. */
export function libraryProgress(
  display: ProgressDisplay,
): Pick<ImportOptions, "onProgress" | "onDownload" | "onEmbedding"> {
  let shown = { step: "reading", at: performance.now() };
  const show = (step: string, message: string): void => {
    if (step === shown.step && performance.now() - shown.at < PROGRESS_EVERY_MS) return;
    shown = { step, at: performance.now() };
    display.working(message);
  };
  const megabytes = ({ done, total }: Tally): string => `${Math.round(done / 1e6)} of ${Math.round(total / 1e6)} MB`;
  return {
    onProgress: ({ path, read }) => show("reading", `Importing ${path}: ${countOf(read, "record")}`),
    onDownload: (bytes) => show("download", `Downloading the embedding model: ${megabytes(bytes)}`),
    onEmbedding: ({ done, total }) =>
      show(
        "embedding",
        `Embedding: ${formatCount(done)} of ${countOf(total, "record")}. Keyword search works already.`,
      ),
  };
}

export function describeImport({ path, format, read, added, duplicates, deleted, skipped }: ImportedFile): string {
  const counts = [`${countOf(read, "record")} read`, `${formatCount(added)} added`];
  if (duplicates > 0) counts.push(countOf(duplicates, "duplicate"));
  if (deleted) counts.push(`${deleted} deleted`);
  if (skipped.length > 0) counts.push(`${skipped.length} skipped`);
  return oneLine(`${path} (${format}): ${counts.join(", ")}`);
}

export function describeSkips({ path, skipped }: ImportedFile): string[] {
  const shown = skipped.slice(0, SKIPS_SHOWN).map(({ where, reason }) => `Skipped ${where}: ${reason}`);
  const more = skipped.length - shown.length;
  return more > 0 ? [...shown, `Skipped ${more} more in ${path}; --json lists them all.`] : shown;
}
