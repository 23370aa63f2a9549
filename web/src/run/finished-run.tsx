import { type ReactNode, useCallback } from "react";
import type { Run } from "../../../src/domain/run.js";
import { getPage, startAgain } from "../api/routes.js";
import { ReportView } from "../report/report-view.js";
import { ErrorBoundary } from "../ui/error-boundary.js";
import { openRun } from "../ui/navigation.js";
import { Problem, WhenLoaded } from "../ui/states.js";
import { useAction, useLoad } from "../ui/use-async.js";
import { Downloads } from "./downloads.js";
import { RunHeading } from "./run-heading.js";

const ENDINGS: Partial<Record<Run["status"], string>> = {
  cancelled: "This run was cancelled.",
  interrupted: "This run was interrupted before it finished.",
  failed: "This run failed.",
};

export function FinishedRun({ run }: { run: Run }): ReactNode {
  const { busy, error, perform } = useAction();
  const runAgain = (excluded: string[]): Promise<void> => perform(() => startAgain(run, excluded).then(openRun));

  return (
    <div className={run.report ? undefined : "shell-column"}>
      <RunHeading run={run} />
      {run.status !== "complete" && (
        <div className={`shell-notice ${run.status === "failed" ? "bad" : "warn"}`} role="status">
          <strong>{ENDINGS[run.status]}</strong>
          <p>{run.report ? "The report covers only what had been read by then." : "It has no report."}</p>
          {!run.report && [...new Set(run.warnings)].map((warning) => <p key={warning}>{warning}</p>)}
          <button type="button" className="button no-print" aria-disabled={busy} onClick={() => runAgain([])}>
            Run again
          </button>
        </div>
      )}
      <Problem>{error}</Problem>
      {run.report && <Report run={run} onRerun={runAgain} />}
    </div>
  );
}

function Report({ run, onRerun }: { run: Run; onRerun: (excluded: string[]) => void }): ReactNode {
  const loaded = useLoad(useCallback(() => getPage(run.id), [run.id]));
  return (
    <>
      <Downloads run={run} />
      <ErrorBoundary>
        <WhenLoaded loaded={loaded} what="the report">
          {(page) => <ReportView run={run} page={page} onRerun={onRerun} />}
        </WhenLoaded>
      </ErrorBoundary>
    </>
  );
}
