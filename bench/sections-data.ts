import { splitByLabels } from "../src/appraisal/sections-labels.js";
import { STAGES, type Stage } from "../src/appraisal/sections-model.js";
import { stageOf } from "../src/appraisal/sections-wording.js";
import { readSharedRows } from "../test/support/shared-data.js";

export type LabelledAbstract = { text: string; stage: Stage }[];

export const FITTED_SETS = ["abstracts/trial-reports", "abstracts/medline-2000", "abstracts/drug-mechanisms"];
export const UNSEEN_SETS = ["verdicts/pubmedqa", "abstracts/lecanemab"];

/** Abstracts whose authors labelled all four stages. One in five of a fitted set is held out, by PMID. */
export function labelledAbstracts(set: string, part: "fit" | "held-out"): LabelledAbstract[] {
  return readSharedRows(`${set}.jsonl.gz`)
    .filter(({ pmid }) => (UNSEEN_SETS.includes(set) || Number(pmid) % 5 === 0) === (part === "held-out"))
    .flatMap(({ abstract }) => {
      const body = splitByLabels(abstract ?? "").filter(({ allowed }) => !allowed?.includes("other"));
      const sentences = body.flatMap(({ text, allowed }) => {
        const [stage, ...others] = new Set(allowed?.map(stageOf));
        return stage && stage !== "other" && others.length === 0 ? [{ text, stage }] : [];
      });
      const complete = STAGES.every((stage) => sentences.some((sentence) => sentence.stage === stage));
      return complete && sentences.length === body.length ? [sentences] : [];
    });
}
