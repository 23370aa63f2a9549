import type { ReactNode } from "react";
import type { FlowStep } from "../../../src/report/page/flow.js";
import { formatCount } from "../../../src/text/phrases.js";

export function RecordFlow({ steps }: { steps: readonly FlowStep[] }): ReactNode {
  return (
    <ol className="flow">
      {steps.map(({ count, label, detail, dropped }) => (
        <li key={label}>
          <p>
            <strong>{formatCount(count)}</strong> {label}
            {detail && <small> {detail}</small>}
          </p>
          {dropped.length > 0 && (
            <ul className="flow-dropped" aria-label="Left out at this step">
              {dropped.map((each) => (
                <li key={each.reason}>
                  <strong>{formatCount(each.count)}</strong> {each.reason}
                </li>
              ))}
            </ul>
          )}
        </li>
      ))}
    </ol>
  );
}
