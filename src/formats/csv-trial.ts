import type { Registration } from "../domain/trial.js";
import { compact, unlessEmpty } from "./compact.js";
import { type Cells, COLUMNS, type Columns } from "./csv-columns.js";
import { readDate } from "./dates.js";
import { readNctId } from "./identifiers.js";
import { importedEntry } from "./imported-record.js";
import type { FileEntry } from "./reader.js";

/** ClinicalTrials.gov's own table, as opposed to a list of papers that has a column of NCT numbers. */
export function isTrialTable({ positions }: Columns): boolean {
  const has = (key: string): boolean => positions.has(key);
  const isOfPapers = [...COLUMNS.authors, ...COLUMNS.journal, ...COLUMNS.doi, ...COLUMNS.pmid].some(has);
  return has("nctnumber") && !isOfPapers;
}

/** The classic site wrote "Active, not recruiting" and "Phase 2" for ACTIVE_NOT_RECRUITING and PHASE2. */
const asCode = (text: string): string =>
  text
    .toUpperCase()
    .replace(/^N\/A$|^NOT APPLICABLE$/, "NA")
    .replace(/ (?=\d)| STATUS$| \(.*/g, "")
    .replace(/\W+/g, "_");

/** One row as the record that the live source gives for the same trial. It has a start, but no date of publication. */
export function readTrial(cells: Cells, line: number): FileEntry {
  const nctId = readNctId(cells.take(["nctnumber"]));
  if (!nctId) return { kind: "skipped", line, reason: "the row has no valid NCT number" };
  const registration = readRegistration(cells);
  const { conditions, interventions, status } = registration;
  const abstract = Object.entries({
    // The registry escapes signs as Markdown does: "\<18 years".
    SUMMARY: cells
      .take(["briefsummary"])
      ?.replace(/\\([!-/:-@[-`{-~])/g, "$1")
      .replace(/\s+/g, " "),
    CONDITIONS: conditions.join("; "),
    INTERVENTIONS: interventions.join("; "),
    STATUS: status.charAt(0) + status.slice(1).toLowerCase().replaceAll("_", " "),
  }).flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
  const entry = importedEntry(
    {
      title: cells.take(COLUMNS.title) ?? nctId,
      abstract: abstract.join("\n"),
      authors: [cells.take(["sponsor"]) ?? cells.peek(["sponsorcollaborators"])?.split("|")[0]],
      nctId,
      recordId: cells.take(["id"]),
      url: cells.take(COLUMNS.url),
      otherFields: cells.rest(),
    },
    line,
  );
  return entry.kind === "record"
    ? { ...entry, evidence: { ...entry.evidence, id: `nct:${nctId}`, registration } }
    : entry;
}

function readRegistration(cells: Cells): Registration {
  const list = (key: string): string[] => cells.take([key])?.split("|") ?? [];
  const code = (text: string | undefined): string | undefined => text && asCode(text);
  const design = (name: string): string | undefined =>
    code(new RegExp(`${name}: ([^|]+)`).exec(cells.peek(["studydesign", "studydesigns"]) ?? "")?.[1]);
  const enrollment = /^\d+$/.test(cells.peek(["enrollment"]) ?? "") ? Number(cells.take(["enrollment"])) : undefined;
  return compact({
    status: code(cells.take(["studystatus", "status", "overallstatus", "recruitment"])) ?? "UNKNOWN",
    studyType: code(cells.take(["studytype"])),
    phases: unlessEmpty(list("phases").map(asCode)),
    allocation: design("Allocation"),
    masking: design("Masking"),
    acronym: cells.take(["acronym"]),
    enrollment,
    startDate: readDate(cells.take(["startdate"])),
    primaryCompletionDate: readDate(cells.take(["primarycompletiondate"])),
    conditions: list("conditions"),
    interventions: list("interventions").map((name) => name.replace(/^[A-Za-z_ ]+: /, "")),
    hasResults: /^(?:yes|true|has results)$/i.test(cells.take(["studyresults"]) ?? ""),
  });
}
