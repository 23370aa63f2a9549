import { InputError } from "./errors.js";

export const MAX_QUERY_LENGTH = 10_000;
export const SHORTEN_QUERY = `Shorten it to ${MAX_QUERY_LENGTH.toLocaleString("en-US")} characters or fewer.`;

export function checkedQuery(query: string): string {
  if (query.length <= MAX_QUERY_LENGTH) return query;
  throw new InputError(`The query is too long. ${SHORTEN_QUERY}`);
}
