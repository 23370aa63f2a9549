import type { EmbeddingService } from "../../domain/embeddings.js";
import type { Evidence } from "../../domain/evidence.js";
import { similarity } from "../../models/embeddings/vectors.js";
import { isGeneric, outside } from "../../text/mentions.js";
import { termUnits } from "../../text/terms.js";
import { words } from "../../text/words.js";
import { armsIn } from "./cast.js";
import { statesResult } from "./change.js";
import { focusOn, passagesOf } from "./focus.js";
import { isFinding, namesOutcome } from "./outcome-names.js";
import type { Focus, Passage, Question } from "./question.js";
import { valenceOf } from "./stance.js";

/** Below this, a proposed name was as often wrong as right. */
const LEAST_SIMILARITY = 0.82;
const LONGEST_PHRASE = 4;
const MOST_PHRASES = 400;
const LONGEST_WAIT_MS = 8000;

/** The runs of words that may name something measured. */
function phrasesIn(passage: Passage, { cast }: Focus): string[] {
  const { text } = passage;
  const tokens = outside(passage.tokens, armsIn(passage, cast)).filter(
    ({ word, unit }) => unit && /^\p{L}{2}/u.test(word) && !statesResult(word),
  );
  const runs: (typeof tokens)[] = [];
  for (const token of tokens) {
    const run = runs.at(-1);
    if (run && /^[ -]?$/.test(text.slice(run.at(-1)?.end, token.start))) run.push(token);
    else runs.push([token]);
  }
  return runs
    .filter((run) => run.length <= LONGEST_PHRASE && !run.every(({ unit }) => isGeneric(unit)))
    .map((run) => text.slice(run[0]?.start, run.at(-1)?.end).toLowerCase());
}

/** A model finds "pain" close to "pain at rest", and "HDL cholesterol" to "LDL cholesterol": neither is another name. */
function mayBeAlias(phrase: string, outcome: string): boolean {
  const [own, asked] = [phrase, outcome].map((term) => termUnits(term).filter((unit) => !isGeneric(unit)));
  const isOnlyPart = own?.every((unit) => asked?.includes(unit));
  const apart = (term: string, other: string): string[] => words(term).filter((word) => !words(other).includes(word));
  return !isOnlyPart && valenceOf(apart(phrase, outcome)) * valenceOf(apart(outcome, phrase)) >= 0;
}

/**
 * The question, with other names for its outcome from the findings of papers that are on it but never use its words.
 * It never downloads a model. Where the model is absent, fails or is slow, the question comes back as it was.
 */
export async function withOutcomeAliases<Asked extends Question>(
  question: Asked,
  evidence: readonly Evidence[],
  embeddings: EmbeddingService,
  options: { signal?: AbortSignal } = {},
): Promise<Asked> {
  const [outcome] = question.outcome;
  if (!outcome || question.kind === "open") return question;
  const papers = evidence.flatMap((record) => {
    const focus = focusOn(record, question);
    if (!focus.onTopic || record.retracted) return [];
    const findings = passagesOf(record).filter(isFinding);
    const phrases = findings.flatMap((passage) => phrasesIn(passage, focus));
    return [
      {
        phrases,
        isNamed: namesOutcome(
          focus.question.outcome,
          findings.filter(({ role }) => role === "result"),
        ),
      },
    ];
  });
  // What one paper reports beside the outcome is another thing.
  const distinct = new Set(papers.filter(({ isNamed }) => isNamed).flatMap(({ phrases }) => phrases));
  const lists = papers.map(({ phrases }) => phrases.filter((each) => !distinct.has(each) && mayBeAlias(each, outcome)));
  const phrases = [...new Set(lists.flat())].slice(0, MOST_PHRASES);
  if (phrases.length === 0) return question;

  const signal = AbortSignal.any([AbortSignal.timeout(LONGEST_WAIT_MS), ...(options.signal ? [options.signal] : [])]);
  const [asked, ...vectors] = await embeddings
    .prepare({ signal, download: "never" })
    .then(() => embeddings.embed([outcome, ...phrases], { signal }))
    .catch(() => []);
  if (!asked) return question;
  const closeness = new Map(vectors.map((vector, at) => [phrases[at], similarity(asked, vector)]));
  const of = (phrase: string): number => closeness.get(phrase) ?? 0;
  const aliases = lists.flatMap((list) =>
    list
      .filter((phrase) => of(phrase) >= LEAST_SIMILARITY)
      .sort((a, b) => of(b) - of(a))
      .slice(0, 1),
  );
  return { ...question, outcome: [...new Set([...question.outcome, ...aliases])] };
}
