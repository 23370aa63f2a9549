import type { MetaResult } from "../domain/analysis.js";
import { forestText } from "../plots/forest-text.js";
import { terminalCells, wrap } from "../plots/labels.js";
import { describeResult } from "../stats/describe.js";
import { EGGER_FROM_STUDIES } from "../stats/diagnostics.js";
import { eggerLine, formatInterval, type Interval, modelName, noEffect, studyCount } from "../stats/wording.js";
import { oneLine } from "./output.js";

const NAMED = 3;

export function presentMeta(result: MetaResult, width: number): string {
  const paragraph = (text: string): string => wrap(oneLine(text), width, terminalCells).join("\n");
  const item = (text: string): string => `- ${wrap(oneLine(text), width - 2, terminalCells).join("\n  ")}`;
  const section = (heading: string, items: string[]) =>
    items.length > 0 ? [heading, ...items.map(item)].join("\n") : [];
  return [
    forestText(result, width).join("\n"),
    paragraph(describeResult(result)),
    section("Checks", result.studies.length > 1 ? checks(result) : []),
    section("Notes", [...leftOut(result), ...result.notes]),
  ]
    .flat()
    .join("\n\n");
}

function checks(result: MetaResult): string[] {
  const effect = (interval: Interval): string => `${result.measure} ${formatInterval(interval, result)}`;
  const side = ({ ciLow, ciHigh }: Interval): number =>
    Number(ciLow > noEffect(result.measure)) - Number(ciHigh < noEffect(result.measure));
  const ranked = result.leaveOneOut.toSorted((a, b) => a.estimate - b.estimate);
  const [lowest, highest] = [ranked[0], ranked.at(-1)];
  const decisive = ranked.filter((refit) => side(refit) !== side(result)).map(({ omitted }) => omitted);
  const others = decisive.length > NAMED ? ` and ${decisive.length - NAMED} more` : "";
  return [
    ...result.otherModels.map((other) => `${modelName({ ...other, knappHartung: false })}: ${effect(other)}`),
    lowest &&
      highest &&
      `Leaving out one study gives from ${effect(lowest)} (without ${lowest.omitted}) to ${effect(highest)} (without ${highest.omitted}).`,
    decisive.length > 0 &&
      `Whether the interval holds no effect changes without any one of: ${decisive.slice(0, NAMED).join("; ")}${others}.`,
    result.egger && eggerLine(result.egger),
    result.studies.length < EGGER_FROM_STUDIES &&
      `Egger's test needs ${EGGER_FROM_STUDIES} studies, so it was not run.`,
  ].filter((line) => typeof line === "string");
}

function leftOut({ excluded }: MetaResult): string[] {
  return [...new Set(excluded.map(({ reason }) => reason))].map(
    (why) =>
      `Not estimable, and given no weight: ${studyCount(excluded.filter(({ reason }) => reason === why).length)} (${why}).`,
  );
}
