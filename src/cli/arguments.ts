import { InvalidArgumentError } from "commander";

export function wholeNumber(text: string): number {
  if (!/^\s*0*[1-9]\d*\s*$/.test(text)) throw new InvalidArgumentError("Give a whole number of 1 or more.");
  return Number(text);
}

export function positiveNumber(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("Give a number above 0.");
  return Number(text);
}

/** Items are separated by commas or spaces, and a repeated option adds to the list. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/[\s,;]+/).filter(Boolean)];
}

/** PMIDs as people copy them: "123", "PMID: 123", or a report's "pmid:123". */
export function pmidList(text: string, earlier: string[] = []): string[] {
  return list(text.replace(/pmid:?/gi, " "), earlier);
}
