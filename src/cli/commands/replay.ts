import type { Command } from "commander";
import { RUN_FORMATS, type RunFormat } from "../../app/export-run.js";
import type { Replay } from "../../app/replay.js";
import { countOf } from "../../text/phrases.js";
import { EXIT, failWith } from "../exit-status.js";
import { oneLine, printJson, printNote } from "../output.js";
import { withProgress } from "../progress.js";
import { withApp } from "../with-app.js";
import { type ExportPlan, formatOption, planExport, writeExport } from "../write-export.js";

type Flags = Partial<ExportPlan<RunFormat>> & { json?: boolean };

export function addReplayCommand(runs: Command): void {
  runs
    .command("replay")
    .description("rebuild a report from its recorded responses, with no network or model, and check it")
    .argument("<id or file>", "a bundle, a run's id, or the start of an id")
    .option("--json", "print the whole run as JSON")
    .addOption(formatOption("as for `runs export`", RUN_FORMATS))
    .option("--out <file>", "write to a file")
    .action(replayRun);
}

async function replayRun(idOrFile: string, { json, ...flags }: Flags): Promise<void> {
  const plan = await planExport(flags, RUN_FORMATS, { input: idOrFile });
  const replay = await withProgress("Replaying", () => withApp((app) => app.runs.replay(idOrFile)));
  if (json) printJson(replay.run);
  if (!json || plan.out !== undefined) await writeExport(replay.run, plan, { isSaved: false });
  printNote(describeReplay(replay).join("\n"));
  if (replay.verdict !== "confirmed") failWith(EXIT.failure);
}

function describeReplay({ verdict, quotes, unanswered, difference, bundle }: Replay): string[] {
  const source = bundle ? [`Bundle ${bundle.digest}, written by DeepCritical ${oneLine(bundle.release)}`] : [];
  const found = quotes.checked - quotes.notFound.length;
  const checked = `Checked ${countOf(quotes.checked, "quote")}: ${found} found in the recorded responses.`;
  if (verdict === "confirmed")
    return [...source, checked, "Confirmed: the rebuilt report is the same as the recorded one."];

  const conclusion =
    verdict === "different"
      ? "Not confirmed: this release reaches a different result from the recorded responses. The rebuilt report was written."
      : `Not confirmed: this release asks for responses that were not recorded (${unanswered.join(", ")}). ` +
        "The recorded report was written. What was rebuilt without them is no result, and is shown only as a difference.";
  const cause = `Either another release made the run, or the ${bundle ? "bundle" : "stored run"} was altered.`;
  return [...source, checked, `${conclusion} ${cause}`, ...(difference ? describeDifference(difference) : [])];
}

function describeDifference({ headlines, fields, lines }: NonNullable<Replay["difference"]>): string[] {
  return [
    "",
    ...headlines.map(({ what, recorded, rebuilt }) =>
      recorded === rebuilt ? `${what}: ${recorded}, unchanged` : `${what}: recorded ${recorded}, rebuilt ${rebuilt}`,
    ),
    "",
    lines ? lines.trimEnd() : `The reports read the same. Their data differs at ${oneLine(fields.join(", "))}.`,
  ];
}
