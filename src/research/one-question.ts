import { checkTrials } from "./check-trials.js";
import { completeFindings } from "./complete-findings.js";
import { heardNothing, type Mode } from "./mode.js";
import { NO_FINDINGS, researchSimply } from "./simple-mode.js";
import { writeReport } from "./write-report.js";

/** One question, searched in a plain loop while its registered trials are looked up. */
export const simpleMode: Mode = {
  async gather(understanding, context, keep) {
    let findings = NO_FINDINGS;
    const question = { ...understanding, text: context.request.question };
    const [stopReason, trials] = await together(
      researchSimply(understanding, context, (latest) => {
        findings = latest;
        return keep(latest);
      }),
      checkTrials(question, { ...context, journal: context.journal.branch("trials") }),
    );
    if (!heardNothing(findings)) await keep(await completeFindings(findings, trials, understanding, context));
    return stopReason;
  },
  write: writeReport,
};

/** As `Promise.all`, but it waits for both even if one fails, so that nothing is left writing to the run. */
export async function together<First, Second>(
  first: Promise<First>,
  second: Promise<Second>,
): Promise<[First, Second]> {
  await Promise.allSettled([first, second]);
  return Promise.all([first, second]);
}
