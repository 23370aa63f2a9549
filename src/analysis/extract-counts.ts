import { z } from "zod";
import { InputError } from "../domain/errors.js";
import type { Counts } from "../domain/figures.js";
import { checkTextLength } from "../formats/passages-cut.js";
import { documentOfText } from "./extract/document.js";
import { chooseReading, readersFor, readingsIn } from "./extract/read-document.js";

const Name = z.string().trim().min(1);
const CountsQuestionSchema = z.object({ intervention: Name, comparator: z.string().trim().default(""), outcome: Name });
export type CountsQuestion = z.input<typeof CountsQuestionSchema>;

export type ExtractedCounts = Counts & {
  /** Stands word for word in the text: a sentence, or a table from its heads down to the row. */
  quote: string;
  /** Every piece of the text that a number came from, those that give the arms' sizes included. */
  quotes: string[];
  /** A count was worked out from a percentage and the arm's size. */
  derived: boolean;
  /** As the text words it. */
  outcome: string;
  timePoint?: string;
};

/**
 * Events and arm sizes from a trial's report in plain text, Markdown or JATS XML; null unless the text gives them
 * beyond doubt. With no comparator, it is placebo or usual care.
 */
export async function extractCounts(text: string, question: CountsQuestion): Promise<ExtractedCounts | null> {
  const { data: asked } = CountsQuestionSchema.safeParse(question);
  if (typeof text !== "string" || !asked) {
    throw new InputError(
      "extractCounts takes a text and { intervention, comparator, outcome }, each a string. Name the intervention and the outcome.",
    );
  }
  checkTextLength(text.length);
  const document = documentOfText(text);
  const readers = readersFor(document, {
    intervention: [asked.intervention],
    comparator: asked.comparator ? [asked.comparator] : [],
    outcome: [asked.outcome],
    condition: [],
  });
  const reading = chooseReading(readingsIn(document, readers));
  if (!reading?.counts) return null;
  const { counts, excerpt, quotes, derived, outcome, timePoint } = reading;
  return {
    ...counts,
    quote: excerpt,
    quotes: quotes.map((quote) => quote.text),
    derived,
    outcome,
    timePoint: timePoint?.text,
  };
}
