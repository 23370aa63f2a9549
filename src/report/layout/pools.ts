import type { LeftOut, Pool, PoolInput, Unpooled } from "../../domain/pool.js";
import type { Report } from "../../domain/report.js";
import { describeEstimate } from "../../judges/builtin/describe.js";
import { describeAbsolute } from "../../stats/describe.js";
import { capitalise, countOf, formatCount, listOf } from "../../text/phrases.js";
import { type Block, bullets, type Line, paragraph, section, table, withRole } from "../document.js";
import type { References } from "./references.js";

const HOW_TO_CORRECT: Line = [
  "To correct them, use ",
  { code: "runs export <id> --format inputs" },
  " and then ",
  { code: "meta" },
  ".",
];

const MOST_NAMED = 5;
const sentence = (text: string | false | undefined): string[] => (text ? [` ${text}`] : []);

function describeHolding({ held, eligible, inputs, leftOut }: Pool): string {
  const unsized = [...inputs, ...leftOut.filter((trial) => trial.eligible)].filter(({ participants }) => !participants);
  if (held.trials === eligible.trials && unsized.length === 0)
    return `The pool holds all ${held.trials} eligible trials found, with ${countOf(held.participants, "participant")}.`;
  const people = `${formatCount(held.participants)} of their ${countOf(eligible.participants, "participant")}`;
  const unknown = unsized.length > 0 ? ` (no size was found for ${countOf(unsized.length, "trial")})` : "";
  return `The pool holds ${held.trials} of the ${eligible.trials} eligible trials found${eligible.participants > 0 ? `, and ${people}${unknown}` : ""}.`;
}

/** The estimate, what it means for patients, and its plot. */
export function layOutEffect(pool: Pool): Block[] {
  const title = capitalise(pool.outcome);
  return [
    paragraph(
      { strong: `${title}: ${describeEstimate(pool)}.` },
      ...sentence(
        pool.absolute
          ? `${describeAbsolute(pool.absolute)} That baseline risk is the control groups' own.`
          : "The trials' ratios give no baseline risk, so no absolute effect is shown.",
      ),
      ...sentence(describeHolding(pool)),
    ),
    { type: "plot", title, result: pool },
  ];
}

function layOutCaveats({ exploratory, review, outcomeAsked }: Pool, references: References): Block[] {
  const leads: Line = review ? [" The review's estimate above leads ", references.citeQuote(review), "."] : [];
  const why = `${listOf(exploratory)}. It may mislead, and does not decide the answer.`;
  const chosen =
    "The question names no outcome. This is the one that most trials give counts for, and it does not decide the answer.";
  return [
    ...(exploratory.length > 0 ? [paragraph({ strong: "Exploratory:" }, ` ${why}`, ...leads)] : []),
    ...(outcomeAsked ? [] : [paragraph(chosen)]),
  ];
}

function describeUnpooled({ usable, leftOut }: Unpooled): Block[] {
  const eligible = usable + leftOut.filter((trial) => trial.eligible).length;
  if (eligible === 0) return [];
  const found = `${usable} of ${countOf(eligible, "eligible trial")}`;
  return [
    paragraph(`No meta-analysis: fewer than two randomised trials gave figures that could be pooled (${found}).`),
  ];
}

export function layOutPools({ analyses, unpooled }: Report, references: References): Block[] {
  if (unpooled) return describeUnpooled(unpooled);
  return analyses.flatMap((pool) =>
    section(pool.role === "exploratory" ? "Pooled result (exploratory)" : "Pooled result", [
      ...layOutCaveats(pool, references),
      ...layOutEffect(pool),
    ]),
  );
}

function toCells({ row, evidenceId, timePoint, quotes, derived, origin }: PoolInput, references: References): Line[] {
  const figures =
    "eventsT" in row
      ? `${row.eventsT}/${row.nT} against ${row.eventsC}/${row.nC}`
      : "estimate" in row && `${row.estimate} (${row.ciLow} to ${row.ciHigh})`;
  const marks = [derived && "derived from the quote", origin === "model" && "proposed by a model, checked by code"];
  return [
    [`${row.label} `, references.cite(evidenceId, quotes)],
    [[figures, ...marks].filter(Boolean).join("; ")],
    [timePoint?.text ?? "not stated"],
    [quotes.map(({ text, location }) => `“${text}”${location === "Abstract" ? "" : ` (${location})`}`).join(" ")],
  ];
}

function listLeftOut(leftOut: readonly LeftOut[], references: References): Block[] {
  const lines = [...new Set(leftOut.map(({ reason }) => reason))].map((reason): Line => {
    const trials = leftOut.filter((trial) => trial.reason === reason);
    const named = trials.slice(0, MOST_NAMED).flatMap(({ label, participants, evidenceId }, at): Line => {
      const size = participants ? ` (${countOf(participants, "participant")})` : "";
      // A retracted paper is listed apart, and is never a reference.
      const cite = references.find(evidenceId).retracted ? [] : [" ", references.cite(evidenceId)];
      return [`${at > 0 ? "; " : ""}${label}${size}`, ...cite];
    });
    const more = trials.length > MOST_NAMED ? `; and ${trials.length - MOST_NAMED} more, named in the JSON report` : "";
    return [`${capitalise(reason)}: `, ...named, `${more}.`];
  });
  return lines.length > 0 ? [paragraph("Left out:"), ...bullets(lines)] : [];
}

export function layOutPoolInputs({ analyses }: Report, references: References): Block[] {
  return analyses.flatMap((pool) =>
    section(`Figures pooled${analyses.length > 1 ? `: ${pool.outcome}, ${pool.measure}` : ""}`, [
      ...table(
        [
          "Trial",
          pool.controlRisk === undefined ? `${pool.measure} (95% CI)` : "Events, treated against control",
          "Time",
          "Quote",
        ],
        pool.inputs.map((input) => toCells(input, references)),
      ),
      ...listLeftOut(pool.leftOut, references),
      paragraph(["Code pooled these with random effects (REML).", ...pool.notes].join(" ")),
      ...withRole("terminal", pool === analyses[0] ? [paragraph(...HOW_TO_CORRECT)] : []),
    ]),
  );
}
