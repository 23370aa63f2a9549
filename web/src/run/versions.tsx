import type { ReactNode } from "react";
import type { Run } from "../../../src/domain/run.js";
import { listRuns, updateRun } from "../api/routes.js";
import { linkToRun, openRun } from "../ui/navigation.js";
import { Problem } from "../ui/states.js";
import { useAction, useLoad } from "../ui/use-async.js";
import { dateAndTime } from "../ui/words.js";

/** Where a complete run stands among its versions, and the way to a new one. */
export function Versions({ run }: { run: Run }): ReactNode {
  const { busy, error, perform } = useAction();
  const newer = useLoad(listRuns).value?.find(
    ({ previousId, status }) => previousId === run.id && status === "complete",
  );
  return (
    <>
      <div className="run-bar run-versions no-print">
        {newer ? (
          <p className="run-superseded">
            There is a <a href={linkToRun(newer.id)}>newer version</a>, of {dateAndTime(newer.createdAt)}.
          </p>
        ) : (
          <p className="shell-hint">An update searches again and saves a new version. This one is kept.</p>
        )}
        <button
          type="button"
          className="button"
          aria-disabled={busy}
          onClick={() => perform(() => updateRun(run.id).then(openRun))}
        >
          Update
        </button>
      </div>
      <Problem>{error}</Problem>
    </>
  );
}

export function EarlierVersion({ run: { previousId } }: { run: Run }): ReactNode {
  return (
    previousId && (
      <p className="no-print">
        <a href={linkToRun(previousId)}>Open the earlier version</a>
      </p>
    )
  );
}
