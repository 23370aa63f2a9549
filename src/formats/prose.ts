import { readDoi } from "./identifiers.js";
import { markupToLine } from "./markup.js";
import { checkTextLength, fullTextRecord } from "./passages-cut.js";
import { type Block, outline } from "./passages-outline.js";
import { partNamed } from "./passages-parts.js";
import type { Reader } from "./reader.js";
import { withoutStrayCodes } from "./stray-codes.js";

const LONGEST_TITLE = 300;
const FRONT_MATTER = /^---[ \t]*\n((?:[\w -]+:.*\n)(?:.*\n){0,100}?)---[ \t]*\n/;
const HASH_HEADING = /^(#{1,6}) +(.*)/;
const UNDERLINE = /^(?:={3,}|-{3,})$/;
const LIST_ITEM = /^(?:[-*+•]|\d{1,3}[.)]) +/;
const OPENING = "opening";

function proseReader(format: string, label: string, extension: RegExp, plain: (text: string) => string): Reader {
  return {
    format,
    label,
    recognises: (_head, name) => extension.test(name),
    async *read(chunks, { name }) {
      let whole = "";
      for await (const chunk of chunks) {
        whole += chunk;
        checkTextLength(whole.length);
      }
      const text = withoutStrayCodes(whole)
        .replace(/\r\n?|\f/g, "\n")
        .normalize();
      const [front = "", values = ""] = FRONT_MATTER.exec(text) ?? [];
      const given = (key: string): string | undefined =>
        new RegExp(`^(?:${key}): *["'[]?(.+?)["'\\]]?[ \\t]*$`, "im").exec(values)?.[1];
      const blocks = readBlocks(text.slice(front.length), plain);
      const title = given("title") ?? takeTitle(blocks) ?? name.replace(extension, "");
      // Only a DOI on a line of its own near the top: any other may be a cited paper's.
      const doi = blocks
        .slice(0, 4)
        .find(({ text, location }) => location === OPENING && /^doi\b/i.test(text) && readDoi(text))?.text;
      const fields = { title, authors: given("authors?"), date: given("date|year"), doi: given("doi") ?? doi };
      const record = fullTextRecord({ ...fields, journal: given("journal"), pmid: given("pmid") }, outline(blocks));
      yield "reason" in record
        ? { kind: "skipped", line: 1, ...record }
        : { kind: "record", evidence: record, line: 1 };
    },
  };
}

export const textReader = proseReader("text", "plain text (.txt)", /\.txt$/i, (text) => text);
export const markdownReader = proseReader("markdown", "Markdown (.md)", /\.md$/i, withoutMarkdown);

function withoutMarkdown(text: string): string {
  return markupToLine(
    text
      .replace(/^(?:> ?)+/, "")
      .replace(/!?\[([^[\]]{0,500})\]\([^()]{0,2000}\)/g, "$1")
      .replace(/(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*`]{1,1000}?)(?<=\S)\1(?![\w*])/g, "$2")
      .replace(/\\([!-/:-@[-`{-~])/g, "$1"),
  );
}

/** Removes the first block if it is a heading of the author's own, or a short line that is no sentence. */
function takeTitle(blocks: Block[]): string | undefined {
  const [first] = blocks;
  if (!first || partNamed(first.text) || first.aside) return undefined;
  if (!first.level && (blocks.length === 1 || first.text.length > LONGEST_TITLE || /\. \p{Lu}/u.test(first.text))) {
    return undefined;
  }
  if (first.level || !first.text.endsWith(".")) blocks.shift();
  for (const block of blocks) if (block.location === first.text) block.location = OPENING;
  return first.text;
}

function readBlocks(text: string, plain: (text: string) => string): Block[] {
  const blocks: Block[] = [];
  const lines = text.split("\n").map((line) => line.trim());
  let location = OPENING;
  let open: Block | undefined;
  for (const [at, line] of lines.entries()) {
    const heading = asHeading(line, lines[at + 1] ?? "", !open);
    if (heading) {
      location = plain(heading.text).replace(/:$/, "") || location;
      blocks.push({ text: location, location, level: heading.level });
    }
    if (heading || !/[\p{L}\p{N}]/u.test(line) || line.startsWith("```")) open = undefined;
    else if (line.startsWith("|")) {
      blocks.push({ text: line.replace(/^\| *| *\|$/g, ""), location, aside: "table" });
      open = undefined;
    } else if (open && !LIST_ITEM.test(line) && !startsAnew(line)) open.text += ` ${line}`;
    else {
      open = { text: line.replace(/^[-*+•] +/, ""), location };
      blocks.push(open);
    }
  }
  return blocks.map((block) => (block.level ? block : { ...block, text: plain(block.text) }));
}

/** With no empty line above it, a line starts a paragraph only by a label such as "Results:". */
function startsAnew(line: string): boolean {
  const label = /^\**([\p{L} ]{3,30})\**:/u.exec(line)?.[1] ?? "";
  return partNamed(label) !== undefined || /^doi$/i.test(label);
}

function asHeading(line: string, next: string, standsFirst: boolean): { text: string; level: number } | undefined {
  const [, hashes, text = ""] = HASH_HEADING.exec(line) ?? [];
  if (hashes) return { text: text.replace(/ #+$/, ""), level: hashes.length };
  if (!line || line.length > LONGEST_TITLE) return undefined;
  if (standsFirst && UNDERLINE.test(next)) return { text: line, level: next.startsWith("=") ? 1 : 2 };
  // "results." may be the wrapped end of a sentence.
  return /^\P{L}*\p{Lu}[^|]*[^.|]$/u.test(line) && partNamed(line) ? { text: line, level: 2 } : undefined;
}
