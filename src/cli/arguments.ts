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

/** A list of ids with DOIs among them, which may hold a semicolon: 10.1002/(SICI)1097-0258(19980430)17:8<857::AID-SIM777>3.0.CO;2-E. */
export function idList(text: string, earlier: string[] = []): string[] {
  const items = text.replace(/\bdoi:\s*/gi, "").split(/[\s,]+|;(?!2-)/);
  return [...earlier, ...items.flatMap((item) => (item.includes("/") ? item : pmidList(item)))];
}

/** PMIDs as people copy them: "123", "PMID: 123", or a report's "pmid:123". */
export function pmidList(text: string, earlier: string[] = []): string[] {
  return list(text.replace(/pmid:?/gi, " "), earlier);
}
