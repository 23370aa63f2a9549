import { type ReactNode, useCallback } from "react";
import type { Run } from "../../../src/domain/run.js";
import { getPage, resumeRun, startAgain, startRun, updateRun } from "../api/routes.js";
import { ReportView } from "../report/report-view.js";
import { ErrorBoundary } from "../ui/error-boundary.js";
import { openRun } from "../ui/navigation.js";
import { Problem, WhenLoaded } from "../ui/states.js";
import { useAction, useLoad } from "../ui/use-async.js";
import { Downloads } from "./downloads.js";
import { RunHeading } from "./run-heading.js";
import { EarlierVersion, Versions } from "./versions.js";

const ENDINGS: Partial<Record<Run["status"], string>> = {
  cancelled: "This run was cancelled.",
  interrupted: "This run was interrupted before it finished.",
  failed: "This run failed.",
};

export function FinishedRun({ run, onResumed }: { run: Run; onResumed: () => void }): ReactNode {
  const { busy, error, perform } = useAction();
  const runAgain = (excluded: string[]): Promise<void> => perform(() => startAgain(run, excluded).then(openRun));
  const resume = (): Promise<void> => perform(() => resumeRun(run.id).then(onResumed));
  const updateAgain = (id: string): Promise<void> => perform(() => updateRun(id).then(openRun));
  const ask = (question: string): Promise<void> => perform(() => startRun({ ...run.request, question }).then(openRun));
  const { previousId } = run;
  const didYouMean = run.report?.didYouMean;

  return (
    <div className={run.report ? undefined : "shell-column"}>
      <RunHeading run={run} />
      {run.status !== "complete" && (
        <div className={`shell-notice ${run.status === "failed" ? "bad" : "warn"}`} role="status">
          <strong>{ENDINGS[run.status]}</strong>
          <p>{run.report ? "The report covers only what had been read by then." : "It has no report."}</p>
          {!run.report && [...new Set(run.warnings)].map((warning) => <p key={warning}>{warning}</p>)}
          {!run.report && <EarlierVersion run={run} />}
          <div className="run-actions no-print">
            {run.stopReason !== "sources-unavailable" && (
              <button type="button" className="button primary" aria-disabled={busy} onClick={resume}>
                Resume
              </button>
            )}
            <button
              type="button"
              className="button"
              aria-disabled={busy}
              onClick={() => (previousId ? updateAgain(previousId) : runAgain([]))}
            >
              {previousId ? "Update again" : "Run again"}
            </button>
          </div>
        </div>
      )}
      {run.status === "complete" && !run.demo && <Versions run={run} />}
      <Problem>{error}</Problem>
      {didYouMean && (
        <div className="run-actions run-suggestion no-print">
          <button type="button" className="button primary" aria-disabled={busy} onClick={() => ask(didYouMean)}>
            Ask instead: {didYouMean}
          </button>
        </div>
      )}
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
