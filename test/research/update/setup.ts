import { exportRun } from "../../../src/app/export-run.js";
import { trial } from "../../support/sepsis-studies.js";

export { QUESTION } from "../../support/sepsis-studies.js";

/** A made-up trial with deaths among `size` patients in each arm. */
export const counted = (id: string, size: number, treated: number, control: number, extra = {}) =>
  trial(
    id,
    2 * size,
    `Death occurred in ${treated} of ${size} patients in the velostatin group and ${control} of ${size} patients in the placebo group.`,
    { year: 2020 },
    extra,
  );

export const markdownOf = async (run) => String((await exportRun(run, "md")).body);

/** What stands between a report's title and its answer. */
export async function leadOf(run) {
  const text = await markdownOf(run);
  return text.slice(text.indexOf("\n\n"), text.lastIndexOf("\n\n", text.indexOf(run.report.summary.slice(-25)))).trim();
}

export const conclusionsOf = ({ report }) => ({
  answer: report.answer,
  certainty: report.certainty,
  pooled: report.analyses.map(({ k, estimate }) => [k, estimate.toFixed(6)]),
  trials: Object.fromEntries(report.trials.map(({ nctId, results }) => [nctId, results])),
});

export const NO_NEWS = { added: [], retracted: [], published: [], removed: [], trials: [] };
