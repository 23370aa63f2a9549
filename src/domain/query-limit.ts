import { InputError } from "./errors.js";

export const MAX_QUERY_LENGTH = 10_000;

/** Worded only when needed: the first use of a locale would slow every start. */
export const tooLong = (what: string): string =>
  `The ${what} is too long. Shorten it to ${MAX_QUERY_LENGTH.toLocaleString("en-US")} characters or fewer.`;

export function checkedQuery(query: string): string {
  if (query.length <= MAX_QUERY_LENGTH) return query;
  throw new InputError(tooLong("query"));
}
