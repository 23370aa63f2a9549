import { type ReactNode, useContext, useEffect, useId, useLayoutEffect, useRef, useSyncExternalStore } from "react";
import type { MarkedText, Source } from "../../../src/report/page/sources.js";
import { inOrder, OutsideLink } from "./inlines.js";
import { type Opened, SourceContext } from "./source-context.js";

/** The width from which the styles give the source a column of its own. */
const BESIDE = matchMedia("(min-width: 60rem)");
function watchWidth(onChange: () => void): () => void {
  BESIDE.addEventListener("change", onChange);
  return () => BESIDE.removeEventListener("change", onChange);
}

/** A stretch of text with room between its paragraphs. A quote may run across them, so they are not elements. */
const spaceOut = (text: string): ReactNode =>
  inOrder(text.split(/(\n+)/), (part) => (part.startsWith("\n") ? <span className="source-gap" /> : part));

function highlight({ text, marks }: MarkedText): ReactNode {
  const parts: ReactNode[] = [];
  let done = 0;
  for (const { start, end } of marks.toSorted((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    parts.push(spaceOut(text.slice(done, start)), <mark key={end}>{text.slice(Math.max(start, done), end)}</mark>);
    done = end;
  }
  return inOrder([...parts, spaceOut(text.slice(done))], (part) => part);
}

/** Keeps one claim's quotes. A citation without any shows all that the report quotes from the source. */
function narrow(source: Source, quotes: readonly string[] | undefined): Source {
  if (!quotes) return source;
  const own = (text: MarkedText): MarkedText => ({
    ...text,
    marks: text.marks.filter(({ quote }) => quotes.includes(quote)),
  });
  const unplaced = source.unplaced.filter(({ text }) => quotes.includes(text));
  return { ...source, title: own(source.title), texts: source.texts.map(own), unplaced };
}

function describePlace({ title, texts }: Source, isOneClaim: boolean): string {
  const places = new Set([title, ...texts].filter(({ marks }) => marks.length > 0).map(({ location }) => location));
  if (places.size === 0) return "";
  return `${isOneClaim ? "Quoted from" : "All that the report quotes"}: ${[...places].join("; ")}`;
}

function describeRetraction({ retracted, retractionChecked }: Source): string {
  if (retracted || retractionChecked === undefined) return "";
  return retractionChecked ? "No retraction found in Crossref." : "Not checked for retraction against Crossref.";
}

/** Beside the report where there is room, and a modal sheet where there is not. */
export function SourcePanel({ opened, onClosed }: { opened: Opened; onClosed(): void }): ReactNode {
  const { sources, citedCount } = useContext(SourceContext);
  const isBeside = useSyncExternalStore(watchWidth, () => BESIDE.matches);
  const dialog = useRef<HTMLDialogElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const id = useId();
  const source = narrow(opened.source, opened.quotes);
  const number = sources.indexOf(opened.source) + 1;
  const place = describePlace(source, opened.quotes !== undefined);

  function close(): void {
    dialog.current?.close();
    opened.opener.focus();
    onClosed();
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: each citation that is opened scrolls to its own quote
  useLayoutEffect(() => {
    const [panel, text] = [dialog.current, body.current];
    if (!panel || !text) return;
    // `show()` would move the focus, and with it scroll the report away from the claim.
    if (isBeside) panel.open = true;
    else panel.showModal();
    text.focus({ preventScroll: true });
    const quote = text.querySelector("mark");
    text.scrollTop = quote ? quote.offsetTop - text.clientHeight / 4 : 0;
    // Near the top of the report, the panel reaches below the window.
    quote?.scrollIntoView({ block: "nearest" });
    return () => panel.close();
  }, [opened, isBeside]);

  useEffect(() => {
    const closeOnEscape = ({ key }: KeyboardEvent): void => void (key === "Escape" && close());
    document.addEventListener("keydown", closeOnEscape);
    return () => document.removeEventListener("keydown", closeOnEscape);
  });

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a click on the backdrop closes it, as Escape does
    <dialog
      ref={dialog}
      className="source"
      aria-labelledby={id}
      onCancel={close}
      onClick={({ target, currentTarget }) => target === currentTarget && close()}
    >
      <div className="source-head">
        <h2 id={id}>
          {number <= citedCount && <span className="source-number">{number}</span>} {source.name}
        </h2>
        <button type="button" className="button" onClick={close}>
          Close
        </button>
        {source.flags.length > 0 && (
          <ul className={source.retracted ? "source-flags retracted" : "source-flags"}>
            {source.flags.map((flag) => (
              <li key={flag}>{flag}</li>
            ))}
          </ul>
        )}
        {place && <p>{place}</p>}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: arrow keys scroll only what has the focus */}
      <div ref={body} className="source-body" tabIndex={0}>
        <h3>{highlight(source.title)}</h3>
        <p className="aside">{[source.authors, source.published].filter(Boolean).join("\n")}</p>
        {inOrder(source.unplaced, ({ text, location }) => (
          <>
            <h4>{location ?? "Quote"} (could not be placed in the stored text)</h4>
            <blockquote>{text}</blockquote>
          </>
        ))}
        {inOrder(source.texts, (text) => (
          <>
            <h4>{text.location}</h4>
            <p>{highlight(text)}</p>
          </>
        ))}
        {source.texts.length === 0 && <p className="aside">This record has no abstract.</p>}
      </div>
      <div className="source-foot">
        {source.link ? (
          <OutsideLink to={source.link}>Open at {new URL(source.link).hostname}</OutsideLink>
        ) : (
          <span>This record has no link.</span>
        )}
        <span>{describeRetraction(source)}</span>
      </div>
    </dialog>
  );
}
