import { importedEntry } from "./imported-record.js";
import { opensWith } from "./preamble.js";
import type { Reader } from "./reader.js";
import { type FieldNames, referenceFields } from "./reference-record.js";
import { readTaggedRecords, type TagSyntax } from "./tagged-lines.js";

const ENDNOTE_SYNTAX: TagSyntax = { field: /^(%\S)(?: (.*))?$/s, opens: "%0", join: (_tag, lines) => lines.join("\n") };

const ENDNOTE_NAMES: FieldNames = {
  title: ["%T", "%!", "%Q"],
  abstract: ["%X"],
  authors: ["%A"],
  year: ["%D"],
  date: ["%8"],
  journal: ["%J", "%B"],
  volume: ["%V"],
  issue: ["%N"],
  firstPage: ["%P"],
  lastPage: [],
  articleNumber: [],
  issn: ["%@"],
  doi: ["%R"],
  pmid: [],
  url: ["%U"],
  links: [],
  id: ["%F"],
  accession: ["%M"],
  database: ["%~", "%W"],
  types: ["%9"],
  keywords: ["%K"],
  notes: ["%Z"],
  custom2: ["%2"],
  custom3: ["%3"],
  custom5: [],
};

/** What Google Scholar, Embase and many journals give for "EndNote". */
export const endnoteTaggedReader: Reader = {
  format: "endnote-tagged",
  label: "EndNote tagged (.enw)",
  recognises: (head, name) => opensWith(/^%0 [A-Z]/m, head, name) && /^%[TA] \S/m.test(head),
  async *read(chunks) {
    for await (const { fields, line } of readTaggedRecords(chunks, ENDNOTE_SYNTAX)) {
      yield importedEntry(referenceFields(fields, ENDNOTE_NAMES, fields.take("%0")), line);
    }
  },
};

const COCHRANE_SYNTAX: TagSyntax = {
  // Only its own tags, since a line of an abstract may open with "CI:".
  field: /^(Record(?= #\d+ of )|(?:ID|AU|TI|OT|SO|YR|VL|NO|PG|PB|SN|PM|XR|PT|CC|KY|DOI|AB|US)(?=:)):?(.*)$/s,
  opens: "Record",
  join: (tag, lines) => (tag === "Record" ? "" : lines.join("\n")),
};

const COCHRANE_NAMES: FieldNames = {
  title: ["TI", "OT"],
  abstract: ["AB"],
  authors: ["AU"],
  year: ["YR"],
  date: [],
  journal: ["SO"],
  volume: ["VL"],
  issue: ["NO"],
  firstPage: ["PG"],
  lastPage: [],
  articleNumber: [],
  issn: ["SN"],
  doi: ["DOI"],
  pmid: ["PM"],
  url: ["US"],
  links: [],
  id: ["ID"],
  accession: [],
  database: [],
  types: ["PT"],
  keywords: ["KY"],
  notes: [],
  custom2: [],
  custom3: ["PM", "XR"],
  custom5: [],
};

/** The Cochrane Library's default export. */
export const cochraneTextReader: Reader = {
  format: "cochrane-text",
  label: "Cochrane plain text",
  recognises: (head, name) => opensWith(/^Record #\d+ of \d+\s+ID: /m, head, name),
  async *read(chunks) {
    for await (const { fields, line } of readTaggedRecords(chunks, COCHRANE_SYNTAX)) {
      yield importedEntry(referenceFields(fields, COCHRANE_NAMES, undefined), line);
    }
  },
};
