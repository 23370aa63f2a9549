import type { Evidence } from "../domain/evidence.js";
import type { Finding } from "../domain/finding.js";
import type { Change, Landscape, Lead, Target } from "../domain/repurposing.js";
import { countOf, listOf } from "../text/phrases.js";
import { names } from "../trials/subject.js";
import { findingsOf, quoteFrom } from "./quote.js";
import { APPROVAL } from "./stages.js";

/** What a drug should do to a target, and how that is known. */
export type Wanted = { change?: Change; reason: string; finding?: Finding; isPrecedent?: boolean };

const LOWERS =
  /^(?:(?:antisense |rnai )?inhibitor|(?:allosteric )?antagonist|blocker|inverse agonist|negative (?:allosteric )?modulator|degrader)$/;
const RAISES = /^(?:agonist|activator|opener|positive (?:allosteric )?modulator|exogenous (?:protein|gene))$/;
const AGREEMENT_NEEDED = 0.8;

const LOSS = /\bloss[- ]of[- ]function\b/i;
const GAIN = /\bgain[- ]of[- ]function\b/i;
const PROTECTS = /\bprotect(?:s|ed|ive|ion)?\b|\b(?:lower|reduce|decrease)\w* (?:the )?(?:risk|odds)\b/i;
const HARMS = /\bcause[sd]?\b|\b(?:higher|greater|increase|raise)\w* (?:the )?(?:risk|odds)\b/i;
const IN_DOUBT = /\b(?:not?|neither|nor|whether|may|might|could|unlikely|rather|but|whereas|unlike|although)\b/i;

/** Modulators, partial agonists and binding agents may do either. */
export function changeBy({ actions }: Lead, symbol: string): Change | undefined {
  const changes = actions
    .filter(({ target }) => target === symbol)
    .map(({ action = "" }) => action.toLowerCase().replaceAll("_", " "))
    .map((action) => (LOWERS.test(action) ? "lower" : RAISES.test(action) ? "raise" : undefined));
  return new Set(changes).size === 1 ? changes[0] : undefined;
}

function prevailing(changes: readonly Change[]): Change | undefined {
  const share = (change: Change): number => changes.filter((each) => each === change).length / changes.length;
  return (["lower", "raise"] as const).find((change) => share(change) >= AGREEMENT_NEEDED);
}

/** Only a sentence that names the gene, the disease, one kind of variant and one effect, with no doubt or contrast. */
function statedIn(
  record: Evidence,
  symbol: string,
  disease: readonly string[],
): { change: Change; finding: Finding }[] {
  if (!record.content.includes(symbol)) return [];
  return findingsOf(record).flatMap((text) => {
    const [loss, protects] = [LOSS.test(text), PROTECTS.test(text)];
    if (loss === GAIN.test(text) || protects === HARMS.test(text) || IN_DOUBT.test(text)) return [];
    const isOnTopic = text.split(/[^\w-]+/).includes(symbol) && names(disease, text);
    const finding = isOnTopic && quoteFrom(record, [text]);
    return finding ? [{ change: loss === protects ? "lower" : "raise", finding }] : [];
  });
}

/** Human genetics first. Failing that, what the drugs approved for the disease do to the same target. */
export function wantedChange(
  { symbol, pointers }: Target,
  { disease, leads }: Landscape,
  papers: readonly Evidence[],
): Wanted {
  const stated = papers.flatMap((record) => statedIn(record, symbol, disease.names).slice(0, 1));
  const genetic = [...pointers, ...stated.map(({ change }) => change)];
  if (genetic.length > 0) {
    const change = prevailing(genetic);
    if (!change) return { reason: `the genetic evidence on ${symbol} points both ways` };
    const agreeing = countOf(genetic.filter((each) => each === change).length, "finding");
    const reason = `genetic evidence (${agreeing}) favours a drug that would ${change} the activity of ${symbol}`;
    return { change, reason, finding: stated.find((each) => each.change === change)?.finding };
  }
  // With several targets there is no telling which one a drug works through.
  const precedents = leads.filter(
    (lead) =>
      lead.stageHere === APPROVAL && lead.actions.every(({ target }) => target === symbol) && changeBy(lead, symbol),
  );
  const [change, other] = new Set(precedents.map((lead) => changeBy(lead, symbol)));
  if (!change || other) return { reason: `nothing found says whether ${symbol} should be raised or lowered` };
  const drugs = listOf(precedents.slice(0, 3).map(({ name }) => name));
  return {
    isPrecedent: true,
    change,
    reason: `approved treatment of the disease (${drugs}) works to ${change} the activity of ${symbol}`,
  };
}
