import type { ReactNode } from "react";
import type { ImportedFile } from "../../../src/library/import-files.js";
import { countOf } from "../../../src/text/phrases.js";

export type Outcome = Pick<ImportedFile, "path"> & Partial<ImportedFile>;

const OPEN_UP_TO = 5;

/** The server words its advice for the command line. */
const inWordsOfThePage = (error: string): string =>
  error.replace(/name its encoding: --encoding .*/, "choose its text encoding above and add it again.");

export function ImportResult({ outcome }: { outcome: Outcome }): ReactNode {
  const { path, read = 0, added = 0, duplicates, deleted, skipped = [], error } = outcome;
  const counts = [
    `${countOf(read, "record")} read`,
    `${added.toLocaleString("en-US")} added`,
    duplicates && countOf(duplicates, "duplicate"),
    deleted && `${deleted} deleted`,
  ];
  return (
    <li>
      <strong>{path}</strong>
      {(read > 0 || !error) && <p className="shell-hint">{counts.filter(Boolean).join(", ")}</p>}
      {error && <p className="library-fault">{inWordsOfThePage(error)}</p>}
      {skipped.length > 0 && (
        <details className="library-details" open={skipped.length <= OPEN_UP_TO}>
          <summary>{skipped.length} skipped</summary>
          <ul>
            {skipped.map(({ where, reason }) => (
              <li key={where + reason}>
                {where}: {reason}
              </li>
            ))}
          </ul>
        </details>
      )}
    </li>
  );
}
