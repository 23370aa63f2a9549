import type { Evidence } from "../../domain/evidence.js";
import { ownTrial } from "../../evidence/studies.js";
import { shortName } from "../../report/layout/short-name.js";

/** "Smith 2020". Where a title's first words would name nothing, the registry number does. */
export function labelOf(record: Evidence): string {
  const name = shortName(record);
  return ((record.registration || name.includes("…")) && ownTrial(record)) || name;
}

/** Two trials with one label become "Smith 2020a" and "Smith 2020b". */
export function distinct(labels: readonly string[]): string[] {
  const counts = new Map<string, number>();
  const places = labels.map((label) => {
    const place = counts.get(label) ?? 0;
    counts.set(label, place + 1);
    return place;
  });
  return labels.map((label, at) => {
    if (counts.get(label) === 1) return label;
    const place = places[at] ?? 0;
    return /\d$/.test(label) && place < 26 ? `${label}${String.fromCharCode(97 + place)}` : `${label} (${place + 1})`;
  });
}
