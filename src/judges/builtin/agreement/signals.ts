import { isSignificant } from "../../../appraisal/estimates.js";
import type { Evidence } from "../../../domain/evidence.js";
import { passagesOf } from "../focus.js";
import type { Passage, Question } from "../question.js";
import { LOOKS_AHEAD } from "./cues.js";
import { partsOf, polarityOf } from "./polarity.js";
import { areKin, keysOf, type Proposition, propositionOf, standIns } from "./proposition.js";

/** One clause of a study's findings, set against the question. */
export type Remark = {
  sentence: string;
  text: string;
  polarity: number;
  /** From 0 to 1: how much of the question it speaks of. */
  closeness: number;
  weight: number;
};

export type Comparison = {
  proposition: Proposition;
  conclusions: Remark[];
  results: Remark[];
  /** The keys of a text, with those that its abbreviations stand for. */
  keysFor: (text: string) => Set<string>;
};

/** Each later sentence of a conclusion is more often advice or an aside. */
const LATER = 0.65;
/** These sentences correct or sum up the one before, and count as much. */
const TURNS = /^(?:however|nevertheless|therefore|thus|hence|in conclusion|we conclude)\b/i;
const FLOOR = 0.15;

/** An abstract that draws no conclusion of its own ends on the nearest thing to one. */
function withConclusion(passages: readonly Passage[]): readonly Passage[] {
  if (passages.some(({ role }) => role === "conclusion")) return passages;
  const last = passages.findLast(({ role }) => role === "result");
  return last ? [...passages, { ...last, role: "conclusion" }] : passages;
}

export function compare(record: Evidence, question: Question): Comparison {
  const passages = withConclusion(passagesOf(record));
  const proposition = propositionOf(question);
  const aliases = standIns(record.content, question);
  const keysFor = (text: string): Set<string> =>
    new Set(
      keysOf(text).flatMap((key) => [
        key,
        ...(aliases.get(key) ?? []),
        ...proposition.topic.filter((each) => areKin(each, key)),
      ]),
    );
  const wanted = [...new Set([...proposition.topic, ...proposition.claim])];
  const worth = (keys: readonly string[]): number =>
    keys.reduce((sum, key) => sum + (proposition.claim.includes(key) ? 1 : 0.5), 0);

  const remarks = (wantedRole: string, decay: number): Remark[] =>
    passages
      .filter(({ role }) => role === wantedRole)
      .flatMap(({ text: sentence }, at) =>
        partsOf(sentence)
          .filter(({ text }) => !LOOKS_AHEAD.test(text.toLowerCase()))
          .map(({ text, prominence }) => {
            const place = TURNS.test(sentence) ? Math.max(0, at - 1) : at;
            const keys = keysFor(text);
            const closeness = worth(wanted.filter((key) => keys.has(key))) / Math.max(1, worth(wanted));
            const tested = wantedRole === "result" && isSignificant(sentence) === false && text === sentence;
            const polarity = polarityOf(tested ? `no difference ${text}` : text, proposition);
            return {
              sentence,
              text,
              polarity,
              closeness,
              weight: (FLOOR + closeness) ** 2 * prominence * decay ** place,
            };
          }),
      )
      .sort((a, b) => b.weight - a.weight);
  return { proposition, conclusions: remarks("conclusion", LATER), results: remarks("result", 1), keysFor };
}

function mean(remarks: readonly Remark[]): number {
  const total = remarks.reduce((sum, { weight }) => sum + weight, 0);
  return total === 0 ? 0 : remarks.reduce((sum, { weight, polarity }) => sum + weight * polarity, 0) / total;
}

/** The few numbers from which agreement is judged. */
export function signalsOf({ proposition: { sense, isSceptical }, conclusions, results }: Comparison) {
  const heaviest = conclusions[0]?.weight ?? 1;
  return {
    bias: 1,
    conclusion: mean(conclusions),
    objection: Math.max(0, ...conclusions.map(({ polarity, weight }) => -polarity * Math.sqrt(weight / heaviest))),
    results: mean(results),
    sceptical: Number(isSceptical),
    demanding: Number(sense === "sound" || sense === "same"),
  };
}

export type Signals = ReturnType<typeof signalsOf>;
