import { type ReactNode, useState } from "react";
import { type Evidence, linkTo, yearOf } from "../../../src/domain/evidence.js";
import { countOf } from "../../../src/text/phrases.js";
import { searchLibrary } from "../api/routes.js";
import { Problem } from "../ui/states.js";
import { useAction } from "../ui/use-async.js";

const MAX_HITS = 20;

function describeHits({ length }: Evidence[]): string {
  if (length === 0) return "Nothing matches. Try fewer words, or another name for the drug or disease.";
  return length === MAX_HITS ? `The best ${MAX_HITS} results` : countOf(length, "result");
}

export function LibrarySearch({ count }: { count: number }): ReactNode {
  const [query, setQuery] = useState("");
  const [hits, setHits] = useState<Evidence[]>();
  const { busy, error, perform } = useAction();
  return (
    <search className="library-search">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          perform(() => {
            setHits(undefined);
            return searchLibrary(query, MAX_HITS).then(setHits);
          });
        }}
      >
        <label className="shell-label" htmlFor="library-query">
          Search {countOf(count, "record")}
        </label>
        <div className="shell-row">
          <input
            id="library-query"
            className="shell-input"
            type="search"
            required
            value={query}
            onChange={({ target }) => setQuery(target.value)}
          />
          <button type="submit" className="button" aria-disabled={busy}>
            Search
          </button>
        </div>
      </form>
      <Problem>{error}</Problem>
      <p className="shell-hint" role="status">
        {busy ? "Searching…" : hits && describeHits(hits)}
      </p>
      <ol className="shell-list">
        {hits?.map((hit) => (
          <Hit key={hit.id} evidence={hit} />
        ))}
      </ol>
    </search>
  );
}

function Hit({ evidence }: { evidence: Evidence }): ReactNode {
  const { title, authors, journal } = evidence.citation;
  const link = linkTo(evidence);
  const byline = [authors.length > 3 ? `${authors[0]} et al.` : authors.join(", "), journal, yearOf(evidence)];
  return (
    <li>
      <p className="shell-entry">
        {evidence.retracted && <strong className="library-fault">Retracted: </strong>}
        {link ? (
          <a href={link} target="_blank" rel="noreferrer">
            {title}
          </a>
        ) : (
          title
        )}
      </p>
      <p className="shell-hint">{byline.filter(Boolean).join(" · ")}</p>
      {evidence.content && (
        <details className="library-details">
          <summary>Text</summary>
          <p>{evidence.content}</p>
        </details>
      )}
    </li>
  );
}
