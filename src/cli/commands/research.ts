import { type Command, Option } from "commander";
import type { DeepCritical, ResearchOptions } from "../../app/deep-critical.js";
import { REPORT_FORMATS, type RunFormat } from "../../app/export-run.js";
import { JUDGE_CHOICES } from "../../app/judge-choice.js";
import { InputError } from "../../domain/errors.js";
import type { Run } from "../../domain/run.js";
import { idList, list, pmidList, positiveNumber, wholeNumber } from "../arguments.js";
import type { BatchFlags } from "../batch.js";
import { interruptSignal } from "../interrupt.js";
import { printJson, printWarnings } from "../output.js";
import { concludeRun } from "../present-run.js";
import { showEvent, withProgress } from "../progress.js";
import { withApp } from "../with-app.js";
import { formatOption, planExport, writeExport } from "../write-export.js";

type Flags = ResearchOptions & { format?: RunFormat; out?: string; json?: boolean };

export function defineResearch(research: Command): void {
  research
    .argument("[question]", 'in quotes, such as "Is sumatriptan effective for acute migraine?"')
    .addOption(
      new Option("--mode <mode>", "how to research").choices(["simple", "magentic", "deep"]).default("simple"),
    );
  withRunOptions(research)
    .option("--batch <file>", "answer each line of a text file; --out is then a folder")
    .option("--encoding <name>", "the batch file's text encoding, such as windows-1252 (default: utf-8)")
    .option("--resume", "go on with a batch, keeping the answers that its questions have already")
    .action(researchOneOrMany);
}

export function defineRepurpose(repurpose: Command): void {
  repurpose.argument(
    "<disease>",
    'its name in quotes, such as "idiopathic pulmonary fibrosis", or its Open Targets id',
  );
  withRunOptions(repurpose).action((disease: string, flags: Flags) =>
    conduct(flags, (app, options) => app.repurpose(disease, options)),
  );
}

async function researchOneOrMany(
  question: string | undefined,
  { batch, ...flags }: BatchFlags & Flags & { batch?: string },
  command: Command,
): Promise<void> {
  if (batch !== undefined) {
    if (question !== undefined) throw new InputError("Give a question or --batch, not both.");
    return (await import("../batch.js")).researchList(batch, flags);
  }
  if (question === undefined) command.error("error: missing required argument 'question'");
  if (flags.resume || flags.encoding !== undefined) {
    throw new InputError(
      "--resume and --encoding go with --batch. To go on with one run: deepcritical runs resume <id>",
    );
  }
  return conduct(flags, (app, options) => app.research(question, options));
}

function withRunOptions(command: Command): Command {
  return command
    .option(
      "--sources <names>",
      "any of pubmed,europepmc,clinicaltrials,openalex,web,library (default: the first three and the library)",
      list,
    )
    .option("--offline", "use the library alone, and open no connection")
    .addOption(new Option("--judge <judge>", "who weighs the evidence").choices(JUDGE_CHOICES).default("auto"))
    .option("--since <year>", "first year of publication", wholeNumber)
    .option("--query <query>", "a PubMed query of your own")
    .option("--include <pmids>", "papers that must be read, as PMID,PMID", pmidList)
    .option(
      "--exclude <ids>",
      "papers or trials to leave out, as PMIDs, NCT numbers or DOIs, with commas between",
      idList,
    )
    .option(
      "--important-effect <share>",
      "the smallest change in events that matters (default: 0.2, a fifth)",
      positiveNumber,
    )
    .option("--max-rounds <n>", "most rounds of search (default: 10)", wholeNumber)
    .option("--max-tokens <n>", "most model tokens (default: 100000)", wholeNumber)
    .option("--max-minutes <n>", "most minutes (default: 10)", positiveNumber)
    .addOption(formatOption("the report's format", REPORT_FORMATS))
    .option("--out <file>", "write the report to a file")
    .option("--json", "print the whole run as JSON");
}

export async function conduct(
  { format, out, json, ...options }: Flags,
  start: (app: DeepCritical, options: ResearchOptions) => Promise<Run>,
): Promise<void> {
  // With --json and no file, no report is written.
  const plan = json && out === undefined ? undefined : await planExport({ format, out }, REPORT_FORMATS);
  const signal = interruptSignal();
  const run = await withProgress("Starting", (display) =>
    withApp((app) => start(app, { ...options, signal, onEvent: (event) => showEvent(display, event) })),
  );
  if (json) printJson(run);
  // A failed run has no result, and must not replace an earlier report.
  if (plan && run.status !== "failed") {
    if (out === undefined || run.report) await writeExport(run, plan);
    else if (!json) await writeExport(run, { format: "md" });
  }
  printWarnings(run.warnings);
  concludeRun(run);
}
