import { piecesOf } from "./asides.js";
import { isDirection, tokenize } from "./tokens.js";

const PIVOT = /^(?:than|versus|vs|compared|relative|superior|inferior)$/;
const BEFORE_NAME =
  /^(?:[.(]|an?|the|that|those|to|with|in|of|for|on|after|among|did|groups?|arms?|patients|participants|subjects|receiving|given)$/;
const ENDS_STATEMENT = /^(?:;|but|whereas|while|however|although)$/;

/** `before` holds the words ahead of "than", and `reference` the name that follows it. */
type Comparison = { reference: string; before: string[]; directions: string; figures: string[]; isNull: boolean };

function comparisonsIn(text: string): Comparison[] {
  const pieces = piecesOf(text);
  return pieces.flatMap((piece, at) => {
    if (!PIVOT.test(piece)) return [];
    const start = pieces.findLastIndex((word, place) => place < at && ENDS_STATEMENT.test(word)) + 1;
    const end = pieces.findIndex((word, place) => place > at && ENDS_STATEMENT.test(word));
    const statement = pieces.slice(start, end < 0 ? undefined : end);
    const reference = statement.find(
      (word, place) =>
        place > at - start &&
        (!BEFORE_NAME.test(word) || (word === "a" && /^(?:group|arm)$/.test(statement[place - 1] ?? ""))),
    );
    if (!reference) return [];
    const tokens = tokenize(statement.join(" "));
    return {
      reference,
      before: pieces.slice(start, at),
      directions: tokens.flatMap(({ kind }) => (isDirection(kind) ? kind : [])).join(),
      figures: statement.filter((word) => /^\d/.test(word)),
      isNull: tokens.some(({ kind }) => kind === "negation" || kind === "same"),
    };
  });
}

/**
 * Why the claim has two arms in each other's place, if it has. It goes by position, since names such as "group A" and
 * "the study group" are words that the other rules pass over.
 */
export function checkNamedArms(claim: string, sentences: string): string | undefined {
  const [claimed, quoted] = [comparisonsIn(claim), comparisonsIn(sentences)];
  const count = (all: Comparison[], name: string) => all.filter(({ reference }) => reference === name).length;
  for (const said of claimed) {
    if (/^\d/.test(said.reference) || count(claimed, said.reference) <= count(quoted, said.reference)) continue;
    const found = quoted.find(
      ({ reference, before, directions, figures, isNull }) =>
        !isNull &&
        before.includes(said.reference) &&
        said.before.includes(reference) &&
        count(claimed, reference) < count(quoted, reference) &&
        // "B was worse than A" is faithful, and so is "B and A" with their figures turned round too.
        directions === said.directions &&
        (directions !== "" || figures.join() === said.figures.join()),
    );
    if (found) {
      return `The claim compares with "${said.reference}", but the source with "${found.reference}". The groups are swapped: keep each on its own side of the comparison.`;
    }
  }
  return undefined;
}
