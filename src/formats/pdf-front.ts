import { readDoi } from "./identifiers.js";
import type { ImportedFields } from "./imported-record.js";
import { readGivenFirstName } from "./names.js";
import { partNamed } from "./passages-parts.js";
import { CELL_GAP, type Line } from "./pdf-lines.js";

/** A PDF's properties, under names in small letters. */
export type Properties = Record<string, string | undefined>;

const DOI = /\b10\.\d{4,9}\/[^\s|]+/;
const YEAR = /(?<![\d./-])(?:19|20)\d\d(?![\d-])/;
const OWN_DOI_LINE = /^(?:doi\b|https?:\/\/(?:dx\.)?doi\.org|cite (?:this|as)|citation:|to (?:cite|link to) this)/i;
const PUBLISHED = /\bpublished\b|^cite (?:this|as)|^citation:/i;
const FEWEST_TITLE_WORDS = 3;

const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, "");

/** What the first page and the properties say of the paper itself. Properties count only where the page agrees. */
export function readFront(lines: readonly Line[], properties: Properties): ImportedFields {
  const firstPage = lines.filter(({ page }) => page === lines[0]?.page);
  const references = firstPage.findIndex(({ text }) => partNamed(text) === "references");
  const front = references < 0 ? firstPage : firstPage.slice(0, references);
  const printed = lettersOf(front.map(({ text }) => text).join(""));
  const isPrinted = (text: string): boolean => lettersOf(text) !== "" && printed.includes(lettersOf(text));
  const margins = front.filter(({ inMargin }) => inMargin).map(({ text }) => text);
  const texts = front.map(({ text }) => text);
  const { title = "", author = "", subject = "", keywords } = properties;

  const doi = [
    ...[properties.doi, properties["prism:doi"], properties["dc:identifier"], subject],
    ...margins.filter((text) => !/\b(?:see|related|linked)\b/i.test(text)),
    ...texts.filter((text, at) => OWN_DOI_LINE.test(text) && !isCiting(front[at - 1], front[at])),
  ].map((text) => readDoi(DOI.exec(text ?? "")?.[0].replace(/^([^(]*)\)[.,;]?$/, "$1")));
  const year = [
    ...margins.filter((text) => !/downloaded|accessed|received|accepted/i.test(text) && isCitationLine(text)),
    properties["prism:coverdate"]?.slice(0, 4),
    ...texts
      .filter((text) => PUBLISHED.test(text) && /^\P{Ll}|published(?: online)?:/iu.test(text) && isDateLine(text))
      .map((text) => text.slice(text.search(PUBLISHED))),
    ...texts.filter((text) => /©|^copyright/i.test(text)),
  ].map((text) => YEAR.exec(text?.replace(DOI, "") ?? "")?.[0]);
  return {
    title: title.split(" ").length >= FEWEST_TITLE_WORDS && isPrinted(title) ? title : largestText(front),
    authors: author
      .split(author.includes(";") ? ";" : /,| and /)
      .filter((name) => /\S \S/.test(name) && isPrinted(name))
      .map(readGivenFirstName),
    date: year.find(Boolean),
    doi: doi.find(Boolean),
    keywords: keywords?.split(/[;,]/),
  };
}

/** The last line of a page's text can reach into the margin too, but a journal's line has few small words. */
const isCitationLine = (text: string): boolean => (text.match(/(?<=^| )\p{Ll}+(?= )/gu) ?? []).length <= 5;

const isDateLine = (text: string): boolean =>
  /^cit|published(?: online| on)?:? (?:\d{1,2} |\p{L}+\.? )/iu.test(text) && !/published (?:in|by) /i.test(text);

/** A DOI that a sentence or a reference wraps onto a new line is another paper's. */
function isCiting(previous: Line | undefined, line: Line | undefined): boolean {
  if (!previous || previous.size !== line?.size || Math.abs(previous.y - line.y) > 1.6 * line.size) return false;
  return !isCitationLine(previous.text) || /\b(?:see|related|linked|comment)\b|[(:]$/i.test(previous.text);
}

/** The lines in the largest type that make a title's length; a journal's name in the margin is not one. */
function largestText(lines: readonly Line[]): string | undefined {
  const candidates = lines.filter(({ text }) => !text.includes(CELL_GAP) && !partNamed(text));
  const runs: Line[][] = [];
  for (const line of candidates) {
    const last = runs.at(-1)?.at(-1);
    if (last?.size === line.size && Math.abs(last.y - line.y) < 2.5 * line.size) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  return runs
    .filter((run) => run.length <= 6)
    .map((run) => ({
      size: (run[0]?.size ?? 0) * (run.every(({ inMargin }) => inMargin) ? 0.7 : 1),
      text: run
        .map(({ text }) => text.replace(/\uE001[^\uE002]*\uE002/g, ""))
        .join(" ")
        .replace(/(?<=\S-) /g, ""),
    }))
    .filter(({ text }) => (text.match(/\p{L}{2,}/gu) ?? []).length >= FEWEST_TITLE_WORDS && !text.endsWith("."))
    .sort((a, b) => b.size - a.size)[0]?.text;
}
