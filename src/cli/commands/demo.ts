import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { ownCommand } from "../../app/own-command.js";
import { EXIT, failWith } from "../exit-status.js";
import { interruptSignal } from "../interrupt.js";
import { printResult, printWarnings } from "../output.js";
import { markdownOf } from "../present-run.js";
import { showEvent, withProgress } from "../progress.js";

export function defineDemo(command: Command): void {
  command.action(demo);
}

async function demo(): Promise<void> {
  const signal = interruptSignal();
  const run = await withProgress("Loading the sample library", async (display) => {
    const { runDemo } = await import("../../app/demo.js");
    return runDemo({ signal, onEvent: (event) => showEvent(display, event) });
  });
  printWarnings(run.warnings);
  if (run.status !== "complete") return failWith(run.status === "interrupted" ? EXIT.interrupted : EXIT.failure);
  const command = ownCommand(fileURLToPath(new URL("../main.js", import.meta.url)));
  const [{ DEMO_NOTICE }, { layOutEffect }, { renderBlocks }] = await Promise.all([
    import("../../app/demo.js"),
    import("../../report/layout/pools.js"),
    import("../../report/markdown.js"),
  ]);
  printResult(await markdownOf(run));
  // The report is longer than a screen, so its plot is drawn again where the eye lands.
  printResult(`\n---\n\n${renderBlocks(run.report?.analyses.flatMap(layOutEffect) ?? [])}`);
  printResult(`
${DEMO_NOTICE} Nothing was saved.

Ask your own question, of PubMed, Europe PMC and ClinicalTrials.gov (no key needed):

    ${command} research "Is sumatriptan effective for acute migraine?"`);
}
