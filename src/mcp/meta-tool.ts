import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import { metaAnalyseCsv } from "../app/meta.js";
import { MAX_STUDIES, MetaOptionsSchema, type MetaResult, MetaResultSchema } from "../domain/analysis.js";
import { InputError } from "../domain/errors.js";
import { describeResult } from "../stats/describe.js";
import { formatValue } from "../stats/wording.js";
import { defineTool } from "./tool.js";

const MAX_CSV_LENGTH = 1_000_000;
const COLUMNS =
  "study,events_t,n_t,events_c,n_c (counts), or study,mean_t,sd_t,n_t,mean_c,sd_c,n_c (means), or study,estimate,ci_low,ci_high (effects with 95% intervals; ratios not logged)";

const { measure, model, knappHartung, baselineRisk } = MetaOptionsSchema.shape;
const { studies, excluded } = MetaResultSchema.shape;

const InputSchema = z.object({
  rows: z
    .array(z.record(z.string(), z.union([z.string(), z.number(), z.null()])))
    .min(1)
    .max(MAX_STUDIES)
    .optional()
    .describe('One object for each study, such as {"study":"A 2020","events_t":12,"n_t":100,"events_c":20,"n_c":98}'),
  csv: z
    .string()
    .max(MAX_CSV_LENGTH)
    .optional()
    .describe("In place of rows: CSV text with a header line, never a path"),
  measure,
  model: model.describe("Random effects: reml (default) or dl. Common effect: common, mh (Mantel-Haenszel) or peto"),
  knapp_hartung: knappHartung.describe("Use the Knapp-Hartung interval, with reml or dl"),
  by: z.string().optional().describe("The column that holds subgroups, to pool each and test their difference"),
  baseline_risk: baselineRisk,
});

const OutputSchema = MetaResultSchema.omit({ leaveOneOut: true, otherModels: true }).extend({
  summary: z.string(),
  studies: z.array(studies.element.omit({ index: true, input: true, se: true })),
  excluded: z.array(excluded.element.pick({ label: true, reason: true })),
});

export const metaTool = defineTool({
  name: "meta_analysis",
  title: "Pool studies",
  description: `Pools the figures of studies that you supply: the effect with its 95% interval, heterogeneity, each study's weight, and cautions. Give either rows or csv, with the columns ${COLUMNS}; t is the treatment arm and c the control arm. The figures are not checked against any paper, so copy them exactly. In the result I2 is a percentage, and the se of a ratio is on the log scale.`,
  input: InputSchema,
  output: OutputSchema,
  staysLocal: true,
  async call({ rows, csv, knapp_hartung, baseline_risk, ...method }) {
    const options = { ...method, knappHartung: knapp_hartung, baselineRisk: baseline_risk };
    const result = await metaAnalyseCsv(tableOf(rows, csv), options);
    const summary = describeResult(result);
    return { data: { ...result, summary }, text: [summary, ...describeDetails(result)].join("\n") };
  },
});

/** Rows are read as CSV too, so that both take the same spellings of a column and give the same result. */
function tableOf(rows: z.output<typeof InputSchema>["rows"], csv: string | undefined): string {
  const text = csv?.trim();
  if (rows && text) throw new InputError("Give either rows or csv, not both.");
  if (rows) return stringify(rows, { header: true, columns: [...new Set(rows.flatMap(Object.keys))] });
  if (csv && text && /[\r\n]/.test(text)) return csv;
  throw new InputError(
    `Give the studies as rows, or as csv: the text itself, with a header line and a line for each study. No file is read. The columns are ${COLUMNS}.`,
  );
}

function describeDetails(result: MetaResult): string[] {
  const effect = ({ estimate, ciLow, ciHigh }: Pick<MetaResult, "estimate" | "ciLow" | "ciHigh">): string =>
    `${formatValue(estimate, result)} (${formatValue(ciLow, result)} to ${formatValue(ciHigh, result)})`;
  const figure = (value: number): number => Number(value.toPrecision(3));
  const p = (value: number): string => (value < 0.001 ? "p < 0.001" : `p = ${figure(value)}`);
  return [
    `Model ${result.model}; ${p(result.p)}; I² ${result.I2.toFixed(0)}%; tau² ${figure(result.tau2)}.`,
    ...result.studies.map((study) => `- ${study.label}: ${effect(study)}, weight ${study.weight.toFixed(1)}%`),
    ...result.excluded.map(({ label, reason }) => `- ${label}: left out (${reason})`),
    ...(result.subgroups ?? []).map((subgroup) => `Subgroup ${subgroup.group}: ${effect(subgroup)}`),
    ...(result.subgroupTest ? [`Difference between subgroups: ${p(result.subgroupTest.p)}.`] : []),
    ...result.notes.map((note) => `Note: ${note}`),
  ];
}
