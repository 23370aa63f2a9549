import { type ReactNode, useContext, useState } from "react";
import type { Source } from "../../../src/report/page/sources.js";
import type { PageStudy } from "../../../src/report/page/studies.js";
import { countOf, formatCount } from "../../../src/text/phrases.js";
import { Citation, SourceButton } from "./inlines.js";
import { Scroller } from "./scroller.js";
import { SourceContext } from "./source-context.js";

type Row = PageStudy & { source: Source; numbers: number[] };
type Column = { title: string; numeric?: boolean; sortBy(row: Row): string | number | null };
type Order = { column: Column; descending: boolean };

const FIRST_ROWS = 20;
const COLUMNS: Column[] = [
  { title: "Study", sortBy: ({ source }) => source.name },
  { title: "Year", numeric: true, sortBy: ({ year }) => year },
  { title: "Design", sortBy: ({ design }) => design },
  { title: "Participants", numeric: true, sortBy: ({ participants }) => participants },
  { title: "Reading", sortBy: ({ reading }) => reading || null },
  { title: "Counted", sortBy: ({ counted, note }) => `${counted ? 0 : 1} ${note}` },
];

/** What is unknown comes last, whichever way the column runs. */
function sortRows(rows: Row[], { column, descending }: Order): Row[] {
  return rows.toSorted((one, other) => {
    const [a, b] = [column.sortBy(one), column.sortBy(other)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (descending ? -1 : 1) * `${a}`.localeCompare(`${b}`, "en", { numeric: true });
  });
}

function StudyCells({ row }: { row: Row }): ReactNode {
  const { source, numbers, year, design, participants, reading, counted, note } = row;
  return (
    <>
      <th scope="row">
        <SourceButton source={source} className="study-name">
          {source.name}
        </SourceButton>{" "}
        {numbers.map((number) => (
          <Citation key={number} number={number} />
        ))}
        <span className="study-title">{source.title.text}</span>
        {source.flags.length > 0 && (
          <span className={source.retracted ? "study-flags retracted" : "study-flags"}>{source.flags.join(". ")}</span>
        )}
      </th>
      <td className="numeric">{year}</td>
      <td>{design}</td>
      <td className="numeric">{participants === null ? "not found" : formatCount(participants)}</td>
      <td>{reading}</td>
      <td>
        <strong>{counted ? "Yes" : "No"}</strong>
        {note && <span className="study-note">{note}</span>}
      </td>
    </>
  );
}

type Props = { studies: readonly PageStudy[]; onRerun?(excludedEvidenceIds: string[]): void };

export function StudiesTable({ studies, onRerun }: Props): ReactNode {
  const { sources, citedCount } = useContext(SourceContext);
  const [order, setOrder] = useState<Order>();
  const [showsAll, setShowsAll] = useState(false);
  const [excluded, setExcluded] = useState<readonly string[]>([]);
  const rows = studies.flatMap((study): Row[] => {
    const places = study.evidenceIds.map((id) => sources.findIndex((source) => source.id === id));
    const source = sources[places[0] ?? -1];
    return source ? [{ ...study, source, numbers: places.filter((at) => at < citedCount).map((at) => at + 1) }] : [];
  });
  const chosen = rows.filter(({ source }) => excluded.includes(source.id));
  const toggle = (id: string): void =>
    setExcluded(excluded.includes(id) ? excluded.filter((each) => each !== id) : [...excluded, id]);
  const sortOn = (column: Column): void =>
    setOrder({ column, descending: order?.column === column ? !order.descending : column.numeric === true });
  const direction = order?.descending ? "descending" : "ascending";

  return (
    <>
      <p>
        {countOf(rows.length, "study", "studies")} read, {formatCount(rows.filter(({ counted }) => counted).length)}{" "}
        counted.
        {onRerun && <span className="no-print"> Tick any that should not count, and run the question again.</span>}
      </p>
      <Scroller label="Table of studies">
        <table className="studies">
          <thead>
            <tr>
              {onRerun && (
                <th scope="col" className="no-print">
                  Exclude
                </th>
              )}
              {COLUMNS.map((column) => (
                <th
                  key={column.title}
                  scope="col"
                  className={column.numeric ? "numeric" : undefined}
                  aria-sort={order?.column === column ? direction : undefined}
                >
                  <button type="button" className="study-sort" onClick={() => sortOn(column)}>
                    {column.title}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {(order ? sortRows(rows, order) : rows).map((row, at) => (
              <tr key={row.source.id} className={showsAll || at < FIRST_ROWS ? undefined : "folded"}>
                {onRerun && (
                  <td className="no-print">
                    <input
                      type="checkbox"
                      aria-label={`Exclude ${row.source.name}`}
                      checked={excluded.includes(row.source.id)}
                      onChange={() => toggle(row.source.id)}
                    />
                  </td>
                )}
                <StudyCells row={row} />
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <div className="study-actions no-print">
        {rows.length > FIRST_ROWS && (
          <button type="button" className="button" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? `Show the first ${FIRST_ROWS}` : `Show all ${formatCount(rows.length)} studies`}
          </button>
        )}
        {chosen.length > 0 && (
          <button
            type="button"
            className="button primary"
            onClick={() => onRerun?.(chosen.flatMap(({ evidenceIds }) => evidenceIds))}
          >
            Run again without {countOf(chosen.length, "study", "studies")}
          </button>
        )}
      </div>
    </>
  );
}
