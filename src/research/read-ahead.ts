import { setImmediate as letRepliesIn } from "node:timers/promises";
import { readFiguresOf, wantsPool } from "../analysis/pool/pool-trials.js";
import type { Evidence } from "../domain/evidence.js";
import type { Question } from "../judges/builtin/question.js";
import { weighEvidence } from "../judges/builtin/weigh.js";

/**
 * Spends the wait for a run's last replies on reading its trials' figures, which pooling then finds remembered.
 * Nothing waits for it, and it ends once `stop` aborts.
 */
export function readAhead(evidence: readonly Evidence[], question: Question, stop: AbortSignal): void {
  async function read(): Promise<void> {
    for (const study of weighEvidence(evidence, question).studies) {
      await letRepliesIn();
      if (stop.aborted) return;
      readFiguresOf(study, question);
    }
  }
  // Pooling meets any fault again, and reports it.
  if (wantsPool(question)) read().catch(() => {});
}
