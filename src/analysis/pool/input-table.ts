import { type Evidence, yearOf } from "../../domain/evidence.js";
import type { Pool } from "../../domain/pool.js";
import type { Table } from "../../domain/sandbox.js";
import { words } from "../../text/words.js";

const DOSE = /(?<![\d.,–-]|\b(?:and|or|to) )(\d+(?:\.\d+)?) ?mg\b(?!\/(?:kg|m|d?l))/gi;

/** The dose written right beside the drug's name, if the record gives just one. How often it was taken is not read. */
function doseIn({ citation, content }: Evidence, drug: readonly string[]): number | null {
  const text = `${citation.title}. ${content}`;
  const names = drug.flatMap(words);
  const doses = [...text.matchAll(DOSE)].flatMap(({ 0: written, 1: amount, index }) => {
    const before = words(text.slice(Math.max(0, index - 40), index)).slice(-1);
    const after = words(text.slice(index + written.length, index + written.length + 40).replace(/^ of /, " "));
    return [...before, ...after.slice(0, 1)].some((word) => names.includes(word)) ? [Number(amount)] : [];
  });
  return new Set(doses).size === 1 ? (doses[0] ?? null) : null;
}

/** A pool's inputs as plain rows, with what an analysis across trials may need. */
export function inputTable({ inputs }: Pool, evidence: readonly Evidence[], drug: readonly string[]): Table {
  return inputs.map(({ row: { label, group: _, ...figures }, evidenceId }) => {
    const record = evidence.find(({ id }) => id === evidenceId);
    const year = (record && yearOf(record)) ?? null;
    return { study: label, ...figures, year, doseMg: record ? doseIn(record, drug) : null };
  });
}
