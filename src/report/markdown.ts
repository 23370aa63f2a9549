import type { Run } from "../domain/run.js";
import { forestText } from "../plots/forest-text.js";
import type { Block, Inline, Line } from "./document.js";
import { layOut } from "./layout/lay-out.js";

const PLOT_WIDTH = 96;

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ");

/** Escapes only what could become markup, so that "P<0.001" and "[CI]" stay readable in a terminal. */
function escapeText(text: string): string {
  return oneLine(text).replace(
    /[\\`*|~]|<(?=[a-z/!?])|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])|\](?=[(:[])/giu,
    "\\$&",
  );
}

function renderInline(inline: Inline): string {
  if (typeof inline === "string") return escapeText(inline);
  if ("strong" in inline) return `**${escapeText(inline.strong)}**`;
  if ("cite" in inline) return `[${inline.cite}]`;
  if ("code" in inline) {
    // A code span has no escapes, so what could end it or its table cell is written as text.
    return /^[^`\\|]+$/.test(inline.code) ? `\`${oneLine(inline.code)}\`` : escapeText(inline.code);
  }
  const address = inline.link.replace(/[()<>\s|]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  return inline.text === inline.link
    ? `<${address}>`
    : `[${inline.text.split(/[[\]]/).map(escapeText).join("")}](${address})`;
}

function renderLine(line: Line): string {
  return line
    .map(renderInline)
    .join("")
    .trim()
    .replace(/^(\d*)([#>+-]|(?<=\d)[.)](?= ))/, (start, digits, sign) =>
      digits && !".)".includes(sign) ? start : `${digits}\\${sign}`,
    );
}

function fenced(text: string): string {
  // Longer than any run of backticks inside, which would otherwise close it.
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

function renderBlock(block: Block): string {
  switch (block.type) {
    case "heading":
      return `${"#".repeat(block.level)} ${escapeText(block.text).replace(/#(?= ?$)/, "\\#")}`;
    case "paragraph":
      return renderLine(block.line);
    case "list":
      return block.items
        .map(({ line, quotes = [] }, index) => {
          const item = `${block.ordered ? `${index + 1}.` : "-"} ${renderLine(line)}`;
          const quoted = quotes.map((quote) => `  > ${renderLine(quote)}`).join("\n  >\n");
          return quoted ? `${item}\n${quoted}` : item;
        })
        .join("\n");
    case "code":
      return fenced(block.text.replace(/[^\P{Cc}\n\t]/gu, ""));
    case "plot":
      return fenced(forestText(block.result, PLOT_WIDTH).join("\n"));
    case "table": {
      const rows = [block.header, block.header.map(() => "---"), ...block.rows.map((cells) => cells.map(renderLine))];
      return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
    }
  }
}

export const renderBlocks = (blocks: readonly Block[]): string => `${blocks.map(renderBlock).join("\n\n")}\n`;

/** A run as Markdown: its report, or what is known of it if it has none. */
export function renderMarkdown(run: Run): string {
  return renderBlocks(layOut(run));
}
