import type { Rating } from "../../domain/certainty.js";
import type { HarmRow, OutcomeReport, OutcomeRow, Risk } from "../../domain/outcomes.js";
import { capitalise, countOf, formatCount } from "../../text/phrases.js";
import { type Block, bullets, type Line, paragraph, section, table } from "../document.js";
import { AUTOMATIC_ESTIMATE, certaintyName, describeConcern } from "./certainty.js";
import type { References } from "./references.js";

const MOST_HARMS = 20;
const NOT_ABSENT =
  "Not reported is not absent: abstracts name few harms, and trials miss rare and late ones. A harm seen during treatment need not be caused by it.";
const DIRECTIONS = { more: "more than", fewer: "less than", "no-clear-difference": "no clear difference from" };
const FOUND: Record<OutcomeRow["found"], string> = {
  higher: "Higher",
  lower: "Lower",
  "no-difference": "No difference",
  uncertain: "Uncertain",
  insufficient: "No result could be read",
};

function describeRisk({ treated, control, estimate, comparator, direction }: Risk): string {
  const figures = [treated && control ? `${treated} against ${control}` : treated, estimate].filter(Boolean).join("; ");
  if (direction && !comparator) return `Said to be raised${figures ? `: ${figures}` : "; see the quote"}`;
  if (direction) return capitalise(`${DIRECTIONS[direction]} ${comparator}${figures ? `: ${figures}` : ""}`);
  if (control || estimate) return `${figures}, compared with ${comparator}`;
  return treated ? `${treated}; no figure for a control` : "Reported; see the quote";
}

/** Each reason is given once, under the table, and the rows point to it by letter. */
function footnotes(ratings: readonly (Rating | undefined)[]): { cell(rating?: Rating): Line; notes: Block } {
  const reasonsOf = (rating?: Rating): string[] => [
    ...(rating && rating.start !== "high"
      ? [`Evidence from ${rating.design} starts at ${certaintyName(rating.start)}.`]
      : []),
    ...(rating?.concerns.map(describeConcern) ?? []),
  ];
  const all = [...new Set(ratings.flatMap(reasonsOf))];
  const letter = (reason: string): string => {
    const at = all.indexOf(reason);
    return String.fromCharCode(97 + (at % 26)).repeat(1 + Math.floor(at / 26));
  };
  return {
    cell(rating) {
      const letters = reasonsOf(rating).map(letter).sort().join(", ");
      return [rating ? `${capitalise(certaintyName(rating.certainty))}${letters && ` (${letters})`}` : "Not rated"];
    },
    notes: {
      ...paragraph([...all.map((reason) => `(${letter(reason)}) ${reason}`), AUTOMATIC_ESTIMATE].join(" ")),
      role: "aside",
    },
  };
}

/** One sentence often stands behind several rows, and is printed once. */
function quotes(rows: readonly { name: string; source?: HarmRow["source"] }[], references: References): Block[] {
  const keyOf = ({ source }: (typeof rows)[number]): string => `${source?.evidenceId} ${source?.quote}`;
  return bullets(
    [...new Set(rows.map(keyOf))].flatMap((key): Line[] => {
      const sharing = rows.filter((row) => keyOf(row) === key);
      const source = sharing[0]?.source;
      if (!source) return [];
      const names = capitalise([...new Set(sharing.map(({ name }) => name))].join(", "));
      const place = source.location ? [` (${source.location})`] : [];
      return [[{ strong: `${names}:` }, ` “${source.quote}” `, references.citeQuote(source), ...place]];
    }),
  );
}

function layOutHarms(harms: readonly HarmRow[], references: References): Block[] {
  if (harms.length === 0) return [];
  const shown = harms.slice(0, MOST_HARMS);
  const { cell, notes } = footnotes(shown.map(({ rating }) => rating));
  const rows = shown.map(({ harm, drug, risk, design, participants, source, alsoIn, rating }): Line[] => [
    [capitalise(harm)],
    [drug],
    [describeRisk(risk)],
    [
      `${capitalise(design)}${participants ? `, ${countOf(participants, "participant")}` : ""} `,
      references.citeQuote(source),
      ...(alsoIn.length > 0 ? [`; reported in ${alsoIn.length} more`] : []),
    ],
    cell(rating),
  ]);
  const rest = harms.slice(MOST_HARMS).map(({ harm, drug }) => `${harm} (${drug})`);
  return section("Harms reported", [
    paragraph(NOT_ABSENT),
    ...table(["Harm", "Drug", "Risk", "Study shown", "Certainty"], rows),
    ...(rest.length > 0 ? [paragraph(`Also reported, with quotes in the JSON report: ${rest.join("; ")}.`)] : []),
    notes,
    ...quotes(
      shown.map(({ harm, source }) => ({ name: harm, source })),
      references,
    ),
  ]);
}

function layOutSummary(outcomes: readonly OutcomeRow[], references: References): Block[] {
  if (outcomes.length === 0) return [];
  const { cell, notes } = footnotes(outcomes.map(({ rating }) => rating));
  const rows = outcomes.map(({ outcome, found, studies, participants, evidenceIds, source, rating }): Line[] => [
    [capitalise(outcome)],
    [FOUND[found]],
    [
      studies,
      ...evidenceIds.flatMap((id) => [
        " ",
        references.citeQuote(id === source?.evidenceId ? source : { evidenceId: id }),
      ]),
    ],
    [participants === null ? studies && "not found" : formatCount(participants)],
    cell(rating),
  ]);
  return section("Summary of findings", [
    ...table(["Outcome", "With the treatment", "Studies", "Participants", "Certainty"], rows),
    notes,
    ...quotes(
      outcomes.map(({ outcome, source }) => ({ name: outcome, source })),
      references,
    ),
  ]);
}

export function layOutOutcomes({ harms, outcomes }: OutcomeReport, references: References): Block[] {
  return [...layOutSummary(outcomes, references), ...layOutHarms(harms, references)];
}
