import type { ReactNode } from "react";
import type { Run } from "../../../src/domain/run.js";
import { sourceName } from "../../../src/domain/source-names.js";
import { countOf } from "../../../src/text/phrases.js";
import { Title } from "../ui/title.js";
import { dateAndTime, modeName } from "../ui/words.js";

export function RunHeading({ run }: { run: Run }): ReactNode {
  const mode = modeName(run.mode);
  const { sources, exclude } = run.request;
  return (
    <>
      <p className="run-kicker">
        {run.demo ? "Demo · Sample library" : `${mode} mode · ${sources.map(sourceName).join(", ")}`} ·{" "}
        {dateAndTime(run.createdAt)}
        {run.changes && ` · Version ${run.changes.version}`}
        {exclude.length > 0 && <strong> · {countOf(exclude.length, "record")} excluded by you</strong>}
      </p>
      <Title>{run.mode === "repurpose" ? `Drugs that might be repurposed for ${run.question}` : run.question}</Title>
    </>
  );
}
