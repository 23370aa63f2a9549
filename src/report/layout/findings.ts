import { appraiseRecord } from "../../appraisal/appraise.js";
import type { DeepReport } from "../../domain/deep.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Finding, Report, Stance } from "../../domain/report.js";
import { DESIGN_NAMES } from "../../judges/builtin/describe.js";
import { countOf } from "../../text/phrases.js";
import { type Block, type Line, paragraph, section } from "../document.js";
import { THEMES } from "../themes.js";
import type { References } from "./references.js";
import { shortName } from "./short-name.js";

export const STANCE_NAMES: Record<Stance, string> = {
  yes: "For",
  no: "Against",
  higher: "Higher",
  lower: "Lower",
  "no-difference": "No difference",
  uncertain: "Inconclusive",
};

// A bare "For" would read as praise where the question asks about harm.
const HEADINGS = { ...STANCE_NAMES, yes: "For (points to yes)", no: "Against (points to no)" };
const MOST_INCONCLUSIVE = 3;

/** "Smith 2020, randomised trial, 400 participants", with anything that a reader must know before trusting it. */
function describeStudy(record: Evidence): string {
  const { design, participants, preprint } = appraiseRecord(record);
  return [
    (record.registration && record.citation.nctId) || shortName(record),
    design !== "other" && DESIGN_NAMES[design][0],
    participants && countOf(participants, "participant"),
    record.registration && "results posted in the registry, not peer reviewed",
    preprint && "preprint, not peer reviewed",
    record.notices?.some(({ kind }) => kind === "expression-of-concern") && "under an expression of concern",
  ]
    .filter(Boolean)
    .join(", ");
}

export function toItem({ text, support }: Finding, references: References): { line: Line; quotes?: Line[] } {
  const quotes = support.map(
    ({ evidenceId, quote, location }): Line => [
      `“${quote}” — ${describeStudy(references.find(evidenceId))} `,
      references.citeQuote({ evidenceId, quote, location }),
      ...(location ? [` (${location})`] : []),
    ],
  );
  const [only] = quotes;
  return only && support.length === 1 && support[0]?.quote === text ? { line: only } : { line: [text], quotes };
}

/** Findings under their stance, the answer's own side first, and then under their theme. */
export function layOutFindings(report: Report & DeepReport, references: References): Block[] {
  const { rejectedClaims, answer, sections = [] } = report;
  const claims = report.claims.filter((_, at) => !sections.some((own) => own.claims.includes(at)));
  const titleOf = ({ stance, theme }: Finding): string => (stance ? HEADINGS[stance] : (theme ?? "Other findings"));
  const leading = claims.filter(({ stance }) => stance === answer && stance !== "uncertain");
  const titles = new Set([...leading.map(titleOf), ...Object.values(HEADINGS), ...THEMES, ...claims.map(titleOf)]);
  const groups = [...titles].flatMap((title) => {
    const findings = claims.filter((claim) => titleOf(claim) === title);
    // An answer can rest on several small studies together, and then none of them is left out.
    const shown = title === HEADINGS.uncertain && leading.length > 0 ? findings.slice(0, MOST_INCONCLUSIVE) : findings;
    if (shown.length === 0) return [];
    const list: Block = { type: "list", items: shown.map((claim) => toItem(claim, references)) };
    const more = shown.length < findings.length ? [paragraph("More are in the table of studies.")] : [];
    return section(title, [list, ...more], 3);
  });
  const rejected = `${countOf(rejectedClaims.length, "drafted claim")} failed the checks and ${rejectedClaims.length === 1 ? "is" : "are"} not shown.`;
  return section("Findings", [...groups, ...(rejectedClaims.length > 0 ? [paragraph(rejected)] : [])]);
}
