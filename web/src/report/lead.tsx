import type { ReactNode } from "react";
import type { Certainty } from "../../../src/domain/certainty.js";
import type { Run } from "../../../src/domain/run.js";
import type { PageBlock } from "../../../src/report/page.js";
import { EarlierVersion } from "../run/versions.js";
import { renderBlocks } from "./blocks.js";
import { inOrder } from "./inlines.js";

const LEVELS: Certainty[] = ["very-low", "low", "moderate", "high"];

/** All that comes before the first section, with the answer, its certainty and the missing trials set apart. */
export function Lead({ run, blocks }: { run: Run; blocks: readonly PageBlock[] }): ReactNode {
  const { report, mode } = run;
  if (!report) return renderBlocks(blocks);
  const withRole = (wanted: PageBlock["role"]): PageBlock[] => blocks.filter(({ role }) => role === wanted);
  const [answer, certainty, missing] = [withRole("answer"), withRole("certainty"), withRole("missing")];
  const changes = blocks.slice(
    0,
    blocks.findIndex(({ role }) => role === "answer"),
  );
  const level = report.certainty ? LEVELS.indexOf(report.certainty) : -1;
  return (
    <>
      {changes.length > 0 && (
        <section
          className={run.changes?.unchecked.length === 0 ? "changes" : "changes incomplete"}
          aria-label="What changed"
        >
          {renderBlocks(changes)}
          <EarlierVersion run={run} />
        </section>
      )}
      <section className="lead" aria-label="Answer">
        <div>{renderBlocks(answer)}</div>
        {certainty.length > 0 && (
          <div>
            <span className="pips" aria-hidden="true">
              {inOrder(LEVELS, (_, at) => (
                <span className={at <= level ? "filled" : undefined} />
              ))}
            </span>
            {renderBlocks(certainty)}
          </div>
        )}
        {mode !== "repurpose" && (
          <div className={report.trialSummary?.overdue.trials ? "overdue" : undefined}>
            {renderBlocks(missing)}
            {missing.length === 0 && (
              <p className="missing">
                <strong>Missing results:</strong> Not checked, as no trial registry was searched.
              </p>
            )}
          </div>
        )}
      </section>
      {renderBlocks(blocks.filter((block) => ![...changes, ...answer, ...certainty, ...missing].includes(block)))}
    </>
  );
}
