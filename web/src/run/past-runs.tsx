import { type ReactNode, useEffect, useRef, useState } from "react";
import type { RunSummary } from "../../../src/domain/run.js";
import { isActive } from "../api/follow-run.js";
import { deleteRun, listRuns } from "../api/routes.js";
import { linkToRun } from "../ui/navigation.js";
import { Empty, Problem, WhenLoaded } from "../ui/states.js";
import { Title } from "../ui/title.js";
import { useAction, useLoad } from "../ui/use-async.js";
import { dateAndTime, modeName, STATUS_NAMES } from "../ui/words.js";

const REFRESH_MS = 3000;

export function PastRuns(): ReactNode {
  const loaded = useLoad(listRuns);
  const { error, perform } = useAction();
  const [deleted, setDeleted] = useState("");
  const note = useRef<HTMLParagraphElement>(null);
  const anyActive = loaded.value?.some(isActive);

  useEffect(() => {
    if (!anyActive) return;
    const timer = setInterval(loaded.reload, REFRESH_MS);
    return () => clearInterval(timer);
  }, [anyActive, loaded.reload]);

  function remove({ id, question }: RunSummary): void {
    if (!confirm(`Delete this run and its report for good?\n\n${question}`)) return;
    perform(async () => {
      await deleteRun(id);
      setDeleted(`Deleted: ${question}`);
      note.current?.focus();
      loaded.reload();
    });
  }

  return (
    <div className="shell-column">
      <Title>Past runs</Title>
      <p className="shell-hint" role="status" tabIndex={-1} ref={note}>
        {deleted}
      </p>
      <Problem>{error}</Problem>
      <WhenLoaded loaded={loaded} what="past runs">
        {(runs) =>
          runs.length === 0 ? (
            <Empty title="No runs yet">
              <p>Every run is saved here, with its report and sources.</p>
              <a className="button primary" href="#/">
                Ask a question
              </a>
            </Empty>
          ) : (
            <ul className="shell-list">
              {runs.map((run) => (
                <Row
                  key={run.id}
                  run={run}
                  isSuperseded={runs.some(({ previousId, status }) => previousId === run.id && status === "complete")}
                  onDelete={() => remove(run)}
                />
              ))}
            </ul>
          )
        }
      </WhenLoaded>
    </div>
  );
}

function Row({
  run,
  isSuperseded,
  onDelete,
}: {
  run: RunSummary;
  isSuperseded: boolean;
  onDelete: () => void;
}): ReactNode {
  return (
    <li className="run-row">
      <div>
        <a className="shell-entry" href={linkToRun(run.id)}>
          {run.question}
        </a>
        <p className="shell-hint">
          <span className={`run-status ${run.status}`}>{STATUS_NAMES[run.status]}</span>
          {run.answer && (
            <>
              {" "}
              · Answer: <strong>{run.answer.replace("-", " ")}</strong>
            </>
          )}
          {run.mode && ` · ${modeName(run.mode)} mode`} · {dateAndTime(run.createdAt)}
          {run.previousId && " · Update"}
          {isSuperseded && " · Has a newer version"}
        </p>
      </div>
      {!isActive(run) && (
        <button type="button" className="button no-print" aria-label={`Delete: ${run.question}`} onClick={onDelete}>
          Delete
        </button>
      )}
    </li>
  );
}
