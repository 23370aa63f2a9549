import { InputError } from "../domain/errors.js";
import { formatCount } from "../text/phrases.js";
import { withoutColours } from "./stray-codes.js";

const MAX_LINE_LENGTH = 5_000_000;

/** The numbered lines of a text, whatever its line ends. Unlike `readline`, refuses a line that would fill memory. */
export async function* readLines(chunks: AsyncIterable<string>): AsyncGenerator<{ text: string; line: number }> {
  let line = 0;
  let unfinished = "";
  for await (const chunk of chunks) {
    // A carriage return at the very end may be half of a pair.
    const texts = (unfinished + chunk).split(/\r\n|\n|\r(?!$)/);
    unfinished = texts.pop() ?? "";
    for (const text of texts) yield { text: withoutColours(text), line: ++line };
    if (unfinished.length > MAX_LINE_LENGTH) {
      throw new InputError(
        `Line ${line + 1} has more than ${formatCount(MAX_LINE_LENGTH)} characters. Put one record on each line.`,
      );
    }
  }
  if (unfinished) yield { text: withoutColours(unfinished).replace(/\r$/, ""), line: line + 1 };
}

/** The first part of a text, enough to see how the rest is laid out. */
export async function startOf(chunks: AsyncIterable<string>): Promise<string> {
  for await (const chunk of chunks) return chunk;
  return "";
}
