// A judge's answers against labelled questions. Run: npx tsx bench/verdicts.ts [options] [set...]
//   --judge auto|model|huggingface|builtin   as for `research` (default: builtin), with the model of your settings
//   --tuning                                 the parts that rules may be tuned on, in place of those held out
//   --errors                                 with --tuning, each miss
//   --embeddings                             the built-in judge with your embedding model, which must be here already
//   --max N                                  the first N questions of each set
import { parseArgs } from "node:util";
import { getEmbeddingService } from "../src/app/embeddings.js";
import type { JudgeChoice } from "../src/app/judge-choice.js";
import { selectJudge } from "../src/app/select-judge.js";
import { loadSettings } from "../src/app/settings.js";
import { CertaintySchema } from "../src/domain/certainty.js";
import { BuiltinJudgeHandler } from "../src/judges/builtin/builtin-judge.js";
import { weighEvidence } from "../src/judges/builtin/weigh.js";
import { rateCertainty } from "../src/judges/certainty/rate.js";
import { createJudgeHandler } from "../src/judges/create-judge.js";
import { readQuestion } from "../src/planning/read-question.js";
import { type Case, VERDICT_SETS } from "./verdicts-data.js";

const { values: flags, positionals: named } = parseArgs({
  allowPositionals: true,
  options: {
    judge: { type: "string", default: "builtin" },
    tuning: { type: "boolean", default: false },
    errors: { type: "boolean", default: false },
    embeddings: { type: "boolean", default: false },
    max: { type: "string" },
  },
});
const chosen = selectJudge({ choice: flags.judge as JudgeChoice, offline: false }, loadSettings());
if (flags.embeddings) await getEmbeddingService().prepare({ download: "never" });
const judge = flags.embeddings
  ? new BuiltinJudgeHandler({ embeddings: getEmbeddingService() })
  : (chosen.judge ?? createJudgeHandler(chosen));

const OPPOSITE: Record<string, string> = { yes: "no", no: "yes", higher: "lower", lower: "higher" };
const percent = (part: number, whole: number): string => `${((100 * part) / Math.max(1, whole)).toFixed(1)}%`;

async function score(name: string, cases: Case[]) {
  const results = [];
  for (const each of cases) {
    const { answer, judge: by } = await judge.assess(each.question, each.evidence);
    results.push({ ...each, said: answer ?? "open", by });
    if (process.stderr.isTTY) process.stderr.write(`\r${name}: ${results.length} of ${cases.length}\x1b[K`);
    if (flags.tuning && flags.errors && answer !== each.answer)
      console.log(`${each.id} | ${each.answer}, said ${answer} | ${each.question}`);
  }
  const share = (holds: (result: (typeof results)[number]) => boolean): string =>
    percent(results.filter(holds).length, results.length);
  const abstains = (answer: string): boolean => ["uncertain", "insufficient", "open"].includes(answer);
  return {
    set: name,
    questions: cases.length,
    right: share(({ said, answer }) => said === answer),
    opposite: share(({ said, answer }) => said === OPPOSITE[answer]),
    "other wrong answer": share(({ said, answer }) => said !== answer && said !== OPPOSITE[answer] && !abstains(said)),
    "wrongly unsure": share(({ said, answer }) => said !== answer && abstains(said)),
    "judged by": [...new Set(results.map(({ by }) => by))].join(", "),
  };
}

/** Certainty is always rated by code. This sets it beside the reviewers' own, where both give one. */
function scoreCertainty(cases: Case[]): void {
  const rank = (level: string): number => (CertaintySchema.options as string[]).indexOf(level.replace(" ", "-"));
  const gaps = cases.flatMap(({ question: text, evidence, certainty }) => {
    const question = { ...readQuestion(text), text };
    const rating = certainty ? rateCertainty(weighEvidence(evidence, question), question) : undefined;
    return rating && certainty ? [rank(rating.certainty) - rank(certainty)] : [];
  });
  const count = (holds: (gap: number) => boolean): number => gaps.filter(holds).length;
  if (gaps.length === 0) return;
  console.log(
    `Certainty, in ${gaps.length} questions: the same level in ${count((gap) => gap === 0)}, higher in ` +
      `${count((gap) => gap > 0)}, lower in ${count((gap) => gap < 0)}; over a level off in ${count((gap) => Math.abs(gap) > 1)}.`,
  );
}

const table = [];
for (const [name, load] of Object.entries(VERDICT_SETS)) {
  if (named.length > 0 && !named.includes(name)) continue;
  const cases = load(flags.tuning).slice(0, flags.max ? Number(flags.max) : undefined);
  table.push(await score(name, cases));
  scoreCertainty(cases);
}
console.table(table);
