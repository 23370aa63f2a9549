import type { Finding } from "../../domain/finding.js";
import type { Candidate, StopCause } from "../../domain/repurposing.js";
import type { Run } from "../../domain/run.js";
import { RUNNING_STATUSES } from "../../domain/trial.js";
import { describeSupport } from "../../repurposing/target-score.js";
import { capitalise, countOf } from "../../text/phrases.js";
import { type Block, bullets, type Line, paragraph, section, table } from "../document.js";
import { linkToTrial, type References } from "./references.js";

const DOSSIERS = 10;
const TARGETS_SHOWN = 10;
const TRIALS_SHOWN = 5;
const GROUPS = {
  untried: "Untried in this disease",
  tried: "Tried in this disease",
  approved: "Already approved for this disease",
};
const DIRECTIONS = { right: "Right way", wrong: "Wrong way", unknown: "Unknown" };
const OUTCOMES: Record<Candidate["outcome"], string> = {
  benefit: "Benefit reported",
  conflicting: "Conflicting",
  inconclusive: "Inconclusive",
  "no-results": "No usable result found",
  failed: "Failed",
  "safety-stop": "Stopped for safety",
};
const CAUSES: Record<StopCause, string> = {
  futility: "lack of efficacy",
  safety: "safety",
  benefit: "early benefit",
  unrelated: "says nothing about the drug",
  unknown: "cause unclear, not counted as failure",
};

/** The ranked tables, the dossiers and the targets. */
export function layOutRepurposing(run: Run, references: References): Block[] {
  const { report, repurposing } = run;
  const candidates = report?.candidates ?? [];
  const tables = Object.entries(GROUPS).flatMap(([group, title]) => {
    const rows = candidates.flatMap((candidate, at) => (candidate.group === group ? [toCells(candidate, at + 1)] : []));
    const header = [
      "Rank",
      "Drug",
      "Targets",
      "Direction",
      "Mechanism",
      "Clinical",
      "Stage here",
      "In people",
      "Approved for",
    ];
    return section(title, table(header, rows));
  });
  const dossiers = candidates
    .slice(0, DOSSIERS)
    .flatMap((candidate, at) =>
      section(`${at + 1}. ${capitalise(candidate.drug)}`, layOutDossier(candidate, references), 3),
    );
  const setbacks = candidates
    .slice(DOSSIERS)
    .filter(({ group, outcome }) => group === "tried" && (outcome === "failed" || outcome === "safety-stop"))
    .map(
      ({ drug, clinicalReasoning, evidenceAgainst, stoppedTrials }): Line => [
        { strong: `${capitalise(drug)}:` },
        ` ${clinicalReasoning}`,
        ...evidenceAgainst.flatMap(({ support }) => support.flatMap((each) => [" ", references.citeQuote(each)])),
        ...stoppedTrials
          .filter(({ cause }) => cause === "futility" || cause === "safety")
          .slice(0, TRIALS_SHOWN)
          .flatMap((trial) => [" ", ...describeStop(trial)]),
      ],
    );
  const targets = (repurposing?.targets ?? [])
    .slice(0, TARGETS_SHOWN)
    .map((target): Line[] => [[target.symbol], [target.score.toFixed(2)], [describeSupport(target)]]);
  return [
    ...(tables.length > 0
      ? [
          paragraph(
            "Scores run from 0 to 10, and one ranking runs through the tables. Drugs that failed or act the wrong way rank below the others, and approved ones last.",
          ),
        ]
      : []),
    ...tables,
    ...section("Dossiers", dossiers),
    ...section("Why other drugs rank low", bullets(setbacks)),
    ...section("The disease's targets", table(["Target", "Score without known drugs", "Evidence (0 to 1)"], targets)),
  ];
}

function toCells(candidate: Candidate, rank: number): Line[] {
  const { drug, targets, direction, mechanismScore, clinicalScore, stage, outcome, development } = candidate;
  const shown = `${targets.slice(0, 3).join(", ")}${targets.length > 3 ? ` and ${targets.length - 3} more` : ""}`;
  return [
    rank,
    capitalise(drug),
    shown || "Not known",
    DIRECTIONS[direction],
    mechanismScore,
    clinicalScore,
    stage,
    OUTCOMES[outcome],
    development,
  ].map((cell) => [`${cell}`]);
}

function describeStop({ id, status, whyStopped, cause }: Candidate["stoppedTrials"][number]): Line {
  return [
    linkToTrial(id),
    ` ${status.toLowerCase()}: ${whyStopped ? `“${whyStopped}” (${CAUSES[cause]})` : "no reason given"}.`,
  ];
}

function layOutDossier(candidate: Candidate, references: References): Block[] {
  const { chain, chemblId, trials, stoppedTrials, evidenceFor, evidenceAgainst, otherEvidence } = candidate;
  const item = (label: string, ...line: Line): { line: Line } => ({ line: [{ strong: `${label}:` }, " ", ...line] });
  const quoting = (label: string, findings: Finding[]): { line: Line; quotes: Line[] } => ({
    line: [{ strong: `${label}:` }, ...(findings.length > 0 ? [] : [" nothing found."])],
    quotes: findings.flatMap(({ support }) =>
      support.map(
        ({ evidenceId, quote, location }): Line => [
          `“${quote}” `,
          references.citeQuote({ evidenceId, quote, location }),
          ...(location ? [` (${location})`] : []),
        ],
      ),
    ),
  });
  const listing = (label: string, lines: Line[]): { line: Line }[] => {
    const more = lines.length > TRIALS_SHOWN ? [`And ${lines.length - TRIALS_SHOWN} more.`] : [];
    return lines.length > 0
      ? [item(label, ...lines.slice(0, TRIALS_SHOWN).flatMap((line) => [...line, " "]), ...more)]
      : [];
  };
  const running = trials.filter(({ status }) => RUNNING_STATUSES.includes(status)).length;
  const unreported = trials
    .filter(({ results }) => results === "none-found")
    .map(
      ({ nctId, enrollment, primaryCompletionDate = "" }): Line => [
        linkToTrial(nctId),
        ` (${enrollment ? `enrolment ${enrollment}, ` : ""}ended ${primaryCompletionDate.slice(0, 7)}).`,
      ],
    );
  const telling = ({ cause }: { cause: StopCause }): number => Number(cause === "futility" || cause === "safety");
  const source: Line = chemblId ? [" ", references.cite(`opentargets:${chemblId}`)] : [];
  const items = [
    item("Mechanism chain", chain.length > 0 ? chain.join(" → ") : "not known.", ...source),
    item("Direction", `${DIRECTIONS[candidate.direction]}. ${candidate.directionReason}`),
    item("Approved for", `${candidate.development}.`),
    item("Stage in this disease", `${candidate.stage}.${running > 0 ? ` ${countOf(running, "trial")} running.` : ""}`),
    item(`Mechanism score ${candidate.mechanismScore}`, candidate.mechanismReasoning),
    item(`Clinical score ${candidate.clinicalScore}`, candidate.clinicalReasoning),
    ...(evidenceFor.length + evidenceAgainst.length > 0
      ? [quoting("For", evidenceFor), quoting("Against", evidenceAgainst)]
      : []),
    ...[...new Set(otherEvidence.map(({ theme }) => theme))].map((theme) =>
      quoting(
        theme ?? "Other",
        otherEvidence.filter((each) => each.theme === theme),
      ),
    ),
    ...listing("Stopped trials", stoppedTrials.toSorted((a, b) => telling(b) - telling(a)).map(describeStop)),
    ...listing("Unreported trials", unreported),
  ];
  return [{ type: "list", items }];
}
