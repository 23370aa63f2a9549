import type { Evidence } from "../../domain/evidence.js";
import { trialNumbersIn } from "../../evidence/studies.js";
import type { Reading } from "./readings.js";

const OTHER_REGISTRIES = /\bISRCTN ?\d{8}\b|\bACTRN ?\d{14}\b|\b20\d\d-\d{6}-\d\d\b|\bChiCTR[\w-]{8,}|\bIRCT\w{10,}/gi;
const ACRONYM = /\b[A-Z][A-Z-]{3,}\d*(?=\)? (?:[Pp]latform |[Tt]rial|[Ss]tudy|Collab)|\)?:)/g;
const DISTINCTIVE_ARM = 100;

// Each report is compared with every other.
const numbers = new WeakMap<Evidence, string[]>();

function numbersOf({ record }: Reading): string[] {
  const found = numbers.get(record) ?? [
    ...trialNumbersIn(record),
    ...(record.content.match(OTHER_REGISTRIES) ?? []).map((number) => number.replace(" ", "").toUpperCase()),
  ];
  numbers.set(record, found);
  return found;
}

const namesOf = ({ record: { citation } }: Reading): string[] => [
  ...(citation.title.match(ACRONYM) ?? []),
  ...citation.authors.map((author) => author.toLowerCase()),
];

const share = (one: readonly string[], other: readonly string[]): boolean => one.some((item) => other.includes(item));

/** Whether two reports that were not matched as one study still hold the same control patients. */
export function sharePatients(one: Reading, other: Reading): boolean {
  if (share(numbersOf(one), numbersOf(other))) return true;
  const [a, b] = [one.figures.counts, other.figures.counts];
  if (!a || !b || a.nC !== b.nC || a.eventsC !== b.eventsC) return false;
  const areRegisteredApart = [one, other].every(({ record }) => trialNumbersIn(record).length > 0);
  // Small and round arms do coincide by chance.
  const isDistinctive = a.nC > DISTINCTIVE_ARM && a.nC % 10 !== 0 && a.eventsC > 0;
  return isDistinctive || (!areRegisteredApart && share(namesOf(one), namesOf(other)));
}
