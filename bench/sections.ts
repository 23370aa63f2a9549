// Sentence roles on held-out structured abstracts with their labels removed. Run: npx tsx bench/sections.ts
import { readSentences } from "../src/appraisal/sections.js";
import { stageOf } from "../src/appraisal/sections-wording.js";
import { FITTED_SETS, labelledAbstracts, UNSEEN_SETS } from "./sections-data.js";

type Pair = { truth: string; read: string };

const isFinding = (stage: string): boolean => stage === "result" || stage === "conclusion";
const share = (pairs: Pair[], holds: (pair: Pair) => boolean): string =>
  `${((100 * pairs.filter(holds).length) / pairs.length).toFixed(1)}%`;

console.table(
  [...FITTED_SETS, ...UNSEEN_SETS].map((set) => {
    const pairs = labelledAbstracts(set, "held-out").flatMap((abstract) => {
      const read = readSentences({ content: abstract.map(({ text }) => text).join(" ") });
      const truths = new Map(abstract.map(({ text, stage }) => [text, stage]));
      return read.flatMap(({ text, role }) => {
        const truth = truths.get(text);
        return truth ? [{ truth, read: stageOf(role) }] : [];
      });
    });
    return {
      set,
      sentences: pairs.length,
      right: share(pairs, ({ truth, read }) => truth === read),
      "aim or background as finding": share(
        pairs.filter(({ truth }) => truth === "opening"),
        ({ read }) => isFinding(read),
      ),
      "findings kept": share(
        pairs.filter(({ truth }) => isFinding(truth)),
        ({ read }) => isFinding(read),
      ),
    };
  }),
);
