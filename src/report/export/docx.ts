import {
  BookmarkEnd,
  BookmarkStart,
  Document,
  ExternalHyperlink,
  Footer,
  InternalHyperlink,
  Packer,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from "docx";
import type { Block, Inline, Line } from "../document.js";
import { drawPlot } from "./docx-plot.js";
import { HAIRLINE, MONOSPACE, NO_RULE, NUMBERING, PAGE, RULE, STYLES, TEXT_WIDTH } from "./docx-style.js";
import { referenceListOf, titleOf } from "./outline.js";
import { plainLine, plainLines, webAddress } from "./safe-text.js";

type BlockOf<Type> = Extract<Block, { type: Type }>;

const LONGEST_UNBROKEN_WORD = 16;
const TWIPS_PER_CHARACTER = 95;
const CELL_MARGINS = { top: 60, bottom: 60, left: 0, right: 140 };

const bookmarkOf = (number: number): string => `ref_${number}`;

function wordsOf(inline: Inline): string {
  if (typeof inline === "string") return inline;
  if ("strong" in inline) return inline.strong;
  if ("code" in inline) return inline.code;
  return "cite" in inline ? `[${inline.cite}]` : inline.text;
}

function renderInline(inline: Inline): ParagraphChild {
  const text = plainLine(wordsOf(inline));
  if (typeof inline === "string") return new TextRun(text);
  if ("strong" in inline) return new TextRun({ text, bold: true });
  if ("code" in inline) return new TextRun({ text, font: MONOSPACE });
  const children = [new TextRun({ text, style: "Hyperlink" })];
  if ("cite" in inline) return new InternalHyperlink({ anchor: bookmarkOf(inline.cite), children });
  const link = webAddress(inline.link);
  return link ? new ExternalHyperlink({ link, children }) : new TextRun(text);
}

function renderList({ items, ordered }: BlockOf<"list">, instance: number, isReferences: boolean): Paragraph[] {
  const numbering = ordered ? { reference: "numbers", level: 0, instance } : { reference: "bullets", level: 0 };
  return items.flatMap(({ line, quotes = [] }, at) => {
    // The library's own Bookmark gives every one the same id, and ids must differ.
    const mark = isReferences ? [new BookmarkStart(bookmarkOf(at + 1), at + 1), new BookmarkEnd(at + 1)] : [];
    return [
      new Paragraph({ numbering, children: [...mark, ...line.map(renderInline)] }),
      ...quotes.map((quote) => new Paragraph({ style: "Quote", children: quote.map(renderInline) })),
    ];
  });
}

/** Each column has room for its longest word, and what is left goes to those with the most text. */
function widthsOf({ header, rows }: BlockOf<"table">): number[] {
  const columns = header.map((name, at) => {
    const cells = [name, ...rows.map((row) => (row[at] ?? []).map(wordsOf).join(""))];
    const word = Math.max(...cells.flatMap((cell) => cell.split(" ").map(({ length }) => length)));
    const least = TWIPS_PER_CHARACTER * Math.min(word, LONGEST_UNBROKEN_WORD) + CELL_MARGINS.right;
    return { least, share: (cells.join("").length + 1) ** 0.75 };
  });
  const total = (key: "least" | "share"): number => columns.reduce((sum, column) => sum + column[key], 0);
  const [spare, fit] = [Math.max(0, TEXT_WIDTH - total("least")), Math.min(1, TEXT_WIDTH / total("least"))];
  return columns.map(({ least, share }) => Math.floor(least * fit + (spare * share) / total("share")));
}

function renderTable(block: BlockOf<"table">): Table {
  const columnWidths = widthsOf(block);
  const toRow = (cells: Line[], isHeader: boolean): TableRow =>
    new TableRow({
      tableHeader: isHeader || undefined,
      cantSplit: true,
      children: cells.map(
        (line, at) =>
          new TableCell({
            width: { size: columnWidths[at] ?? 0, type: "dxa" },
            borders: isHeader ? { bottom: RULE } : undefined,
            children: [new Paragraph({ style: "Cell", keepNext: isHeader, children: line.map(renderInline) })],
          }),
      ),
    });
  const header = block.header.map((strong) => [{ strong }]);
  return new Table({
    columnWidths,
    width: { size: TEXT_WIDTH, type: "dxa" },
    layout: "fixed",
    margins: CELL_MARGINS,
    borders: {
      top: RULE,
      bottom: RULE,
      insideHorizontal: HAIRLINE,
      left: NO_RULE,
      right: NO_RULE,
      insideVertical: NO_RULE,
    },
    rows: [toRow(header, true), ...block.rows.map((row) => toRow(row, false))],
  });
}

async function renderBlock(block: Block, at: number, isReferences: boolean): Promise<(Paragraph | Table)[]> {
  switch (block.type) {
    case "heading":
      return [new Paragraph({ heading: `Heading${block.level}`, text: plainLine(block.text) })];
    case "paragraph":
      return [new Paragraph({ children: block.line.map(renderInline) })];
    case "list":
      return renderList(block, at, isReferences);
    case "code": {
      const lines = plainLines(block.text).split("\n");
      const children = lines.map((text, index) => new TextRun({ text, break: index > 0 ? 1 : undefined }));
      return [new Paragraph({ style: "Code", children })];
    }
    case "plot":
      return [await drawPlot(block, at)];
    case "table":
      // A table has no space below it, and Word joins two that touch.
      return [renderTable(block), new Paragraph({ style: "Cell" })];
  }
}

export async function renderDocx(blocks: readonly Block[]): Promise<Uint8Array> {
  const references = referenceListOf(blocks);
  const rendered = await Promise.all(blocks.map((block, at) => renderBlock(block, at, block === references)));
  const folio = new TextRun({ children: ["DeepCritical · ", PageNumber.CURRENT] });
  const footer = new Footer({ children: [new Paragraph({ style: "Footer", children: [folio] })] });
  return Packer.toBuffer(
    new Document({
      title: plainLine(titleOf(blocks)),
      creator: "DeepCritical",
      lastModifiedBy: "DeepCritical",
      styles: STYLES,
      numbering: NUMBERING,
      sections: [{ properties: { page: PAGE }, footers: { default: footer }, children: rendered.flat() }],
    }),
  );
}
