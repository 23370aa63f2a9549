import type { Run } from "../domain/run.js";
import type { TrialReport, TrialRow } from "../domain/trial-report.js";
import type { Weighing } from "../judges/builtin/weigh.js";

/** The registered trials that are about the question, stopped ones too. */
export function reportTrials(_run: Run, { studies }: Weighing): TrialReport {
  const trials = studies
    .filter(({ excluded }) => excluded !== "off-topic")
    .flatMap(({ records, excluded }) =>
      records.flatMap(({ registration, citation: { nctId, title } }): TrialRow[] => {
        if (!registration || !nctId) return [];
        const { status, whyStopped, enrollment, hasResults } = registration;
        const unpublished = hasResults ? "posted" : "not-checked";
        const published = excluded !== "no-results" && excluded !== "retracted";
        return [{ nctId, title, status, whyStopped, enrollment, results: published ? "published" : unpublished }];
      }),
    );
  return { trials };
}
