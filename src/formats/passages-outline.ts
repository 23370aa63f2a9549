import type { Part, Passage } from "../domain/evidence.js";
import { sectionLabel } from "./markup.js";
import { partNamed } from "./passages-parts.js";

/** A heading or a paragraph of a document that has no markup for its abstract and its parts. */
export type Block = {
  text: string;
  location: string;
  /** Present on a heading; 1 is the highest. */
  level?: number;
  /** For a table or small print, which belongs to no section. */
  aside?: "table" | "other";
};

const ORDER: (Part | undefined)[] = ["introduction", "methods", "results", "discussion", "conclusions"];
const LONGEST_ABSTRACT = 6000;
const LABELLED = /^(\p{Lu}[\p{L} &’']{3,40}?)(?:[:.—]\s*|\s+(?=\p{Lu}))/u;
const ABSTRACT_LABEL = /^(?:Abstract|ABSTRACT|Summary|SUMMARY)(?:\s*[:.—–]\s*|\s+(?=\p{Lu}))/u;
const KEYWORDS = /^key ?words?\b/i;

const labelOf = (text: string): Part | undefined => partNamed(LABELLED.exec(text)?.[1] ?? "");

/** Each paragraph with its part of the paper, which the headings above it tell. */
export function outline(blocks: readonly Block[]): Passage[] {
  const abstract = findAbstract(blocks);
  const open: { level: number; part: Part | undefined }[] = [];
  const hasParts = blocks.some(({ level, text }, at) => level && at >= abstract.end && partNamed(text) === "methods");
  let label = "";
  return blocks.flatMap(({ text, location, level, aside }, at): Passage[] => {
    if (at >= abstract.start && at < abstract.end) {
      if (level) label = partNamed(text) === "abstract" ? "" : sectionLabel(text);
      if (level || aside) return level ? [] : [{ location, text, part: aside }];
      const line = label ? `${label}: ${text}` : text.replace(ABSTRACT_LABEL, "");
      label = "";
      return [{ location, text: line, part: "abstract" }];
    }
    if (level) {
      // A PDF does not show that "Main findings" stands under "Discussion".
      const named = partNamed(text) === "results" && open.at(0)?.part === "discussion" ? "discussion" : partNamed(text);
      while ((open.at(-1)?.level ?? 0) >= level) open.pop();
      open.push({ level, part: named === "abstract" ? undefined : named });
      return [];
    }
    const parts = open.flatMap(({ part }) => part ?? []);
    const part = parts.findLast((each) => ["conclusions", "references", "other"].includes(each)) ?? parts[0];
    if (part === "references") return [{ location, text, part }];
    if (at < abstract.start || KEYWORDS.test(text)) return [{ location, text, part: aside ?? "other" }];
    // Many journals print no heading above the introduction.
    const opens = hasParts && open.length === 0 ? "introduction" : undefined;
    return [{ location, text, part: aside ?? part ?? opens }];
  });
}

/** The blocks from an "Abstract" heading to where the paper starts over; none if that cannot be told. */
function findAbstract(blocks: readonly Block[]): { start: number; end: number } {
  const none = { start: 0, end: 0 };
  const start = blocks.findIndex(({ text, level }) => (level ? partNamed(text) : ABSTRACT_LABEL.test(text)));
  const first = blocks[start];
  if (!first || (first.level && partNamed(first.text) !== "abstract")) return none;
  const labels: (Part | undefined)[] = [];
  let length = 0;
  let end = start + (first.level ? 1 : 0);
  for (let block = blocks[end]; block; block = blocks[++end]) {
    if (block.aside) continue;
    if (length > 0 && endsAbstract(block, blocks[end - 1], labels)) break;
    if (block.level || labelOf(block.text)) labels.push(block.level ? partNamed(block.text) : labelOf(block.text));
    if (!block.level) length += block.text.length;
    if (length > LONGEST_ABSTRACT) return none;
  }
  return { start, end };
}

function endsAbstract({ text, level }: Block, previous: Block | undefined, labels: (Part | undefined)[]): boolean {
  if (KEYWORDS.test(text)) return true;
  const hasConcluded = labels.includes("conclusions") && !previous?.level;
  if (/^(?:clinical )?(?:trial |study )?registration|^funding\b/i.test(text)) return false;
  if (!level) return hasConcluded;
  const part = partNamed(text);
  const goesBack = ORDER.includes(part) && labels.some((label) => ORDER.indexOf(label) >= ORDER.indexOf(part));
  return labels.length === 0 || hasConcluded || goesBack || part === "introduction" || part === "references";
}
