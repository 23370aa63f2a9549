import { asserted, phrases } from "./patterns.js";
import { indexedAs, type Reading, reading, type StudyRecord } from "./record.js";

export type Blinding = "double" | "single" | "open";

const MASKING: Record<string, Blinding> = {
  NONE: "open",
  SINGLE: "single",
  DOUBLE: "double",
  TRIPLE: "double",
  QUADRUPLE: "double",
};

const DOUBLE = phrases(`(?:double|doubly|triple|quadruple)_?(?:blind(?:ed|ly)?|masked|dummy)
  (?:patients|participants),?_(?:\\S+_){0,3}and_(?:\\S+_){1,3}were_(?:all_|both_)?(?:blind(?:ed)?|masked|unaware)`);
const SINGLE = phrases(`single_?(?:blind(?:ed)?|masked)(?!,?_(?:placebo_)?(?:run_in|lead_in|wash_?out|period|phase))
  (?:assessor|observer|investigator|evaluator|rater|examiner|patient|participant)_(?:blind(?:ed)?|masked)`);
const OPEN =
  phrases(`open_label(?:l?ed)?(?!,?_(?:extension|run_in|lead_in)) (?:un|non_?|not_)(?:blind(?:ed)?|masked) not_double_blind
  open,?_(?:trial|study|randomi[sz]ed|prospective|multicent\\w+|parallel|cross_?over|comparative)`);

/** Where a study names several kinds, the title decides; then the strictest, since run-ins and extensions are open. */
export function readBlinding(record: StudyRecord): Reading<Blinding> | undefined {
  const masking = record.registration?.masking;
  const registered = masking ? MASKING[masking.toUpperCase()] : undefined;
  if (registered) return { value: registered, basis: `Masking: ${masking}` };
  return (
    stated(record.title) ??
    stated(record.own) ??
    reading("double", indexedAs(record, /^double-blind method$/i)) ??
    reading("single", indexedAs(record, /^single-blind method$/i))
  );
}

function stated(text: string): Reading<Blinding> | undefined {
  return (
    reading("double", asserted(DOUBLE, text)) ??
    reading("single", asserted(SINGLE, text)) ??
    reading("open", asserted(OPEN, text))
  );
}
