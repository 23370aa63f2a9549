import { inputsCsv } from "../../analysis/pool/inputs-csv.js";
import { abstractOf, linkTo, yearOf } from "../../domain/evidence.js";
import type { Pool } from "../../domain/pool.js";
import type { Run } from "../../domain/run.js";
import { citedIn } from "./cited-records.js";
import { SET_ASIDE, studyOf, useOf } from "./record-use.js";
import { mapStrings } from "./safe-text.js";
import { cellText, spreadsheetCsv } from "./spreadsheet.js";

const COLUMNS =
  "id,title,used,reason,reference,authors,year,journal,design,participants,retracted,found_in,pmid,doi,nct_id,url,abstract";

/** Every record that the run found, with whether it was used and why. */
export function renderRecordsCsv(run: Run): string {
  const cited = citedIn(run);
  const numbered = [...cited.keys()];
  const read = run.evidence.map((record) => {
    const quotes = cited.get(record);
    return { record, ...useOf(record, run.report, { isCited: Boolean(quotes), isQuoted: Boolean(quotes?.length) }) };
  });
  const setAside = (run.fetched?.setAside ?? []).map(({ record, reason }) => ({
    record,
    used: false,
    reasons: [SET_ASIDE[reason]],
  }));
  const rows = [...read, ...setAside].map(({ record, used, reasons }) => {
    const { id, citation, retracted, foundIn = [citation.source] } = record;
    const study = studyOf(id, run.report);
    return {
      ...citation,
      id,
      used: used ? "yes" : "no",
      reason: `${reasons.join(". ")}.`,
      reference: numbered.indexOf(record) + 1 || undefined,
      authors: citation.authors.join("; "),
      year: yearOf(record),
      design: study?.design,
      participants: study?.participants,
      retracted: String(retracted),
      found_in: foundIn.join("; "),
      nct_id: citation.nctId,
      url: linkTo(record),
      abstract: abstractOf(record),
    };
  });
  return spreadsheetCsv(rows, COLUMNS.split(","));
}

export const renderInputsCsv = (pool: Pool): string => inputsCsv(mapStrings(pool, cellText));
