import type { Report } from "../../domain/report.js";
import type { Run } from "../../domain/run.js";
import { countOf } from "../../text/phrases.js";
import { type Block, bullets, heading, paragraph, section, withRole } from "../document.js";
import { DISCLAIMER, STOP_REASONS } from "../wording.js";
import { layOutCertainty } from "./certainty.js";
import { layOutChanges } from "./changes.js";
import { layOutFindings } from "./findings.js";
import { layOutHypotheses } from "./hypotheses.js";
import { layOutColophon, layOutSearches, layOutUnderstanding } from "./method.js";
import { layOutOutcomes } from "./outcomes.js";
import { layOutPoolInputs, layOutPools } from "./pools.js";
import { References } from "./references.js";
import { layOutRegisteredOutcomes } from "./registered-outcomes.js";
import { layOutRepurposing } from "./repurposing.js";
import { layOutSections } from "./sections.js";
import { layOutRetracted, layOutStudies } from "./studies.js";
import { layOutTrialSummary, layOutTrials } from "./trials.js";
import { layOutWrittenAnalysis } from "./written-analysis.js";

/** What a reader sees of a run, in order, whatever the format. */
export const layOut = (run: Run): Block[] => layOutCiting(run, new References(run.evidence));

/** The same, for a caller that asks `references` afterwards what was cited. */
export function layOutCiting(run: Run, references: References): Block[] {
  const warnings = withRole("warning", bullets(run.warnings.map((warning) => [{ strong: "Warning:" }, ` ${warning}`])));
  const body = run.report
    ? layOutReport(run, run.report, warnings, references)
    : [describeUnfinished(run), ...warnings];
  return [
    heading(1, run.mode === "repurpose" ? `Drugs that might be repurposed for ${run.question}` : run.question),
    ...body,
    ...withRole(
      "searches",
      layOutSearches({ ...run, searches: [...run.searches, ...(run.trialCheck?.searches ?? [])] }),
    ),
    ...withRole("aside", [layOutColophon(run)]),
  ];
}

function describeUnfinished({ status, stopReason, evidence }: Run): Block {
  const reason = stopReason ? STOP_REASONS[stopReason] : `The run is ${status}.`;
  return paragraph(
    { strong: "No report." },
    ` ${reason}${evidence.length > 0 ? ` It holds ${countOf(evidence.length, "record")}.` : ""}`,
  );
}

function layOutReport(run: Run, report: Report, warnings: Block[], references: References): Block[] {
  const isRepurposing = run.mode === "repurpose";
  const [, verdict, rest = ""] = /^([\w ]+:)(.*)/s.exec(report.summary) ?? [];
  return [
    ...layOutChanges(run, references),
    ...withRole("answer", [verdict ? paragraph({ strong: verdict }, rest) : paragraph(report.summary)]),
    ...withRole("certainty", layOutCertainty(report.rating, references)),
    ...(isRepurposing ? [] : withRole("missing", layOutTrialSummary(report))),
    ...warnings,
    ...withRole("aside", [paragraph(DISCLAIMER)]),
    ...(isRepurposing ? layOutRepurposing(run, references) : layOutEvidence(run, report, references)),
    ...layOutRetracted(report, references),
    ...section("Limits", bullets(report.limits.map((limit) => [limit]))),
    ...section("References", withRole("references", references.list())),
    ...(isRepurposing ? [] : layOutUnderstanding(report.understanding, run.request)),
  ];
}

function layOutEvidence(run: Run, report: Report, references: References): Block[] {
  return [
    ...layOutPools(report, references),
    ...layOutOutcomes(report, references),
    ...layOutFindings(report, references),
    ...layOutSections(report, references),
    ...layOutHypotheses(run, references),
    ...layOutPoolInputs(report, references),
    ...layOutWrittenAnalysis(report.writtenAnalysis),
    ...withRole("studies", layOutStudies(report, references)),
    ...withRole("trials", layOutTrials(report, references)),
    ...layOutRegisteredOutcomes(report, references),
  ];
}
