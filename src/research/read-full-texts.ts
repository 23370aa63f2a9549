import { z } from "zod";
import { trialsAmong } from "../analysis/pool/eligibility.js";
import { wantsPool } from "../analysis/pool/pool-trials.js";
import { type Evidence, type Passage, PassageSchema } from "../domain/evidence.js";
import { type FullTextTool, offersFullText } from "../domain/full-text.js";
import { sourceInProse } from "../domain/source-names.js";
import { groupIntoStudies } from "../evidence/studies.js";
import type { Question } from "../judges/builtin/question.js";
import { weighEvidence } from "../judges/builtin/weigh.js";
import type { RunContext } from "./context.js";

export type FullTexts = { fullTexts: Record<string, Passage[]>; warnings: string[] };

/** Each paper's whole text, from the first of the tools that has it. */
export async function readFullTexts(
  papers: readonly Evidence[],
  tools: readonly FullTextTool[],
  { journal, budget }: Pick<RunContext, "journal" | "budget">,
): Promise<FullTexts> {
  async function read(paper: Evidence): Promise<{ id: string; passages: Passage[]; warning?: string }> {
    let warning: string | undefined;
    for (const tool of tools) {
      const reply = await journal.record({
        kind: "full-text",
        request: [tool.name, paper.id],
        schema: z.array(PassageSchema),
        perform: (usage) =>
          budget.within(() =>
            tool.fetchFullText(paper, { signal: budget.signal, onRequest: () => void usage.requests++ }),
          ),
      });
      if (reply.error)
        warning = `A full text could not be read from ${sourceInProse(tool.name)}. ${reply.error.message}`;
      else if (reply.value.length > 0) return { id: paper.id, passages: reply.value };
    }
    return { id: paper.id, passages: [], warning };
  }
  const all = await Promise.all(papers.map(read));
  return {
    fullTexts: Object.fromEntries(all.flatMap(({ id, passages }) => (passages.length > 0 ? [[id, passages]] : []))),
    warnings: all.flatMap(({ warning }) => warning ?? []),
  };
}

/** The full texts under the ids that their papers have now: a record that is merged with another copy may get a new one. */
export function followMerges(
  fullTexts: FullTexts["fullTexts"] | undefined,
  before: readonly Evidence[],
  after: readonly Evidence[],
): FullTexts["fullTexts"] {
  const kept = Object.entries(fullTexts ?? {}).flatMap(([id, passages]) => {
    const paper = before.find((record) => record.id === id);
    const isCopy = (record: Evidence): boolean =>
      paper?.passages?.length ? record.content === paper.content && !record.registration : false;
    const now = after.find((record) => record.id === id) ?? after.find(isCopy);
    return now ? [[now.id, passages]] : [];
  });
  return Object.fromEntries(kept);
}

/** The user's own copies of the papers that may be pooled, or whose registered outcomes can be checked. They cost no request. */
export function readOwnTrialReports(
  evidence: readonly Evidence[],
  question: Question,
  context: RunContext,
): Promise<FullTexts> {
  const library = context.tools.filter(offersFullText).filter(({ name }) => name === "library");
  const papers = groupIntoStudies(evidence)
    .filter((records) => records.some(({ registration }) => registration?.primaryOutcomes?.length))
    .flatMap((records) => records.filter(({ registration }) => !registration));
  const trials =
    library.length > 0 && wantsPool(question) ? trialsAmong(weighEvidence(evidence, question).studies, question) : [];
  const poolable = trials.flatMap(({ reports }) => reports.filter(({ registration }) => !registration));
  return readFullTexts([...new Set([...papers, ...poolable])], library, context);
}
