import { decodeHTMLStrict } from "entities";
import { SaxesParser } from "saxes";
import { InputError } from "../domain/errors.js";
import { type Element, flatten } from "./markup-tree.js";

const MAX_DEPTH = 200;
const SECTIONS_ALONE = new Set(["abstract", "sec", "body"]);

export type Article = { element: Element; line: number };

/**
 * Each `<article>` in a file, whatever wraps it. An abstract and sections with nothing around them, as text-mining
 * collections have them, are one article. Throws an `InputError`, naming the line, on malformed XML.
 */
export function createArticleParser(): { write(chunk: string): Article[]; end(): Article[] } {
  const parser = new SaxesParser({ fragment: true, xmlns: false } as const);
  // The DTD, which is never fetched, defines HTML's entities.
  parser.ENTITIES = new Proxy({}, { get: (_, name) => decodeHTMLStrict(`&${String(name)};`) });
  const ready: Article[] = [];
  const open: Element[] = [];
  let isFirst = true;
  let line = 1;
  const fail = (problem: string): never => {
    throw new InputError(`Line ${parser.line}: ${problem}. Download the article again.`);
  };
  const addText = (text: string): void => void open.at(-1)?.children.push(text);

  parser.on("error", ({ message }) => {
    // A fragment may have neither, but a whole file has both.
    if (/doctype declaration|XML declaration/i.test(message)) return;
    fail(`malformed or cut-off XML (${message.replace(/^\d+:\d+: |\.$/g, "")})`);
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    if (isFirst && SECTIONS_ALONE.has(name)) open.push({ name: "body", attributes: {}, children: [] });
    isFirst = false;
    if (open.length === 0 && name !== "article") return;
    if (open.length === 0) line = parser.line;
    const element: Element = { name: name.replace(/^oasis:/, ""), attributes, children: [] };
    open.at(-1)?.children.push(element);
    if (open.push(element) > MAX_DEPTH) fail(`elements are nested more than ${MAX_DEPTH} deep`);
  });
  parser.on("closetag", () => {
    const element = open.pop();
    if (element && open.length === 0) ready.push({ element, line });
  });
  return {
    write(chunk) {
      parser.write(chunk);
      return ready.splice(0);
    },
    end() {
      parser.close();
      return open.map((body) => ({ element: { name: "article", attributes: {}, children: [body] }, line: 1 }));
    },
  };
}

export const elementsOf = (parent: Element | undefined): Element[] =>
  parent?.children.filter((child) => typeof child !== "string") ?? [];

/** Follows a path of children, never descendants: those include the ids of other papers. */
export function all(parent: Element | undefined, ...path: string[]): Element[] {
  return path.reduce(
    (level, name) => level.flatMap(elementsOf).filter((child) => child.name === name),
    parent ? [parent] : [],
  );
}

/** The outermost descendants with one of the names. */
export function within(parent: Element | undefined, ...names: string[]): Element[] {
  return elementsOf(parent).flatMap((child) => (names.includes(child.name) ? [child] : within(child, ...names)));
}

const UNREAD = new Set(["tex-math", "object-id", "alt-text", "graphic", "inline-graphic", "media", "contrib-id"]);
const SPACED = /^(?:p|title|label|break|list-item|term|def|disp-formula|surname|given-names|name|pub-id)$/;
const isCitation = (node: Element | string): boolean =>
  typeof node !== "string" &&
  node.name === "xref" &&
  (node.attributes["ref-type"] ?? "bibr") === "bibr" &&
  /^[\d\s,–-]+$/.test(flatten(node));

/** An element's text on one line. A raised reference number becomes "[3]", so that it cannot pass for a power. */
export function textOf(element: Element | undefined): string {
  if (!element) return "";
  return flatten(prepare(element))
    .replace(/[ \t\r\n]+/g, " ")
    .replace(/([.,;:]?) ?\uE001([^\uE002]*)\uE002/g, " [$2]$1")
    .trim();
}

function prepare(node: Element | string): Element | string {
  if (typeof node === "string") return node;
  if (UNREAD.has(node.name)) return "";
  if (node.name.endsWith("math")) return node;
  const [only] = node.children;
  if (node.name === "sup" && node.children.some(isCitation))
    return `\uE001${flatten({ ...node, name: "" }).trim()}\uE002`;
  if (
    node.name === "xref" &&
    typeof only === "object" &&
    only.name === "sup" &&
    isCitation({ ...node, children: only.children })
  ) {
    return `\uE001${flatten({ ...only, name: "" }).trim()}\uE002`;
  }
  const spaced = SPACED.test(node.name);
  const children = node.children.map(prepare);
  if (node.name === "element-citation") return { ...node, children: children.flatMap((child) => [child, " "]) };
  return { ...node, children: spaced ? [" ", ...children, " "] : children };
}
