import type { Counts, FigureQuote, ReportedRatio } from "../../domain/figures.js";
import type { ArmReader, Side } from "./arms.js";
import type { OutcomeMatch, OutcomeReader } from "./outcome.js";
import type { Resolved, Size } from "./values.js";

export type Readers = { arms: ArmReader; outcome: OutcomeReader; sizes: Record<Side, Size[]> };

/** One place where a study gives the result. With neither counts nor a ratio, it was there but could not be read. */
export type Reading = OutcomeMatch & {
  counts?: Counts;
  ratio?: ReportedRatio;
  comparator: string;
  quotes: FigureQuote[];
  /** One stretch of the text with the result and, in a table, the heads above it. */
  excerpt: string;
  derived: boolean;
  origin: "text" | "table";
  inAbstract: boolean;
};

export const distinctQuotes = (quotes: readonly (FigureQuote | undefined)[]): FigureQuote[] => [
  ...new Map(quotes.flatMap((quote) => (quote ? [[quote.text, quote] as const] : []))).values(),
];

export function countsOf(
  treated: Resolved | undefined,
  control: Resolved | undefined,
  quotes: readonly FigureQuote[],
): Pick<Reading, "counts" | "quotes" | "derived"> {
  if (!treated || !control) return { quotes: distinctQuotes(quotes), derived: false };
  return {
    counts: { eventsT: treated.events, nT: treated.size, eventsC: control.events, nC: control.size },
    quotes: distinctQuotes([...quotes, treated.quote, control.quote]),
    derived: treated.derived || control.derived,
  };
}

export const sameCounts = (a: Counts, b: Counts): boolean =>
  a.eventsT === b.eventsT && a.nT === b.nT && a.eventsC === b.eventsC && a.nC === b.nC;

/** Whether a ratio may be these counts' own: its interval holds theirs, and it is no nearer to their inverse. */
export function agrees({ measure, value, low, high }: ReportedRatio, { eventsT, nT, eventsC, nC }: Counts): boolean {
  const added = eventsT * eventsC === 0 ? 0.5 : 0;
  const risk = (events: number, size: number): number =>
    (events + added) / (measure === "OR" ? size - events + added : size);
  const crude = risk(eventsT, nT) / risk(eventsC, nC);
  const isOpposed = Math.log(crude) * Math.log(value) < 0 && Math.abs(Math.log(crude / value)) > 0.1;
  return !isOpposed && (measure === "HR" || (crude >= low * 0.98 && crude <= high * 1.02));
}
