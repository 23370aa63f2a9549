import { type ReactNode, useId, useState } from "react";
import type { Run } from "../../../src/domain/run.js";
import type { Role } from "../../../src/report/document.js";
import type { Page, PageBlock } from "../../../src/report/page.js";
import { renderBlocks } from "./blocks.js";
import { inOrder } from "./inlines.js";
import { Lead } from "./lead.js";
import { RecordFlow } from "./record-flow.js";
import { type Opened, SourceContext } from "./source-context.js";
import { SourcePanel } from "./source-panel.js";
import { StudiesTable } from "./studies-table.js";
import { TrialTimeline } from "./trial-timeline.js";
import "./styles/report.css";

type Props = { run: Run; page: Page; onRerun?(excludedEvidenceIds: string[]): void };
type Section = { title: string; role?: Role | "flow"; blocks: PageBlock[] };

function splitAtHeadings({ blocks, flow }: Page): { lead: PageBlock[]; sections: Section[] } {
  const lead: PageBlock[] = [];
  const sections: Section[] = [];
  for (const block of blocks) {
    // The run's screen has its own title.
    if (block.type === "heading" && block.level === 1) continue;
    if (block.type !== "heading" || block.level !== 2) (sections.at(-1)?.blocks ?? lead).push(block);
    else {
      if (block.role === "searches" && flow.length > 0)
        sections.push({ title: "From found to cited", role: "flow", blocks: [] });
      sections.push({ title: block.text, role: block.role, blocks: [] });
    }
  }
  return { lead, sections };
}

function Report({ run, page, onRerun }: Props): ReactNode {
  const [opened, open] = useState<Opened>();
  const id = useId();
  const { sources, citedCount } = page;
  const { lead, sections } = splitAtHeadings(page);

  function goTo(section: number): void {
    // The address's hash is the app's route, so a link to an anchor would leave the report.
    const heading = document.getElementById(`${id}${section}`);
    heading?.focus({ preventScroll: true });
    heading?.scrollIntoView();
  }

  return (
    <SourceContext value={{ sources, citedCount, opened, open }}>
      <div className="report">
        <article>
          <Lead run={run} blocks={lead} />
          {inOrder(sections, ({ title, role, blocks }, at) => (
            <section>
              <h2 id={`${id}${at}`} tabIndex={-1}>
                {title}
              </h2>
              {role === "flow" && <RecordFlow steps={page.flow} />}
              {role === "trials" && <TrialTimeline trials={page.timeline} />}
              {role === "studies" ? <StudiesTable studies={page.studies} onRerun={onRerun} /> : renderBlocks(blocks)}
            </section>
          ))}
        </article>
        <div className="rail no-print">
          {opened && <SourcePanel opened={opened} onClosed={() => open(undefined)} />}
          {sections.length > 1 && (
            <nav className="contents" aria-label="In this report" hidden={opened !== undefined}>
              <p>In this report</p>
              {inOrder(sections, ({ title }, at) => (
                <button type="button" onClick={() => goTo(at)}>
                  {title}
                </button>
              ))}
              {citedCount > 0 && <small>Select a citation’s number to read its quote in the source.</small>}
            </nav>
          )}
        </div>
      </div>
    </SourceContext>
  );
}

/** A run's report. Another run starts afresh, with no source open and no study ticked. */
export const ReportView = (props: Props): ReactNode => <Report key={props.run.id} {...props} />;
