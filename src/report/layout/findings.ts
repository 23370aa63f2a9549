import { appraiseRecord } from "../../appraisal/appraise.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Finding, Report, Stance } from "../../domain/report.js";
import { DESIGN_NAMES } from "../../judges/builtin/describe.js";
import { countOf } from "../../text/phrases.js";
import { type Block, type Line, paragraph, section } from "../document.js";
import { THEMES } from "../themes.js";
import { type References, shortName } from "./references.js";

export const STANCE_NAMES: Record<Stance, string> = {
  yes: "For",
  no: "Against",
  higher: "Higher",
  lower: "Lower",
  "no-difference": "No difference",
  uncertain: "Inconclusive",
};

/** "Smith 2020, randomised trial, 400 participants", with anything that a reader must know before trusting it. */
function describeStudy(record: Evidence): string {
  const { design, participants, preprint } = appraiseRecord(record);
  return [
    shortName(record),
    design !== "other" && DESIGN_NAMES[design][0],
    participants && countOf(participants, "participant"),
    preprint && "preprint, not peer reviewed",
    record.notices?.some(({ kind }) => kind === "expression-of-concern") && "under an expression of concern",
  ]
    .filter(Boolean)
    .join(", ");
}

function toItem({ text, support }: Finding, references: References): { line: Line; quotes?: Line[] } {
  const quotes = support.map(
    ({ evidenceId, quote }): Line => [
      `“${quote}” — ${describeStudy(references.find(evidenceId))} `,
      references.cite(evidenceId),
    ],
  );
  const [only] = quotes;
  return only && support.length === 1 && support[0]?.quote === text ? { line: only } : { line: [text], quotes };
}

/** Findings under their stance, the answer's own side first, and then under their theme. */
export function layOutFindings({ claims, rejectedClaims, answer }: Report, references: References): Block[] {
  const titleOf = ({ stance, theme }: Finding): string => (stance ? STANCE_NAMES[stance] : (theme ?? "Other findings"));
  const own = Object.entries(STANCE_NAMES).find(([stance]) => stance === answer && stance !== "uncertain")?.[1];
  const titles = new Set([own, ...Object.values(STANCE_NAMES), ...THEMES].filter((title) => title !== undefined));
  const groups = [...titles].flatMap((title) => {
    const items = claims.filter((claim) => titleOf(claim) === title).map((claim) => toItem(claim, references));
    return section(title, items.length > 0 ? [{ type: "list", items }] : [], 3);
  });
  const rejected = `${countOf(rejectedClaims.length, "drafted claim")} failed the checks and ${rejectedClaims.length === 1 ? "is" : "are"} not shown.`;
  return section("Findings", [...groups, ...(rejectedClaims.length > 0 ? [paragraph(rejected)] : [])]);
}
