import { completeFindings } from "./complete-findings.js";
import { heardNothing, type Mode } from "./mode.js";
import { searchBesideTrials } from "./search-beside-trials.js";
import { NO_FINDINGS, researchSimply } from "./simple-mode.js";
import { writeReport } from "./write-report.js";

/** One question, searched in a plain loop while its registered trials are looked up. */
export const simpleMode: Mode = {
  async gather(understanding, context, keep) {
    let findings = NO_FINDINGS;
    const { found, trials, lookedUp } = await searchBesideTrials(
      (onFirstPapers) =>
        researchSimply(understanding, context, (latest) => {
          findings = latest;
          onFirstPapers(latest.evidence);
          return keep(latest);
        }),
      understanding,
      context,
    );
    if (!heardNothing(findings)) await keep(await completeFindings(findings, trials, understanding, context, lookedUp));
    return found;
  },
  write: writeReport,
};
