import { issnIn, trialIdsIn } from "./citation-parts.js";
import type { FieldBag } from "./field-bag.js";
import { type ImportedFields, importedEntry } from "./imported-record.js";
import { startOf } from "./lines.js";
import { readName } from "./names.js";
import { noticesAmong } from "./notices.js";
import { opensWith } from "./preamble.js";
import type { Reader } from "./reader.js";
import { cutOff, readTaggedRecords, type TagSyntax } from "./tagged-lines.js";

const SYNTAX: TagSyntax = {
  // Text pasted from a page or a word processor has no-break spaces and long dashes.
  field: /^(?=[A-Z \u00a0]{4}[-–—])([A-Z]{2,4})[ \u00a0]*[-–—](?:[ \u00a0](.*))?$/s,
  opens: "PMID",
  join: (_tag, lines) => lines.join(" "),
};

const NOTICE_TAGS = {
  RIN: "Retraction in",
  RPI: "Retracted and republished in",
  ECI: "Expression of concern in",
  EIN: "Erratum in",
  CRI: "Corrected and republished in",
};
// MEDLINE text runs an abstract's sections together.
const SECTION_START = /(?<=[.?!)\]]) (?=[A-Z]{4}[A-Z ,/&()-]{0,60}: |AIMS?: )/g;

export const medlineReader: Reader = {
  format: "medline",
  label: "MEDLINE (PubMed's .nbib)",
  recognises: (head, name) => opensWith(/^PMID[-–—][ \u00a0]*\d/m, head, name) && !/^TY {1,2}- /m.test(head),
  async *read(chunks, file) {
    // PubMed Central puts its own number before the PMID.
    const opens = /^(PMC) - |^PMID-/m.exec(await startOf(file.chunks()))?.[1] ?? SYNTAX.opens;
    let endsWithSource = false;
    for await (const { fields, line, unfinished } of readTaggedRecords(chunks, { ...SYNTAX, opens })) {
      // PubMed ends each article's record with its source, and a book's with nothing in particular.
      const hasSource = fields.peek("SO").length > 0;
      endsWithSource ||= hasSource || fields.peek("LR").length > 0;
      if (unfinished && endsWithSource && !hasSource && fields.peek("BTI").length === 0) {
        yield cutOff(line, 'closing "SO" line');
      } else yield importedEntry(medlineFields(fields), line);
    }
  },
};

function medlineFields(bag: FieldBag): ImportedFields {
  const pmid = bag.take("PMID");
  const untranslated = /^\[Not Available\]\.?$/i.test(bag.peek("TI")[0] ?? "");
  const people = bag.takeAll("AU");
  return {
    title: untranslated ? bag.take("TT", "TI") : bag.take("TI", "TT", "BTI"),
    abstract: bag.takeAll("AB").join("\n").replace(SECTION_START, "\n"),
    authors: [...(people.length > 0 ? people : bag.peek("FAU")).map(readName), ...bag.takeAll("CN")],
    date: bag.take("CTDT", "DP"),
    journal: bag.take("JT", "TA", "BTI", "PB"),
    volume: bag.take("VI"),
    issue: bag.take("IP"),
    pages: bag.take("PG"),
    issn: bag.find(["IS"], issnIn),
    pmid,
    recordId: pmid,
    doi: bag.find(["AID", "LID"], (value) => /^(.+) \[doi\]$/.exec(value)?.[1]?.replaceAll(" ", "")),
    pmcid: bag.take("PMC"),
    trialIds: trialIdsIn(bag.peek("SI")),
    publicationTypes: bag.takeAll("PT"),
    // The headings stay among the other fields too, with their qualifiers.
    mesh: [...new Set(bag.peek("MH").map((heading) => heading.replace(/^\*|\/.*$/g, "")))],
    keywords: bag.takeAll("OT").map((keyword) => keyword.replace(/^\*/, "")),
    notices: noticesAmong(
      Object.entries(NOTICE_TAGS).flatMap(([tag, type]) => bag.takeAll(tag).map((reference) => ({ type, reference }))),
    ),
    otherFields: bag.rest(),
  };
}
