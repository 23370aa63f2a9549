// Fits src/appraisal/sections-weights.json. Run: npx tsx bench/sections-train.ts && npm run format
import { writeFileSync } from "node:fs";
import { featuresOf, readInOrder, STAGES, suitability } from "../src/appraisal/sections-model.js";
import { FITTED_SETS, type LabelledAbstract, labelledAbstracts } from "./sections-data.js";

const KEPT_FEATURES = 2000;
const MIN_SENTENCES = 25;
const EPOCHS = 4;
const RATE = 0.12;
const DECAY = 0.004;

type Example = { features: string[]; stage: number }[];

let seed = 1;
function random(below: number): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % below;
}

/** Unlabelled texts are often partial, so each abstract also appears with stages left out and as a fragment. */
function variants(abstract: LabelledAbstract): LabelledAbstract[] {
  const kept = STAGES.filter(() => random(5) < 3);
  const from = random(abstract.length);
  return [abstract, abstract.filter(({ stage }) => kept.includes(stage)), abstract.slice(from, from + 1 + random(2))];
}

/** AdaGrad on the log-likelihood, over the given features only. */
function train(examples: Example[], vocabulary: string[]): Map<string, number[]> {
  const names = [...STAGES.map((stage) => `after:${stage}`), ...vocabulary];
  const weights = new Map(names.map((name) => [name, STAGES.map(() => 0)]));
  const squares = new Map(names.map((name) => [name, STAGES.map(() => 1)]));
  const nudge = (name: string, errors: number[]): void => {
    const [row, square] = [weights.get(name), squares.get(name)];
    if (!row || !square) return;
    errors.forEach((error, at) => {
      const gradient = error - DECAY * row[at];
      square[at] += gradient ** 2;
      row[at] += (RATE * gradient) / Math.sqrt(square[at]);
    });
  };
  for (let turn = 0; turn < EPOCHS * examples.length; turn++) {
    const example = examples[random(examples.length)];
    const { chances, steps } = readInOrder(
      example.map(({ features }) => suitability(features, weights)),
      weights,
    );
    example.forEach(({ features, stage }, index) => {
      const errors = chances[index].map((chance, at) => Number(at === stage) - chance);
      for (const feature of features) nudge(feature, errors);
      steps[index].forEach((row, from) => {
        const came = example[index - 1]?.stage === from;
        nudge(
          `after:${STAGES[from]}`,
          row.map((chance, at) => Number(came && at === stage) - chance),
        );
      });
    });
  }
  return weights;
}

// Trial reports outnumber the rest, which count twice.
const abstracts = [...FITTED_SETS, ...FITTED_SETS.slice(1)].flatMap((set) => labelledAbstracts(set, "fit"));
const examples = abstracts.flatMap(variants).map((sentences) =>
  sentences.map(({ text, stage }, index) => ({
    features: featuresOf(text, index, sentences.length),
    stage: STAGES.indexOf(stage),
  })),
);
const counts = new Map<string, number>();
for (const { features } of examples.flat()) for (const name of features) counts.set(name, (counts.get(name) ?? 0) + 1);

const common = [...counts.keys()].filter((name) => (counts.get(name) ?? 0) >= MIN_SENTENCES);
console.log(`Fitting ${common.length} features to ${abstracts.length} abstracts`);
const draft = train(examples, common);
const worth = (name: string): number => Math.hypot(...(draft.get(name) ?? [])) * (counts.get(name) ?? 0) ** 0.25;
console.log(`Fitting the best ${KEPT_FEATURES} again`);
const weights = train(
  examples,
  common
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, KEPT_FEATURES)
    .sort(),
);
const rounded = [...weights].map(([name, row]) => [name, row.map((weight) => Number(weight.toFixed(2)))]);
writeFileSync(
  new URL("../src/appraisal/sections-weights.json", import.meta.url),
  JSON.stringify(Object.fromEntries(rounded), null, 2),
);
