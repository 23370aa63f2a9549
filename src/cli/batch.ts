import { access, constants, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type BatchResult, researchBatch } from "../app/batch.js";
import type { RunOptions } from "../app/deep-critical.js";
import { fileStemOf, type RunFormat } from "../app/export-run.js";
import { loadSettings } from "../app/settings.js";
import { InputError, messageOf } from "../domain/errors.js";
import { isUnfinished, type Run } from "../domain/run.js";
import { readQuestionList } from "../formats/question-list.js";
import { countOf } from "../text/phrases.js";
import { EXIT, failWith } from "./exit-status.js";
import { interruptSignal } from "./interrupt.js";
import { printJson, printNote, printResult, printWarnings } from "./output.js";
import { failForLackOfSources, markdownOf } from "./present-run.js";
import { type ProgressDisplay, withProgress } from "./progress.js";
import { withApp } from "./with-app.js";
import { writeExport } from "./write-export.js";

export type BatchFlags = RunOptions & {
  encoding?: string;
  resume?: boolean;
  format?: RunFormat;
  out?: string;
  json?: boolean;
};

type Ending = "complete" | "failed" | "no-source" | "unfinished";

export async function researchList(path: string, flags: BatchFlags): Promise<void> {
  const { encoding, resume, format = "md", out, json, ...options } = flags;
  const questions = await readQuestionList(path, encoding);
  if (out !== undefined) await makeFolder(out);
  else if (format !== "md" && !json) {
    throw new InputError(`A batch writes ${format} as a file for each question. Add --out <folder>.`);
  }
  const signal = interruptSignal();
  const numberOf = (index: number): string => `${index + 1}`.padStart(`${questions.length}`.length, "0");
  const endings: Ending[] = [];
  let printed = 0;

  async function present({ index, run }: BatchResult): Promise<void> {
    if (!run) return;
    if (json) {
      // One run at a time, since a long list may not fit in one string.
      process.stdout.write(printed++ === 0 ? "[" : ",");
      printJson(run);
    }
    if (run.status === "complete" && out !== undefined) {
      await writeExport(run, { format, out: join(out, `${numberOf(index)}-${fileStemOf(run)}.${format}`) });
    } else if (run.status === "complete" && !json) {
      printResult(`${printed++ === 0 ? "" : "\n---\n\n"}${await markdownOf(run)}`);
    }
    // Of a run that failed, the cause is among them.
    printWarnings(run.warnings.map((warning) => `Question ${index + 1}: ${warning}`));
  }

  await withProgress(`Researching ${countOf(questions.length, "question")}`, (display) =>
    withApp(async (app) => {
      const hooks = progressHooks(display, questions.length);
      for await (const result of researchBatch(app, loadSettings(), questions, { options, resume, signal, ...hooks })) {
        display.stop();
        endings.push(endingOf(result));
        await present(result);
      }
    }),
  ).finally(() => json && printed > 0 && printResult("]"));
  if (json && printed === 0) printResult("[]");
  conclude(endings, signal.aborted);
}

async function makeFolder(path: string): Promise<void> {
  try {
    if (/\.(?:md|html|docx)$/i.test(path)) throw new Error("that is the name of a file");
    await mkdir(path, { recursive: true });
    await access(path, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write the reports into "${path}" (${messageOf(error)}). Give --out a folder.`);
  }
}

function progressHooks(display: ProgressDisplay, total: number) {
  let ended = 0;
  let isAwayTold = false;
  return {
    onEvent(index: number, { type, message }: { type: string; message: string }): void {
      // Off a terminal each message is a line, and several runs' steps would bury the results.
      if (type === "started" || process.stderr.isTTY) display.working(`Question ${index + 1}: ${message}`);
    },
    onResult({ index, question, run, error, isEarlier }: BatchResult): void {
      isAwayTold = false;
      const outcome = run ? `${describe(run, isEarlier)} (run ${run.id})` : `failed. ${error}`;
      display.done(`[${++ended}/${total}] Question ${index + 1}, "${question}": ${outcome}`);
    },
    onDatabaseAway(): void {
      if (!isAwayTold) display.working("PostgreSQL cannot be reached. The batch goes on when it is back.");
      isAwayTold = true;
    },
  };
}

function describe(run: Run, isEarlier?: boolean): string {
  if (isEarlier) return `complete since ${run.createdAt.slice(0, 10)}`;
  return isUnfinished(run) ? "left to the workers" : run.status;
}

function endingOf({ run, error }: BatchResult): Ending {
  if (run?.status === "complete") return "complete";
  if (run?.stopReason === "sources-unavailable") return "no-source";
  return error || run?.status === "failed" ? "failed" : "unfinished";
}

function conclude(endings: readonly Ending[], isInterrupted: boolean): void {
  const complete = endings.filter((ending) => ending === "complete").length;
  printNote(`Answered ${complete} of ${countOf(endings.length, "question")}. The runs are in: deepcritical runs list`);
  if (complete === endings.length) return;
  if (isInterrupted) failWith(EXIT.interrupted);
  else if (endings.every((ending) => ending === "no-source")) failForLackOfSources();
  else failWith(EXIT.failure);
  printNote("To go on with the rest, and repeat nothing that is done, give the same command with --resume.");
}
