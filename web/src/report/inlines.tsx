import { Children, type ReactNode, useContext, useRef } from "react";
import type { Inline, Line } from "../../../src/report/document.js";
import type { Source } from "../../../src/report/page/sources.js";
import { SourceContext } from "./source-context.js";

/** For lists that never change their order, whose place is their key. */
export const inOrder = <Item,>(items: readonly Item[], render: (item: Item, at: number) => ReactNode): ReactNode =>
  Children.toArray(items.map(render));

export function OutsideLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(to)) return children;
  return (
    <a href={to} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

type SourceButtonProps = { source: Source; quotes?: string[]; className: string; label?: string; children: ReactNode };

export function SourceButton({ source, quotes, className, label, children }: SourceButtonProps): ReactNode {
  const { opened, open } = useContext(SourceContext);
  const button = useRef<HTMLButtonElement>(null);
  return (
    <button
      ref={button}
      type="button"
      className={className}
      aria-label={label}
      aria-haspopup="dialog"
      aria-expanded={opened !== undefined && opened.opener === button.current}
      onClick={({ currentTarget }) => open({ source, quotes, opener: currentTarget })}
    >
      {children}
    </button>
  );
}

export function Citation({ number, quotes }: { number: number; quotes?: string[] }): ReactNode {
  const source = useContext(SourceContext).sources[number - 1];
  if (!source) return `[${number}]`;
  return (
    <SourceButton source={source} quotes={quotes} className="cite" label={`Source ${number}: ${source.name}`}>
      {number}
    </SourceButton>
  );
}

function renderInline(inline: Inline): ReactNode {
  if (typeof inline === "string") return inline;
  if ("strong" in inline) return <strong>{inline.strong}</strong>;
  if ("code" in inline) return <code>{inline.code}</code>;
  if ("cite" in inline) return <Citation number={inline.cite} quotes={inline.quotes?.map(({ text }) => text)} />;
  return <OutsideLink to={inline.link}>{inline.text}</OutsideLink>;
}

export const renderLine = (line: Line): ReactNode => inOrder(line, renderInline);
