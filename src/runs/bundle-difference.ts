import { createTwoFilesPatch, OMIT_HEADERS } from "diff";
import type { Run } from "../domain/run.js";
import { renderMarkdown } from "../report/markdown.js";
import { formatInterval } from "../stats/wording.js";

/** How a rebuilt run differs from the recorded one. */
export type Difference = {
  /** The answer, the certainty and the pooled estimate, whether they moved or not. */
  headlines: { what: string; recorded: string; rebuilt: string }[];
  /** Where the data differs, such as `report.claims.0.text`: the first place in each part of the run. */
  fields: string[];
  /** A unified diff of the Markdown reports. Empty if they read the same. */
  lines: string;
};

const LONGEST_DIFF_MS = 5000;

const HEADLINES: Record<string, (report: Run["report"]) => string | null | undefined> = {
  Answer: (report) => report?.answer,
  Certainty: (report) => report?.certainty,
  "Pooled estimate": (report) => {
    const pool = report?.analyses[0];
    return pool && `${pool.measure} ${formatInterval(pool, pool)} from ${pool.k} trials`;
  },
};

/** A field that only the rebuilt run has is no difference: a later release may record more. */
function firstChange(recorded: unknown, rebuilt: unknown, path: string): string | undefined {
  if (!isComposite(recorded) || !isComposite(rebuilt)) return recorded === rebuilt ? undefined : path;
  if (Array.isArray(recorded) && recorded.length !== rebuilt.length) return path;
  for (const [key, value] of Object.entries(recorded)) {
    const change = firstChange(value, rebuilt[key], `${path}.${key}`);
    if (change) return change;
  }
  return undefined;
}

const isComposite = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const asStored = (run: Run): Record<string, unknown> => JSON.parse(JSON.stringify(run));

/** Undefined if the reports are the same to the byte, and every recorded value came out again. */
export function differenceBetween(recorded: Run, rebuilt: Run): Difference | undefined {
  const data = asStored(rebuilt);
  const fields = Object.entries(asStored(recorded)).flatMap(([key, value]) => firstChange(value, data[key], key) ?? []);
  const [before, after] = [renderMarkdown(recorded), renderMarkdown(rebuilt)];
  if (fields.length === 0 && before === after) return undefined;

  const headlines = Object.entries(HEADLINES).map(([what, read]) => ({
    what,
    recorded: read(recorded.report) ?? "none",
    rebuilt: read(rebuilt.report) ?? "none",
  }));
  if (before === after) return { headlines, fields, lines: "" };
  const options = { context: 1, timeout: LONGEST_DIFF_MS, headerOptions: OMIT_HEADERS };
  const patch = createTwoFilesPatch("", "", before, after, undefined, undefined, options);
  return {
    headlines,
    fields,
    lines: `--- recorded\n+++ rebuilt\n${patch ?? "They differ too much to be compared.\n"}`,
  };
}
