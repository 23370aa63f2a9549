import { splitSentences } from "../text/sentences.js";
import type { Block } from "./passages-outline.js";
import { partNamed } from "./passages-parts.js";
import { CELL_GAP, type Line, withCitationsInBrackets } from "./pdf-lines.js";

type Paragraph = { lines: Line[]; level?: number; isTable?: boolean };

const FINISHED = /[.?!]["”’)\]]*(?:\uE001[^\uE002]*\uE002)?$/;
const CAPTION = /^(?:[Tt]able|TABLE|Fig(?:ure|\.)?|FIG(?:URE|\.)?) ?\d+\s*(?:[.:|]|\s\p{Lu})/u;
const LABEL = /^(?:abstract|summary|key ?words|background|methods|results|conclusions?|trial registration)\s*:/i;
const HYPHENATED = /(\p{L}+)[-‐\u00ad]$/u;
const KEEPS_HYPHEN = /^(?:non|self|cross|double|single|placebo|well|long|short|follow)$/i;
const NUMBERED = /^\[?(\d)[.\]]?[ |]+\p{Lu}/u;
const LONGEST_HEADING = 70;
const NEW_PAGE = "\f";

const alike = (one: number, other: number): boolean => Math.abs(one - other) < 0.15;

/** Headings and whole paragraphs. A sentence that runs over two pages belongs to the first. */
export function readBlocks(printed: readonly Line[]): Block[] {
  const lines = withReferencesHeading(printed.map(withoutLineNumber));
  const references = lines.findLastIndex(({ text }) => partNamed(text) === "references");
  const bodySize = usualSize(references > 0 ? lines.slice(0, references) : lines);
  const paragraphs = gather(lines, bodySize);
  const vocabulary = new Set(lines.flatMap(({ text }) => text.toLowerCase().match(/\p{L}+(?:-\p{L}+)*/gu) ?? []));
  const abstractSize = sizeOfAbstract(paragraphs);
  return paragraphs.flatMap(({ lines: own, level, isTable }) => {
    const [{ page, size, text: opening }] = own as [Line];
    const isProse = alike(size, bodySize) || (page <= 2 && alike(size, abstractSize));
    const aside = isTable ? "table" : level || (isProse && !CAPTION.test(opening)) ? undefined : "other";
    return byPage(withCitationsInBrackets(joinLines(own, vocabulary)), own).map((piece) => ({
      ...piece,
      level,
      aside,
    }));
  });
}

/** Some journals print no heading above their numbered references. */
function withReferencesHeading(lines: Line[]): Line[] {
  if (lines.some(({ text }) => partNamed(text) === "references")) return lines;
  const isEntry = (line: Line, number: number): boolean => Number(NUMBERED.exec(line.text)?.[1]) === number;
  const start = lines.findLastIndex((line, at) => {
    const below = isEntry(line, 1) ? lines.slice(at, at + 15) : [];
    const dated = below.filter(({ text }) => /\b(?:19|20)\d\d[;).]/.test(text));
    return dated.length >= 2 && [2, 3].every((number) => below.some((each) => isEntry(each, number)));
  });
  const first = lines[start];
  return first ? lines.toSpliced(start, 0, { ...first, text: "References" }) : lines;
}

function usualSize(lines: readonly Line[]): number {
  const letters = new Map<number, number>();
  for (const { size, text } of lines) {
    if (!text.includes(CELL_GAP)) letters.set(size, (letters.get(size) ?? 0) + text.length);
  }
  return [...letters].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}

/** An abstract often has a size of its own. */
function sizeOfAbstract(paragraphs: readonly Paragraph[]): number {
  const start = paragraphs.findIndex(({ lines }) =>
    /^(?:abstract|summary)/i.test(lines[0]?.text.replaceAll(" ", "") ?? ""),
  );
  return start < 0 ? 0 : (paragraphs.slice(start).find(({ level }) => !level)?.lines[0]?.size ?? 0);
}

/** Preprints number their lines. */
function withoutLineNumber(line: Line): Line {
  const text =
    /^\d{1,4} \| (?!.* \| )(.*\p{L}.*)$/u.exec(line.text)?.[1] ??
    /^(?!.* \| .* \| )(.{40,}) \| \d{1,4}$/.exec(line.text)?.[1];
  return text ? { ...line, text } : line;
}

/** A paragraph that a table, a box or a footnote interrupts goes on at the next line of its own size. */
function gather(lines: readonly Line[], bodySize: number): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const openBySize = new Map<number, Paragraph>();
  for (const [at, line] of lines.entries()) {
    const size = alike(line.size, bodySize) ? bodySize : line.size;
    const open = openBySize.get(size);
    const level = headingLevel(line, lines[at - 1], lines[at + 1], open, bodySize);
    // A row's name may have a line to itself, and must stay beside its figures.
    const near = size === bodySize ? [line] : lines.slice(Math.max(0, at - 2), at + 3);
    const isTable = near.some((each) => alike(each.size, line.size) && each.text.includes(CELL_GAP));
    if (!level && !isTable && open && continues(open, line, open.lines.at(-1) === lines[at - 1])) open.lines.push(line);
    else {
      const paragraph = { lines: [line], level, isTable };
      paragraphs.push(paragraph);
      if (level && partNamed(line.text)) openBySize.clear();
      if (level || (isTable && size !== bodySize)) openBySize.delete(size);
      else if (!isTable) openBySize.set(size, paragraph);
    }
  }
  return paragraphs;
}

function continues({ lines }: Paragraph, line: Line, isNext: boolean): boolean {
  const last = lines.at(-1);
  if (!last || LABEL.test(line.text) || line.page > last.page + 2) return false;
  const usualStep = (lines.at(-2)?.y ?? 0) - last.y;
  const step = last.y - line.y;
  const isBelow = isNext && line.page === last.page && step > 0;
  const isSetApart = step > (usualStep > 0 ? 1.2 * usualStep : 2.6 * line.size);
  if (!FINISHED.test(last.text)) return isBelow ? !isSetApart || /^\p{Ll}/u.test(line.text) : line.font === last.font;
  const isIndented = line.x - last.x > line.size / 2;
  return isBelow && !isSetApart && !isIndented && line.right - last.right < 3 * line.size;
}

/** 1 for the usual parts of a paper; 2 for any other short line in a type of its own. */
function headingLevel(
  line: Line,
  previous: Line | undefined,
  next: Line | undefined,
  open: Paragraph | undefined,
  bodySize: number,
): number | undefined {
  const { text, font, size } = line;
  if (text.length > LONGEST_HEADING || text.includes(CELL_GAP) || /[.,;-]$/.test(text)) return undefined;
  const standsOut = (font !== next?.font || size > next.size) && (font !== previous?.font || size !== previous.size);
  const part = partNamed(text);
  // In small print, "Results" heads a table's column.
  const mayBeSmall = part === "references" || part === "abstract" || part === "other";
  if (size < 0.8 * bodySize && !mayBeSmall) return undefined;
  if (part && (standsOut || /^\P{L}*\p{Lu}/u.test(text))) return 1;
  const interrupts = open && open.lines.at(-1) === previous && !FINISHED.test(previous?.text ?? "");
  return standsOut && !interrupts && size >= bodySize - 0.1 && /\p{L}{3}/u.test(text) && !LABEL.test(text)
    ? 2
    : undefined;
}

function joinLines(lines: readonly Line[], vocabulary: ReadonlySet<string>): string {
  return lines
    .map(({ text, page }, at) => {
      const next = lines[at + 1];
      if (!next) return text;
      return endLine(text, next.text, vocabulary) + (next.page === page ? "" : NEW_PAGE);
    })
    .join("");
}

/** A hyphen at a line's end stays if the paper writes the word so elsewhere, or after a word such as "non". */
function endLine(text: string, next: string, vocabulary: ReadonlySet<string>): string {
  const first = HYPHENATED.exec(text.slice(-40))?.[1]?.toLowerCase();
  const second = /^\p{Ll}+/u.exec(next)?.[0];
  if (!first || !second) return /\S[-‐–—/]$/.test(text) ? text : `${text} `;
  if (/^(?:and|or)$/.test(second) && vocabulary.has(first) && !vocabulary.has(first + second)) return `${text} `;
  const isCompound =
    vocabulary.has(`${first}-${second}`) || (!vocabulary.has(first + second) && KEEPS_HYPHEN.test(first));
  return text.slice(0, -1) + (isCompound ? "-" : "");
}

function byPage(marked: string, lines: readonly Line[]): { text: string; location: string }[] {
  const pages = [...new Set(lines.map(({ page }) => page))];
  const parts = marked.split(NEW_PAGE);
  const text = parts.join("");
  const sentences = parts.length > 1 ? splitSentences(text) : [];
  let pageEnd = 0;
  let from = 0;
  return parts.flatMap((part, at) => {
    pageEnd += part.length;
    const to = sentences.find(({ start }) => start >= pageEnd)?.start ?? text.length;
    const piece = text.slice(from, to).trim();
    from = to;
    return piece ? [{ text: piece, location: `page ${pages[at]}` }] : [];
  });
}
