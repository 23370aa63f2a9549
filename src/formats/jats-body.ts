import type { Part, Passage } from "../domain/evidence.js";
import { all, elementsOf, textOf, within } from "./jats-tree.js";
import { sectionLabel } from "./markup.js";
import type { Element } from "./markup-tree.js";
import { cutTable } from "./passages-cut.js";
import { partNamed } from "./passages-parts.js";

type Place = { headings: string[]; part: Part | undefined };

const TEXTS = new Set(["p", "ref", "def-item", "preformat", "verse-group"]);
const FLOATS = new Set(["table-wrap", "table-wrap-group", "fig", "fig-group", "boxed-text", "supplementary-material"]);
const BACK: Record<string, [heading: string, Part]> = {
  "ref-list": ["References", "references"],
  ack: ["Acknowledgements", "other"],
  "fn-group": ["Footnotes", "other"],
  "boxed-text": ["Box", "other"],
};
const MAX_SPAN = 100;

/** The abstract, the body, the back matter and the tables, in paragraphs. Reviews and replies printed with it are not. */
export function readParagraphs(article: Element): Passage[] {
  const abstracts = [...all(article, "front", "article-meta", "abstract"), ...all(article, "body", "abstract")];
  // The others are teasers and summaries for lay readers.
  const abstract = abstracts.find(({ attributes }) => !attributes["abstract-type"]) ?? longest(abstracts);
  const [body] = all(article, "body");
  const opensWithoutHeading = all(body, "sec").some((section) => partOf(section) === "methods");
  return [
    ...readAbstract(abstract).map((text): Passage => ({ location: "Abstract", text, part: "abstract" })),
    ...abstracts.flatMap((other) => (other === abstract ? [] : read(other, { headings: ["Summary"], part: "other" }))),
    ...elementsOf(body)
      .filter(({ name }) => name !== "abstract")
      .flatMap((child) =>
        read(child, { headings: [], part: opensWithoutHeading && child.name === "p" ? "introduction" : undefined }),
      ),
    ...[...all(article, "back"), ...all(article, "floats-group"), ...all(article, "floats-wrap")].flatMap((back) =>
      read(back, { headings: [], part: "other" }),
    ),
  ];
}

const longest = (elements: Element[]): Element | undefined =>
  elements.toSorted((a, b) => textOf(b).length - textOf(a).length)[0];

const headingOf = (element: Element): string => textOf(all(element, "title")[0]).replace(/[.:]$/, "");

function readAbstract(element: Element | undefined): string[] {
  if (!element) return [];
  const lines = elementsOf(element)
    .filter(({ name }) => !["title", "label", "fig", "kwd-group", "sec-meta"].includes(name))
    .flatMap((child) => (child.name === "sec" ? readAbstract(child) : textOf(child) || []));
  const label = element.name === "sec" ? sectionLabel(headingOf(element)) : "";
  if (element.children.some((child) => typeof child === "string" && child.trim())) return [textOf(element)];
  return label && lines.length > 0 ? [`${label}: ${lines.join(" ")}`] : lines;
}

function partOf(section: Element): Part | undefined {
  const types = section.attributes["sec-type"]?.replaceAll("|", " and ") ?? "";
  const part = partNamed(headingOf(section)) ?? partNamed(types);
  return part === "abstract" ? "conclusions" : part;
}

function read(element: Element, place: Place): Passage[] {
  const { name } = element;
  if (name === "table-wrap") return readTable(element);
  if (name === "fig") return [{ location: labelOf(element, "Figure"), text: captionOf(element), part: "other" }];
  if (TEXTS.has(name)) {
    const floats = elementsOf(element).filter((child) => FLOATS.has(child.name));
    const text = textOf({
      ...element,
      children: element.children.filter((child) => !floats.includes(child as Element)),
    });
    const location = place.headings.join(" / ") || "main text";
    return [{ location, text, part: place.part }, ...floats.flatMap((float) => read(float, place))];
  }
  const inner = enter(element, place);
  return elementsOf(element).flatMap((child) => read(child, inner));
}

function enter(element: Element, { headings, part }: Place): Place {
  const [usual, fixed] = Object.hasOwn(BACK, element.name) ? (BACK[element.name] ?? []) : [];
  const heading = headingOf(element) || usual;
  const named = element.name === "sec" ? partOf(element) : undefined;
  // "Main findings" under "Discussion" is still discussion.
  const overrides = named === "references" || (named === "conclusions" && part === "discussion");
  return {
    headings: heading && headings.length < 2 && !headings.includes(heading) ? [...headings, heading] : headings,
    part: fixed ?? (overrides ? named : (part ?? named)),
  };
}

const labelOf = (element: Element, usual: string): string =>
  textOf(all(element, "label")[0]).replace(/[.:]$/, "") || usual;
const captionOf = (element: Element): string => textOf(all(element, "caption")[0]);

/** One row on each line, with " | " between its cells. */
function readTable(wrap: Element): Passage[] {
  const location = labelOf(wrap, "Table");
  const rowsIn = (...names: string[]): string[] => within(wrap, ...names).flatMap(readRows);
  const head = rowsIn("thead");
  const body = within(wrap, "tbody").length > 0 ? rowsIn("tbody", "tfoot") : rowsIn("table").slice(head.length);
  const notes = all(wrap, "table-wrap-foot").map(textOf);
  const caption = [location, captionOf(wrap)].filter(Boolean).join(". ");
  return cutTable([caption, ...head], [...body, ...notes]).map((text) => ({ location, text, part: "table" }));
}

/** A cell that spans several rows is repeated in each, and columns are padded, so that figures stay under their heads. */
function readRows(group: Element): string[] {
  const rows = within(group, "tr", "row");
  const grid: string[][] = rows.map(() => []);
  const span = (value: string | undefined): number => Math.min(MAX_SPAN, Number(value) || 1);
  for (const [at, row] of rows.entries()) {
    let column = 0;
    for (const cell of elementsOf(row)) {
      while (grid[at]?.[column] !== undefined) column++;
      const text = textOf(cell);
      for (const spanned of grid.slice(at, at + span(cell.attributes.rowspan))) {
        for (let step = 0; step < span(cell.attributes.colspan); step++) {
          spanned[column + step] = step === 0 || group.name === "thead" ? text : "";
        }
      }
    }
  }
  return grid
    .filter((cells) => cells.some(Boolean))
    .map((cells) =>
      cells
        .join(" | ")
        .replace(/(?: \| )+$/, "")
        .trim(),
    );
}
