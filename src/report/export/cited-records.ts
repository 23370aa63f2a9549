import type { Evidence } from "../../domain/evidence.js";
import type { Run } from "../../domain/run.js";
import { writeRecords } from "../../formats/write-records.js";
import { layOutCiting } from "../layout/lay-out.js";
import { References } from "../layout/references.js";
import { webAddress } from "./safe-text.js";

/** The report's references in the order of their numbers, each with what is quoted from it. */
export function citedIn(run: Run): References["cited"] {
  const references = new References(run.evidence);
  layOutCiting(run, references);
  return references.cited;
}

export async function writeReferences(format: "ris" | "bibtex", records: readonly Evidence[]): Promise<string> {
  const linked = records.map((record) => {
    const { url, ...citation } = record.citation;
    return url === undefined || webAddress(url) ? record : { ...record, citation };
  });
  let text = "";
  for await (const part of writeRecords(format, linked)) text += part;
  return text;
}
