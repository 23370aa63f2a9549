import type { Command } from "commander";
import { countOf } from "../../text/phrases.js";
import { wholeNumber } from "../arguments.js";
import { interruptSignal } from "../interrupt.js";
import { oneLine, printNote, printResult, printWarnings } from "../output.js";

export function defineWorker(command: Command): void {
  command.option("--concurrency <n>", "runs at one time (default: 4)", wholeNumber).action(work);
}

async function work({ concurrency }: { concurrency?: number }): Promise<void> {
  const signal = interruptSignal();
  const [{ loadSettings }, { runWorker }] = await Promise.all([
    import("../../app/settings.js"),
    import("../../app/worker.js"),
  ]);
  await runWorker(loadSettings(), {
    concurrency,
    signal,
    onReady: (atOnce) => printResult(`The worker is ready, for ${countOf(atOnce, "run")} at a time.`),
    onStart: ({ id, status, question }) =>
      printNote(`${id} ${status === "running" ? "resumed" : "started"}: ${oneLine(question)}`),
    onEnd: ({ id, status, warnings }) =>
      printNote(oneLine(`${id} ${status}${status === "failed" ? `. ${warnings.at(-1) ?? ""}` : ""}`)),
    onFault: (message) => printWarnings([message]),
  });
  printNote("Stopped. Unfinished runs are back in the queue.");
}
