import type { Report, StudyRow, TrialRow } from "../../domain/report.js";
import { STOPPED_STATUSES } from "../../domain/trial.js";
import { DESIGN_NAMES } from "../../judges/builtin/describe.js";
import { capitalise, countOf, formatCount } from "../../text/phrases.js";
import { type Block, bullets, type Line, paragraph, section, table } from "../document.js";
import { STANCE_NAMES } from "./findings.js";
import { describe, type References, shortName } from "./references.js";

const MOST_ROWS = 20;

export function layOutStudies({ studies, claims, answer }: Report, references: References): Block[] {
  const quoted = new Set(claims.flatMap(({ support }) => support.map(({ evidenceId }) => evidenceId)));
  const isQuoted = ({ evidenceIds }: StudyRow): boolean => evidenceIds.some((id) => quoted.has(id));
  const room = answer === null ? 0 : MOST_ROWS;
  const shown = studies.filter((study, rank) => isQuoted(study) || (study.counted && rank < room));
  const rows = shown.map(({ evidenceIds, design, participants, stance, note }): Line[] => [
    [
      `${shortName(references.find(evidenceIds[0] ?? ""))} `,
      ...evidenceIds.flatMap((id) => [references.cite(id), " "]),
    ],
    [capitalise(DESIGN_NAMES[design][0])],
    [participants === null ? "not found" : formatCount(participants)],
    ...(answer === null ? [] : [[note ? `Not counted: ${note}` : stance ? STANCE_NAMES[stance] : ""]]),
  ]);

  const rest = new Map<string, number>();
  for (const { note = "counted, with less weight" } of studies.filter((study) => !shown.includes(study))) {
    rest.set(note, (rest.get(note) ?? 0) + 1);
  }
  const reasons = [...rest].map(([note, count]) => `${note} (${count})`).join("; ");
  const others = countOf(
    studies.length - shown.length,
    shown.length > 0 ? "other study" : "study",
    shown.length > 0 ? "other studies" : "studies",
  );
  return section("Studies", [
    ...table(["Study", "Design", "Participants", ...(answer === null ? [] : ["Reading"])], rows),
    ...(reasons ? [paragraph(`Not listed, ${others}: ${reasons}.`)] : []),
  ]);
}

const RESULTS: Record<TrialRow["results"], string> = {
  published: "Paper found",
  posted: "Posted in the registry",
  "none-found": "No results found",
  "not-due": "Not yet due",
  "not-checked": "Not checked",
};

export function layOutTrials({ trials }: Report): Block[] {
  const isStopped = ({ status }: TrialRow): number => Number(STOPPED_STATUSES.includes(status));
  const rows = trials
    .toSorted((a, b) => isStopped(b) - isStopped(a))
    .map(({ nctId, title, status, whyStopped, enrollment, results }): Line[] => [
      [{ link: `https://clinicaltrials.gov/study/${encodeURIComponent(nctId)}`, text: nctId }, ` ${title}`],
      [capitalise(status.toLowerCase().replaceAll("_", " ")), whyStopped ? `: “${whyStopped}”` : ""],
      [enrollment === undefined ? "" : formatCount(enrollment)],
      [RESULTS[results]],
    ]);
  return section("Registered trials", table(["Trial", "Status", "Enrolment", "Results"], rows));
}

export function layOutRetracted({ retracted }: Report, references: References): Block[] {
  const papers = bullets(retracted.map((id) => describe(references.find(id))));
  return section(
    "Retracted papers",
    papers.length > 0 ? [paragraph("The searches found these. They were not used."), ...papers] : [],
  );
}
