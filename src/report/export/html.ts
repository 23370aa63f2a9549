import { escapeUTF8 } from "entities";
import { forestSvg } from "../../plots/forest-svg.js";
import type { Block, Inline, Line } from "../document.js";
import { STYLE } from "./html-style.js";
import { referenceListOf, titleOf } from "./outline.js";
import { plainLine, plainLines, webAddress } from "./safe-text.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const text = (words: string): string => escapeUTF8(plainLine(words));

function renderInline(inline: Inline): string {
  if (typeof inline === "string") return text(inline);
  if ("strong" in inline) return `<strong>${text(inline.strong)}</strong>`;
  if ("code" in inline) return `<code>${text(inline.code)}</code>`;
  if ("cite" in inline) return `<a class="cite" href="#ref-${inline.cite}">[${inline.cite}]</a>`;
  const address = webAddress(inline.link);
  return address ? `<a href="${text(address)}" rel="noreferrer">${text(inline.text)}</a>` : text(inline.text);
}

const renderLine = (line: Line): string => line.map(renderInline).join("");

/** On a phone a table or plot scrolls sideways, which a keyboard can do only to what takes focus. */
const wide = (tag: "div" | "figure", inner: string): string =>
  `<${tag} class="wide" tabindex="0">\n${inner}\n</${tag}>`;

function renderBlock(block: Block, isReferences: boolean): string {
  switch (block.type) {
    case "heading":
      return `<h${block.level}>${text(block.text)}</h${block.level}>`;
    case "paragraph":
      return `<p${block.role === "aside" ? ' class="aside"' : ""}>${renderLine(block.line)}</p>`;
    case "list": {
      const items = block.items.map(({ line, quotes = [] }, at) => {
        const quoted = quotes.map((quote) => `<blockquote>${renderLine(quote)}</blockquote>`).join("");
        return `<li${isReferences ? ` id="ref-${at + 1}"` : ""}>${renderLine(line)}${quoted}</li>\n`;
      });
      const tag = block.ordered ? "ol" : "ul";
      return `<${tag}${isReferences ? ' class="references"' : block.role === "warning" ? ' class="warning"' : ""}>\n${items.join("")}</${tag}>`;
    }
    case "code":
      return `<pre><code>${escapeUTF8(plainLines(block.text))}</code></pre>`;
    case "plot":
      return wide("figure", forestSvg(block.result, { title: block.title, colours: "inherit" }));
    case "table": {
      const header = block.header.map((name) => `<th scope="col">${text(name)}</th>`).join("");
      const rows = block.rows.map((row) => `<tr>${row.map((cell) => `<td>${renderLine(cell)}</td>`).join("")}</tr>\n`);
      return wide("div", `<table>\n<thead><tr>${header}</tr></thead>\n<tbody>\n${rows.join("")}</tbody>\n</table>`);
    }
  }
}

/** One page that runs no script and loads nothing. */
export function renderHtml(blocks: readonly Block[]): string {
  const references = referenceListOf(blocks);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text(titleOf(blocks))}</title>
<style>${STYLE}</style>
</head>
<body>
<header>DeepCritical · Evidence report</header>
<main>
${blocks.map((block) => renderBlock(block, block === references)).join("\n")}
</main>
</body>
</html>
`;
}
