import type { RegisteredOutcome } from "../../domain/registered-outcomes.js";
import { countOf } from "../../text/phrases.js";
import { type Block, type Line, paragraph, section, table } from "../document.js";
import { linkToTrial, type References } from "./references.js";

const MOST_PER_TRIAL = 3;
const STATES: Record<RegisteredOutcome["state"], Line> = {
  reported: [],
  mentioned: ["Named, but no sentence with its result was found"],
  "not-in-abstract": ["Not found in the abstract; the full text was not read"],
  "not-in-passages": ["Not found in the abstract or the passages read"],
  absent: [{ strong: "Absent from the full text" }, " (searched by its registered name; supplements not read)"],
};

export function layOutRegisteredOutcomes(
  { registeredOutcomes: all = [] }: { registeredOutcomes?: readonly RegisteredOutcome[] },
  references: References,
): Block[] {
  const placeInTrial = (outcome: RegisteredOutcome): number =>
    all.filter(({ nctId }) => nctId === outcome.nctId).indexOf(outcome);
  const shown = all.filter((outcome) => outcome.state === "absent" || placeInTrial(outcome) < MOST_PER_TRIAL);
  const rows = shown.map(({ nctId, measure, timeFrame, paperId, state, quote, location }): Line[] => [
    [linkToTrial(nctId)],
    [timeFrame ? `${measure} (${timeFrame})` : measure],
    [
      ...(quote ? [`“${quote}”`] : STATES[state]),
      " ",
      references.citeQuote({ evidenceId: paperId, quote, location }),
      location ? ` (${location})` : "",
    ],
  ]);
  const left = all.length - shown.length;
  return section("Registered outcomes and what was reported", [
    ...table(["Trial", "Registered primary outcome", "The paper"], rows),
    ...(left > 0 ? [paragraph(`Not shown: ${countOf(left, "further primary outcome")} of these trials.`)] : []),
  ]);
}
