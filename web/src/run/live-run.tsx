import { type ReactNode, useEffect, useState } from "react";
import type { Run } from "../../../src/domain/run.js";
import { followRun, type NumberedEvent } from "../api/follow-run.js";
import { cancelRun } from "../api/routes.js";
import { Problem } from "../ui/states.js";
import { useAction } from "../ui/use-async.js";
import { RunHeading } from "./run-heading.js";

const STEP_NAMES: Record<NumberedEvent["type"], string> = {
  started: "Start",
  searching: "Search",
  search_complete: "Found",
  judging: "Weigh",
  judge_complete: "Weighed",
  looping: "Go on",
  hypothesizing: "Mechanism",
  analyzing: "Analyse",
  analysis_complete: "Analysed",
  synthesizing: "Write",
  complete: "Done",
  error: "Stopped",
};

export function LiveRun({ run, onEnd }: { run: Run; onEnd: () => void }): ReactNode {
  const [events, setEvents] = useState<NumberedEvent[]>([]);
  const [connected, setConnected] = useState(true);
  const cancelling = useAction();

  useEffect(() => {
    const leaving = new AbortController();
    followRun(run.id, {
      signal: leaving.signal,
      onEvent: (event) => setEvents((earlier) => [...earlier, event]),
      onConnection: setConnected,
    }).then(() => leaving.signal.aborted || onEnd());
    return () => leaving.abort();
  }, [run.id, onEnd]);

  const waiting = run.status === "queued" ? "Waiting for its turn…" : "Researching…";
  return (
    <div className="shell-column">
      <RunHeading run={run} />
      <div className="run-bar">
        <p className="shell-loading" role="status">
          {!connected ? "The connection was lost. Trying again…" : events.length > 0 ? "Researching…" : waiting}
        </p>
        <button
          type="button"
          className="button no-print"
          aria-disabled={cancelling.busy}
          onClick={() => cancelling.perform(() => cancelRun(run.id))}
        >
          {cancelling.busy ? "Cancelling…" : "Cancel run"}
        </button>
      </div>
      <Problem>{cancelling.error}</Problem>
      <div role="log" aria-label="Progress">
        <ol className="run-steps">
          {events.map(({ number, type, message }) => (
            <li key={number}>
              <span aria-hidden="true">{STEP_NAMES[type]}</span>
              <span>{message}</span>
            </li>
          ))}
        </ol>
      </div>
      <p className="shell-hint">You can leave or reload this page. The run goes on, and is kept under Past runs.</p>
    </div>
  );
}
