import type { Counts } from "../domain/figures.js";
import { isInactiveControl } from "../text/controls.js";
import { splitSentences } from "../text/sentences.js";
import { coverage, termUnits } from "../text/terms.js";
import { reword } from "../text/variants.js";
import { words } from "../text/words.js";

export type CountsQuestion = { intervention: string; comparator: string; outcome: string };
export type ExtractedCounts = Counts & { quote: string; derived?: boolean };

const PAIR = /(\d+) of (\d+) [^.]*?\) in the (.+?) group and in (\d+) of (\d+) .*?\) in the (.+?) group/;

export function readCounts(text: string, asked: CountsQuestion): (ExtractedCounts & { comparator: string }) | null {
  const names = (terms: string[], where: string): boolean => coverage(terms, new Set(termUnits(where))) === 1;
  const outcomes = [asked.outcome, ...reword(asked.outcome, new Set(words(text)))];
  for (const { text: quote } of splitSentences(text)) {
    const [, eventsT, nT, treated = "", eventsC, nC, comparator = ""] = PAIR.exec(quote) ?? [];
    const isComparator = asked.comparator ? names([asked.comparator], comparator) : isInactiveControl(comparator);
    if (!names(outcomes, quote) || !names([asked.intervention], treated) || !isComparator) continue;
    return { eventsT: Number(eventsT), nT: Number(nT), eventsC: Number(eventsC), nC: Number(nC), quote, comparator };
  }
  return null;
}

export async function extractCounts(text: string, asked: CountsQuestion): Promise<ExtractedCounts | null> {
  return readCounts(text, asked);
}
