import type { Evidence } from "../domain/evidence.js";
import type { Figures } from "../domain/figures.js";
import { focusOn, termsIn } from "../judges/builtin/focus.js";
import type { Question } from "../judges/builtin/question.js";
import { remembered } from "../judges/builtin/remember.js";
import { stems } from "../text/words.js";
import { type Document, documentOfRecord } from "./extract/document.js";
import { readBareRatio } from "./extract/from-prose.js";
import { readPosted } from "./extract/from-registry.js";
import { outcomeReader } from "./extract/outcome.js";
import { chooseReading, readersFor, readingsIn } from "./extract/read-document.js";
import { agrees, distinctQuotes, type Readers, type Reading } from "./extract/reading.js";

// A question that names no outcome has each trial read for a score of them, most of which it never mentions.
const opened = new WeakMap<Evidence, { document: Document; vocabulary: Set<string> }>();

function open(record: Evidence): { document: Document; vocabulary: Set<string> } {
  const known = opened.get(record);
  if (known) return known;
  const document = documentOfRecord(record);
  const texts = [
    ...document.statements.map(({ text }) => text),
    ...document.tables.flatMap(({ caption, lines }) => [caption, ...lines.flatMap(({ cells }) => cells)]),
  ];
  const read = { document, vocabulary: new Set(texts.flatMap(stems)) };
  opened.set(record, read);
  return read;
}

/** A record made ready to be read for a question, with the record's own names for the arms. */
export function prepare(record: Evidence, question: Question): { document: Document; readers: Readers } {
  const { document } = open(record);
  const intervention = termsIn(record, question, "intervention");
  const comparator = termsIn(record, question, "comparator");
  return { document, readers: readersFor(document, { ...question, intervention, comparator }, question.text) };
}

/** Counts take a ratio from elsewhere in the paper if there is just one for that time, and it agrees with them. */
function withRatio(reading: Reading, all: readonly Reading[], document: Document, readers: Readers): Reading {
  const { counts } = reading;
  if (reading.ratio || !counts) return reading;
  const bare = document.statements.flatMap((statement) => {
    const found = readBareRatio(statement, readers);
    return found ? { ...found, quotes: [statement.quote] } : [];
  });
  const offers = [...all, ...bare].filter(
    ({ ratio, timePoint }) => ratio && (!timePoint || timePoint.days === reading.timePoint?.days),
  );
  const [offer] = offers;
  if (!offer?.ratio || offers.some(({ ratio }) => ratio?.value !== offer.ratio?.value) || !agrees(offer.ratio, counts))
    return reading;
  return { ...reading, ratio: offer.ratio, quotes: distinctQuotes([...reading.quotes, offer.quotes[0]]) };
}

export function toFigures(
  record: Evidence,
  question: Question,
  reading: Omit<Reading, "excerpt" | "inAbstract">,
): Figures {
  const { counts, ratio, outcome, timePoint, quotes, derived, origin } = reading;
  const comparator = reading.comparator || (question.comparator[0] ?? "control");
  return { evidenceId: record.id, counts, ratio, outcome, timePoint, comparator, quotes, derived, origin };
}

/**
 * One study's figures for the question's comparison and outcome, by rules alone; undefined unless they are beyond
 * doubt. Whether the study may be pooled (its design, its people, a retraction) is for the caller to say.
 */
export const extractFigures = remembered(readFigures);

function readFigures(record: Evidence, question: Question): Figures | undefined {
  if (question.intervention.length === 0 || question.outcome.length === 0) return undefined;
  if (record.registration && !record.registration.results) return undefined;
  const { document, vocabulary } = open(record);
  const outcome = outcomeReader(question, document, question.text);
  if (record.registration) return readPosted(record, focusOn(record, question), outcome);
  if (!outcome.mayBeIn(vocabulary)) return undefined;
  const { readers } = prepare(record, question);
  const readings = readingsIn(document, readers);
  const chosen = chooseReading(readings);
  return chosen && toFigures(record, question, withRatio(chosen, readings, document, readers));
}
