import type { Counts } from "../../domain/figures.js";
import type { Proposal } from "../../prompts/figures.js";
import { readNumbers } from "../../text/numbers.js";
import { SIDES, type Side } from "./arms.js";
import type { Document, Statement } from "./document.js";
import { readOneArm } from "./from-prose.js";
import { plain } from "./plain.js";
import { readingsIn } from "./read-document.js";
import { countsOf, type Readers, type Reading, sameCounts } from "./reading.js";
import type { Size } from "./values.js";

/** The proposed size, if a quote gives it to this arm: by the rules, or as its turn among the arms that it names. */
function sizeFor(side: Side, counts: Counts, quoted: readonly Statement[], { arms, sizes }: Readers): Size[] {
  const size = side === "intervention" ? counts.nT : counts.nC;
  const known = sizes[side].filter((each) => each.size === size);
  if (sizes[side].length > 0) return known;
  return quoted.flatMap(({ text, quote }) => {
    const numbers = readNumbers(text).filter(({ unit, value }) => !unit && Number.isInteger(value));
    const named = arms.mentions(text);
    const isOwn =
      numbers.length === named.length && named.some(({ arm }, at) => arm === side && numbers[at]?.value === size);
    return isOwn && /\b(?:random|assign|allocat|analy[sz]|enrol)/i.test(text) ? { size, quote } : [];
  });
}

/** Each arm's result in a sentence of its own, at the same time point. */
function acrossSentences(quoted: readonly Statement[], readers: Readers): Reading[] {
  const [treated = [], control = []] = SIDES.map((side) =>
    quoted.flatMap((statement) => {
      const read = readOneArm(statement, side, readers);
      return read ? { read, statement } : [];
    }),
  );
  return treated.flatMap(({ read, statement: { quote, inAbstract } }) =>
    control
      .filter((other) => other.read.timePoint?.days === read.timePoint?.days)
      .map((other) => ({
        fit: read.fit,
        outcome: read.outcome,
        timePoint: read.timePoint,
        ...countsOf(read, other.read, [quote, other.statement.quote]),
        comparator: other.read.name,
        excerpt: quote.text,
        origin: "text" as const,
        inAbstract,
      })),
  );
}

/**
 * The reading that a proposal points to, or why there is none. A model only chooses among sentences, rows and sizes:
 * code reads the numbers again from the record's own words, and they must be the same.
 */
export function checkProposal(proposal: Proposal, document: Document, readers: Readers): Reading | { reason: string } {
  const quotes = proposal.quotes.map(plain).filter(Boolean);
  const isQuoted = (text: string): boolean => quotes.some((quote) => text.includes(quote) || quote.includes(text));
  const whole = [
    ...document.statements.map(({ text }) => text),
    ...document.tables.map(({ source }) => plain(source)),
  ].join(" ");
  if (quotes.length === 0 || !quotes.every((quote) => whole.includes(quote)))
    return { reason: "A quote does not stand in the record." };

  const { counts, ratio } = proposal;
  const quoted = document.statements.filter(({ text }) => isQuoted(text));
  const sizesOf = (side: Side): Size[] => (counts ? sizeFor(side, counts, quoted, readers) : readers.sizes[side]);
  const guided = { ...readers, sizes: { intervention: sizesOf("intervention"), comparator: sizesOf("comparator") } };
  const readings = [
    ...readingsIn({ ...document, statements: quoted }, guided),
    ...acrossSentences(quoted, guided),
  ].filter((reading) => isQuoted(plain(reading.quotes[0]?.text ?? "")));
  const hasRatio = (reading: Reading): boolean =>
    ratio !== null &&
    (["measure", "value", "low", "high"] as const).every((key) => reading.ratio?.[key] === ratio[key]);
  const found = readings.find((reading) =>
    counts ? reading.counts && sameCounts(reading.counts, counts) : hasRatio(reading),
  );
  return found ?? { reason: "Its quotes do not give these numbers for these arms and this outcome." };
}
