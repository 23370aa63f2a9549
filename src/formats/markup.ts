import { decodeHTMLStrict } from "entities";
import { type Element, flatten } from "./markup-tree.js";

const anyOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join("|")})$`);

const STYLE = anyOf(`a b i u em strong span font small big tt pre italic bold underline sc scp monospace ext-link
  xref uri named-content styled-content inline-formula`);
const BLOCK = anyOf("p br div sec abstract ul ol li list list-item blockquote cite table tbody thead tr");
const CELL = anyOf("td th");
const HEADING = anyOf("h[1-6] title");
const SHAPED = anyOf(`sub sup math semantics annotation none mi mn mo mtext mspace mrow mstyle msub msup msubsup mover
  munder munderover mfrac msqrt mroot mfenced mmultiscripts mprescripts mtable mtr mtd`);
// Attributes must be name=value, so that "a<b and c>d" is not a tag.
const TAG = /<(\/?)(?:(?:jats|mml):)?([a-z][a-z\d-]*)(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*\s*(\/?)>/gi;
const OTHER_NAMES: Record<string, string> = { inf: "sub", subscript: "sub", superscript: "sup" };
const LABEL_END = "\uE000";
const MAX_DEPTH = 50;

/**
 * Plain text from text with tags and entities, escaped tags too. Only known tags are removed, so "p <.05" and ">5"
 * stay. Powers become Unicode, and a heading starts a line "LABEL: text".
 */
export function markupToText(markup: string): string {
  const text = /[<&]/.test(markup) ? flatten(parse(decodeHTMLStrict(markup))) : markup;
  return text
    .replace(/\uE000[\s:]*/g, ": ")
    .split("\n")
    .map(oneLine)
    .filter(Boolean)
    .join("\n");
}

/** As `markupToText`, for a title or a name. */
export function markupToLine(markup: string): string {
  return /[<&]/.test(markup) ? markupToText(markup).replaceAll("\n", " ") : oneLine(markup);
}

// Thin and non-breaking spaces stay: they hold figures such as "1 062" together.
function oneLine(text: string): string {
  return text.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, " ").trim();
}

function parse(markup: string): Element {
  const root: Element = { name: "", attributes: {}, children: [] };
  const open: Element[] = [];
  const add = (node: Element | string): number => (open.at(-1) ?? root).children.push(node);
  let position = 0;
  for (const { 0: tag, 1: closing, 2: written = "", 3: empty, index } of markup.matchAll(TAG)) {
    const lowerCase = written.toLowerCase();
    const name = Object.hasOwn(OTHER_NAMES, lowerCase) ? String(OTHER_NAMES[lowerCase]) : lowerCase;
    add(markup.slice(position, index));
    position = index + tag.length;
    if (BLOCK.test(name)) add("\n");
    else if (CELL.test(name)) add(" ");
    else if (!SHAPED.test(name) && !HEADING.test(name)) add(STYLE.test(name) ? "" : tag);
    else if (closing) close(open, name);
    else if (open.length < MAX_DEPTH) {
      // An element gets its name when it closes: an unclosed <sup> must not raise the rest of the abstract.
      const element: Element = { name: empty ? name : "", attributes: { opened: name }, children: [] };
      add(element);
      if (!empty) open.push(element);
    }
  }
  add(markup.slice(position));
  return root;
}

function close(open: Element[], name: string): void {
  const depth = open.findLastIndex((element) => element.attributes.opened === name);
  const [element] = depth < 0 ? [] : open.splice(depth);
  if (!element) return;
  element.name = name;
  if (!HEADING.test(name)) return;
  const label = sectionLabel(flatten(element));
  element.children = [label ? `\n${label}${LABEL_END}` : "\n"];
}

/** A section's heading in capitals and without its colon; empty for one that says nothing. */
export function sectionLabel(heading: string): string {
  const label = oneLine(heading)
    .replace(/ ?[:.]$/, "")
    .replace(/[a-zà-öø-þ]+/g, (letters) => letters.toUpperCase());
  return /^(?:UNLABELL?ED|ABSTRACT)$/.test(label) ? "" : label;
}
