import { importedEntry } from "./imported-record.js";
import { opensWith } from "./preamble.js";
import type { Reader } from "./reader.js";
import { type FieldNames, referenceFields } from "./reference-record.js";
import { cutOff, readTaggedRecords, type TagSyntax } from "./tagged-lines.js";

const SYNTAX: TagSyntax = {
  // With one space before the dash, a wrapped line such as "CI - 1.2" would pass for a field.
  // Text pasted from a page or a word processor has no-break spaces and long dashes.
  field:
    /^([A-Z][A-Z0-9]|DOI|PMID)(?:[ \u00a0]{2}[-–—]|(?<=^(?:T[YI12]|ER|A[UB1N]|PY|Y1|DO|J[OF]|N[12]|KW|VL|[SE]P|UR|IS|ID|SN|DOI)) -(?!\S)|(?<=PMID) ?-)(.*)$/s,
  opens: "TY",
  closes: "ER",
  // Ovid puts a link after each record.
  outside: ["NL"],
  join(tag, lines) {
    if (!/^(?:AB|N2)$/.test(tag)) return lines.join("\n");
    // A line that stops in the middle of a sentence was wrapped; any other ends a paragraph.
    return lines.join("\n").replace(/(?<![.!?])\n(?![A-Z][A-Za-z /]+:)|\n(?=[a-z\d])/g, " ");
  },
};

const NAMES: FieldNames = {
  title: ["TI", "T1", "CT", "BT", "ST", "TT"],
  abstract: ["AB", "N2"],
  authors: ["AU", "A1"],
  year: ["PY", "Y1"],
  date: ["DA", "Y1", "PD"],
  journal: ["JF", "T2", "JO", "JA", "J2", "J1", "BT"],
  volume: ["VL"],
  issue: ["IS"],
  firstPage: ["SP"],
  lastPage: ["EP"],
  articleNumber: ["PG", "C7"],
  issn: ["SN"],
  doi: ["DO", "DOI", "DI", "L3"],
  pmid: ["PM", "PMID"],
  url: ["UR"],
  links: ["L2", "L1"],
  id: ["ID"],
  accession: ["AN"],
  database: ["DB", "DP"],
  types: ["M3", "PT"],
  keywords: ["KW"],
  notes: ["N1"],
  custom2: ["C2"],
  custom3: ["C3"],
  custom5: ["C5"],
};

const KINDS = new Map([
  ["BOOK", "Book"],
  ["CHAP", "Book Section"],
  ["CONF", "Conference Proceedings"],
  ["CPAPER", "Conference Paper"],
  ["THES", "Thesis"],
  ["RPRT", "Report"],
]);

export const risReader: Reader = {
  format: "ris",
  label: "RIS",
  recognises: (head, name) => opensWith(/^TY[ \u00a0]{1,2}[-–—][ \u00a0]+\S/m, head, name),
  async *read(chunks) {
    for await (const { fields, line, unfinished } of readTaggedRecords(chunks, SYNTAX)) {
      if (unfinished) yield cutOff(line, 'closing "ER" line');
      else {
        const type = fields.find(["TY"], (value) => (value === "JOUR" || KINDS.has(value) ? value : undefined));
        yield importedEntry(referenceFields(fields, NAMES, KINDS.get(type ?? "")), line);
      }
    }
  },
};
