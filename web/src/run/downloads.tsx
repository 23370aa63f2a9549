import type { ReactNode } from "react";
import type { Run } from "../../../src/domain/run.js";
import { downloadRun } from "../api/routes.js";
import { Problem } from "../ui/states.js";
import { useAction } from "../ui/use-async.js";

const FORMATS = [
  { format: "html", name: "HTML", holds: "The report in one file, with plots and quotes" },
  { format: "docx", name: "Word", holds: "The report, to edit" },
  { format: "md", name: "Markdown", holds: "The report as plain text" },
  { format: "ris", name: "RIS", holds: "References, for a reference manager" },
  { format: "bibtex", name: "BibTeX", holds: "References, for LaTeX" },
  { format: "csv", name: "Records CSV", holds: "Every record found, and why it was used or not" },
  { format: "inputs", name: "Figures CSV", holds: "The figures that were pooled" },
  { format: "bundle", name: "Bundle", holds: "All that the run read, to rebuild the report elsewhere" },
];

export function Downloads({ run }: { run: Run }): ReactNode {
  const { busy, error, perform } = useAction();
  const lacks: Record<string, boolean> = { inputs: !run.report?.analyses.length, bundle: run.status !== "complete" };
  const formats = FORMATS.filter(({ format }) => !lacks[format]);
  return (
    <>
      <fieldset className="run-downloads no-print" aria-label="Download" aria-busy={busy}>
        <span aria-hidden="true">Download</span>
        {formats.map(({ format, name, holds }) => (
          <button key={format} type="button" title={holds} onClick={() => perform(() => downloadRun(run.id, format))}>
            {name}
          </button>
        ))}
        <button type="button" className="run-print" onClick={() => print()}>
          Print
        </button>
      </fieldset>
      <Problem>{error}</Problem>
    </>
  );
}
