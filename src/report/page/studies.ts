import { yearOf } from "../../domain/evidence.js";
import type { Report } from "../../domain/report.js";
import { DESIGN_NAMES } from "../../judges/builtin/describe.js";
import { capitalise } from "../../text/phrases.js";
import { STANCE_NAMES } from "../layout/findings.js";
import type { References } from "../layout/references.js";

export type PageStudy = {
  /** Its records, the main report first. */
  evidenceIds: string[];
  year: number | null;
  design: string;
  participants: number | null;
  reading: string;
  counted: boolean;
  /** Why it was not counted, or a caution. */
  note: string;
};

/** Every study that was read, in the judge's order. */
export function listStudies({ studies }: Report, references: References): PageStudy[] {
  return studies.map(({ evidenceIds, design, participants, stance, counted, note }) => ({
    evidenceIds,
    year: yearOf(references.find(evidenceIds[0] ?? "")) ?? null,
    design: capitalise(DESIGN_NAMES[design][0]),
    participants,
    reading: stance ? STANCE_NAMES[stance] : "",
    counted,
    note: note ?? "",
  }));
}
