import { type ReactNode, useCallback } from "react";
import { isActive } from "../api/follow-run.js";
import { ApiError } from "../api/request.js";
import { getRun } from "../api/routes.js";
import { WhenLoaded } from "../ui/states.js";
import { Title } from "../ui/title.js";
import { useLoad } from "../ui/use-async.js";
import { FinishedRun } from "./finished-run.js";
import { LiveRun } from "./live-run.js";

function explainMissing(error: unknown): never {
  const isMissing = error instanceof ApiError && error.status === 404;
  throw isMissing ? new Error("It was deleted, or the link is incomplete.") : error;
}

export function RunScreen({ id }: { id: string }): ReactNode {
  const loaded = useLoad(useCallback(() => getRun(id).catch(explainMissing), [id]));
  const run = loaded.value;
  if (run)
    return isActive(run) ? (
      <LiveRun run={run} onEnd={loaded.reload} />
    ) : (
      <FinishedRun run={run} onResumed={loaded.reload} />
    );
  return (
    <div className="shell-column">
      {loaded.error && <Title>This run cannot be opened</Title>}
      <WhenLoaded loaded={loaded} what="the run">
        {() => null}
      </WhenLoaded>
      {loaded.error && <a href="#/runs">See past runs</a>}
    </div>
  );
}
