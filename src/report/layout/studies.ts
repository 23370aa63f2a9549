import type { Report, StudyRow } from "../../domain/report.js";
import { DESIGN_NAMES } from "../../judges/builtin/describe.js";
import { capitalise, countOf, formatCount } from "../../text/phrases.js";
import { type Block, bullets, type Line, paragraph, section, table } from "../document.js";
import { STANCE_NAMES } from "./findings.js";
import { describe, type References } from "./references.js";
import { shortName } from "./short-name.js";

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

  const unlisted = studies.filter((study) => !shown.includes(study));
  return section("Studies", [
    ...table(["Study", "Design", "Participants", ...(answer === null ? [] : ["Reading"])], rows),
    ...describeUnlisted(unlisted, answer === null ? "On the topic but not quoted" : "Counted but not listed"),
  ]);
}

function describeUnlisted(studies: readonly StudyRow[], countedLabel: string): Block[] {
  const setAside = studies.filter(({ counted }) => !counted);
  const reasons = [...new Set(setAside.map(({ note }) => note))]
    .map((reason) => ({ reason, count: setAside.filter(({ note }) => note === reason).length }))
    .sort((a, b) => b.count - a.count)
    .map(({ reason, count }) => `${reason} (${count})`);
  const counted = studies.length - setAside.length;
  const sentences = [
    counted > 0 && `${countedLabel}: ${countOf(counted, "study", "studies")}.`,
    setAside.length > 0 && `Read and set aside: ${reasons.join("; ")}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? [paragraph(sentences.join(" "))] : [];
}

export function layOutRetracted({ retracted }: Report, references: References): Block[] {
  const papers = bullets(retracted.map((id) => describe(references.find(id))));
  return section(
    "Retracted papers",
    papers.length > 0 ? [paragraph("The searches found these. They were not used."), ...papers] : [],
  );
}
