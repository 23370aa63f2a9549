import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { MetaCsvOptions } from "../../app/meta.js";
import { InputError, messageOf } from "../../domain/errors.js";
import { MEASURES, META_MODELS } from "../../domain/meta-methods.js";
import type { WrittenAnalysis } from "../../domain/written-analysis.js";
import { printJson, printNote, printResult } from "../output.js";
import { withProgress } from "../progress.js";

const PIPED_WIDTH = 110;

type Flags = MetaCsvOptions & {
  plot?: string;
  funnel?: string;
  title?: string;
  encoding?: string;
  ask?: string;
  json?: boolean;
};

export function defineMeta(command: Command): void {
  command
    .argument("<file>", "a CSV with one row for each study")
    .option(
      "--measure <name>",
      `${MEASURES.join(", ")} (default: RR for counts, MD for means, HR for estimates)`,
      oneOf(MEASURES),
    )
    .option("--model <name>", `${META_MODELS.join(", ")} (default: reml)`, oneOf(META_MODELS))
    .option("--knapp-hartung", "use the Knapp-Hartung interval, with reml or dl")
    .option("--by <column>", "pool by the subgroups in this column too, and test their difference")
    .option("--baseline-risk <p>", "the risk without treatment, such as 0.12 or 12%, for an effect per 1,000", risk)
    .option("--plot <file.svg>", "write the forest plot", svgPath)
    .option("--funnel <file.svg>", "write the funnel plot", svgPath)
    .option("--ask <analysis>", 'have the configured model write one that is not built in, such as "dose-response"')
    .option("--title <text>", "a title for the plots")
    .option("--encoding <name>", "the file's text encoding, such as windows-1252 (default: UTF-8)")
    .option("--json", "print the whole analysis as JSON")
    .addHelpText(
      "after",
      `
Columns, where t is the treatment arm and c the control arm:
  study,events_t,n_t,events_c,n_c
  study,mean_t,sd_t,n_t,mean_c,sd_c,n_c
  study,estimate,ci_low,ci_high`,
    )
    .action(meta);
}

const oneOf = (names: readonly string[]) => (text: string) => {
  const name = names.find((known) => known.toLowerCase() === text.trim().toLowerCase());
  if (!name) throw new InvalidArgumentError(`Give one of ${names.join(", ")}.`);
  return name;
};

function risk(text: string): number {
  const value = Number(text.replace(/%$/, "").replace(",", ".")) / (text.endsWith("%") ? 100 : 1);
  if (!(value > 0 && value < 1)) throw new InvalidArgumentError("Give a risk between 0 and 1, such as 0.12 or 12%.");
  return value;
}

function svgPath(path: string): string {
  if (!/\.svg$/i.test(path)) throw new InvalidArgumentError("Plots are SVG: give a name that ends in .svg.");
  return path;
}

async function meta(path: string, { plot, funnel, title, ask, json, ...options }: Flags): Promise<void> {
  if (plot && funnel && resolve(plot) === resolve(funnel))
    throw new InputError("Give --plot and --funnel different files.");
  const { metaAnalyseFile } = await import("../../app/meta.js");
  const result = await metaAnalyseFile(path, options);
  if (plot) await writePlot("forest", plot, (await import("../../plots/forest-svg.js")).forestSvg(result, { title }));
  if (funnel)
    await writePlot("funnel", funnel, (await import("../../plots/funnel-svg.js")).funnelSvg(result, { title }));
  const writtenAnalysis = ask === undefined ? undefined : await askModel(ask, path, options);
  if (json) return printJson({ ...result, writtenAnalysis });
  const { presentMeta } = await import("../present-meta.js");
  printResult(presentMeta(result, process.stdout.columns || PIPED_WIDTH));
  if (!writtenAnalysis) return;
  const { renderBlocks } = await import("../../report/markdown.js");
  const { layOutWrittenAnalysis } = await import("../../report/layout/written-analysis.js");
  printResult(`\n${renderBlocks(layOutWrittenAnalysis(writtenAnalysis))}`);
}

async function askModel(task: string, path: string, options: MetaCsvOptions): Promise<WrittenAnalysis> {
  const rows = await (await import("../../app/meta.js")).readStudyRows(path, options);
  const { analyseTable } = await import("../../app/analyse-table.js");
  return withProgress("Asking the model for the analysis", () =>
    analyseTable(task, rows, undefined, { onWarning: printNote }),
  );
}

async function writePlot(kind: string, path: string, svg: string): Promise<void> {
  await writeFile(path, `${svg}\n`).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? "its folder does not exist" : messageOf(error);
    throw new InputError(`Cannot write the ${kind} plot to "${path}": ${cause}. Give another path.`);
  });
  printNote(`Wrote the ${kind} plot to ${path}`);
}
