import type { ReactNode } from "react";
import type { Line } from "../../../src/report/document.js";
import type { PageBlock } from "../../../src/report/page.js";
import { countOf } from "../../../src/text/phrases.js";
import { ForestPlot } from "./forest-plot.js";
import { Citation, inOrder, renderLine } from "./inlines.js";
import { Scroller } from "./scroller.js";

type BlockOf<Type> = Extract<PageBlock, { type: Type }>;

const LONG_CELL = 60;
const MANY_COLUMNS = 7;
const lengthOf = (line: Line = []): number =>
  line.map((inline) => (typeof inline === "string" ? inline : "code" in inline ? inline.code : "")).join("").length;
const hasLabel = ([first]: Line): boolean => typeof first === "object" && "strong" in first;

function renderList({ items, ordered, role }: BlockOf<"list">): ReactNode {
  const List = ordered ? "ol" : "ul";
  return (
    <List className={role ?? (!ordered && items.every(({ line }) => hasLabel(line)) ? "labelled" : undefined)}>
      {inOrder(items, ({ line, quotes = [] }, at) => (
        <li>
          {role === "references" && <Citation number={at + 1} />}
          <span>{renderLine(line)}</span>
          {inOrder(quotes, (quote) => (
            <blockquote>{renderLine(quote)}</blockquote>
          ))}
        </li>
      ))}
    </List>
  );
}

function renderTable({ header, rows }: BlockOf<"table">): ReactNode {
  const isProse = (column: number): boolean => rows.some((cells) => lengthOf(cells[column]) > LONG_CELL);
  const isWide = header.length >= MANY_COLUMNS || header.some((_, at) => isProse(at));
  return (
    <Scroller label={`Table: ${header.join(", ")}`}>
      <table className={isWide ? "wide" : undefined}>
        <thead>
          <tr>
            {inOrder(header, (title, at) => (
              <th scope="col" className={isProse(at) ? "prose" : undefined}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {inOrder(rows, (cells) => (
            <tr>
              {inOrder(cells, (cell, at) => (
                <td data-label={header[at]}>
                  <div>{renderLine(cell)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function renderSearches(table: BlockOf<"table">): ReactNode {
  return (
    <details>
      <summary>{countOf(table.rows.length, "search", "searches")}, with each query and its hits</summary>
      {renderTable(table)}
    </details>
  );
}

function renderBlock(block: PageBlock): ReactNode {
  switch (block.type) {
    case "heading": {
      const Heading = `h${block.level}` as const;
      return <Heading>{block.text}</Heading>;
    }
    case "paragraph":
      return <p className={block.role}>{renderLine(block.line)}</p>;
    case "list":
      return renderList(block);
    case "table":
      return block.role === "searches" ? renderSearches(block) : renderTable(block);
    case "code":
      return <pre>{block.text}</pre>;
    case "plot":
      return <ForestPlot title={block.title} svg={block.svg} />;
  }
}

export const renderBlocks = (blocks: readonly PageBlock[]): ReactNode => inOrder(blocks, renderBlock);
