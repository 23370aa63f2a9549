import { type RawBuilder, sql } from "kysely";
import { InputError } from "../domain/errors.js";

/** First and last year of publication. With either, records that have no year are left out. */
export type Years = { since?: number; until?: number };

export const isDated = ({ since, until }: Years): boolean => since !== undefined || until !== undefined;

/** A condition on the `date` of `records`. */
export function withinYears({ since = 1, until = 9999 }: Years): RawBuilder<boolean> {
  const asText = (year: number): string => String(year).padStart(4, "0");
  return sql`date between ${asText(since)} and ${`${asText(until)}-99`}`;
}

export function checkYears({ since, until }: Years): void {
  if ([since, until].some((year) => year !== undefined && !(Number.isInteger(year) && year > 0 && year <= 9999))) {
    throw new InputError("Give a year as a whole number, such as 2015.");
  }
  if (since && until && since > until) throw new InputError("The first year is after the last. Swap them.");
}
