import type { TrialRow } from "../domain/trial-report.js";
import type { WeighedStudy } from "../judges/builtin/weigh.js";

/** The registered trials that are about the question, stopped ones too. */
export function listTrials(studies: readonly WeighedStudy[]): TrialRow[] {
  return studies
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
}
