import type { ReactNode } from "react";
import type { Line } from "../../../src/report/document.js";
import type { PageBlock } from "../../../src/report/page.js";
import { Citation, inOrder, renderLine } from "./inlines.js";
import { Scroller } from "./scroller.js";

type BlockOf<Type> = Extract<PageBlock, { type: Type }>;

const LONG_CELL = 60;
const lengthOf = (line: Line = []): number => line.filter((inline) => typeof inline === "string").join("").length;

function renderList({ items, ordered, role }: BlockOf<"list">): ReactNode {
  const List = ordered ? "ol" : "ul";
  return (
    <List className={role}>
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
  return (
    <Scroller label={`Table: ${header.join(", ")}`}>
      <table>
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
              {inOrder(cells, (cell) => (
                <td>{renderLine(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function renderPlot({ title, svg }: BlockOf<"plot">): ReactNode {
  return (
    <figure>
      <Scroller label={`Forest plot: ${title}`}>
        {/* biome-ignore lint/security/noDangerouslySetInnerHtml: our own drawing, in which every label is escaped */}
        <div className="forest" dangerouslySetInnerHTML={{ __html: svg }} />
      </Scroller>
      <figcaption>
        <strong>{title}.</strong> A square is a trial, sized by its weight, and its line the 95% confidence interval.
        The diamond is the pooled result.
      </figcaption>
    </figure>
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
      return renderTable(block);
    case "code":
      return <pre>{block.text}</pre>;
    case "plot":
      return renderPlot(block);
  }
}

export const renderBlocks = (blocks: readonly PageBlock[]): ReactNode => inOrder(blocks, renderBlock);
