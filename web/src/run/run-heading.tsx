import type { ReactNode } from "react";
import type { Run } from "../../../src/domain/run.js";
import { Title } from "../ui/title.js";
import { dateAndTime, MODES, sourceName } from "../ui/words.js";

export function RunHeading({ run }: { run: Run }): ReactNode {
  const mode = MODES.find((it) => it.mode === run.mode)?.name ?? run.mode;
  return (
    <>
      <p className="run-kicker">
        {mode} mode · {run.request.sources.map(sourceName).join(", ")} · {dateAndTime(run.createdAt)}
      </p>
      <Title>{run.question}</Title>
    </>
  );
}
