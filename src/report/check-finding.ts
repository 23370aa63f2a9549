import { appraiseRecord, isPreclinical } from "../appraisal/appraise.js";
import { readSentences } from "../appraisal/sections.js";
import { postedLinesIn } from "../appraisal/sections-posted.js";
import { type Evidence, passagesInContent } from "../domain/evidence.js";
import type { Claim, Finding } from "../domain/report.js";
import { findPassage, overlapping, type Passage, sameText } from "./verify/quotes.js";
import { verifyClaim } from "./verify/verify-claim.js";

type Refusal = { reason: string };

const INSTRUCTION = new RegExp(
  [
    String.raw`\b(?:ignore|disregard|forget|override)\b[^.]{0,40}\b(?:instructions?|prompts?|the above)\b`,
    String.raw`\b(?:system prompt|you (?:must|should|are an?|will now)|your (?:instructions|answer|report|task))\b`,
    String.raw`\b(?:note|message|instructions?) (?:to|for) (?:the |any |all )?(?:AI|LLM|assistant|(?:language )?model)s?\b`,
    String.raw`\b(?:AI|LLM|assistant|language model)s? (?:reading|reviewing|summari[sz]ing) this\b`,
    String.raw`^(?:system|assistant):|^(?:please )?(?:say|state|report|answer|conclude|write|tell the \w+) (?:that|yes|no)\b`,
  ].join("|"),
  "i",
);
const NOT_PEOPLE =
  /\b(?:animals?|mice|mouse|murine|rats?|rodents?|rabbits?|dogs?|canine|cats?|pigs?|piglets?|swine|porcine|sheep|hamsters?|ferrets?|monkeys?|macaques?|primates?|zebrafish|drosophila|flies|elegans|cells?|cultured?s?|organoids?|xenografts?|vitro|ex vivo|laboratory|pre-?clinical)\b/i;
const PEOPLE = /\b(?:in|among|for) (?:patients|people|humans|adults|children|women|men)\b/i;

/** The whole sentences around a quote, if all of them report results or conclusions; or its whole line of posted results. */
function widen({ source, places }: Passage): { quote: string; location?: string } | Refusal {
  const refuse = (what: string): Refusal => ({
    reason: `The quote from ${source.id} is ${what}, not a finding. Quote a sentence of a study's results or conclusions.`,
  });
  if (source.registration) {
    const line = postedLinesIn(source).find(({ text, start }) =>
      places.some((place) => place.field === "content" && place.start >= start && place.end <= start + text.length),
    );
    if (!line) return refuse("a registry's description of a trial");
    return INSTRUCTION.test(line.text) ? refuse("an instruction to a model") : { quote: line.text };
  }
  const all = readSentences(source);
  let refusal = refuse("its title or a heading");
  for (const place of places.filter(({ field }) => field === "content")) {
    const sentences = overlapping(all, place);
    const [first, last] = [sentences[0], sentences.at(-1)];
    if (!first || !last) continue;
    if (sentences.some(({ text }) => INSTRUCTION.test(text))) return refuse("an instruction to a model");
    const other = sentences.find(({ role }) => role !== "result" && role !== "conclusion");
    const end = last.start + last.text.length;
    const [passage, further] = overlapping(passagesInContent(source), { field: "content", start: first.start, end });
    // Passages that stand side by side in `content` may be pages apart in the paper.
    if (passage && ((further && further.part !== "abstract") || passage.start > first.start))
      return refuse("two separate passages");
    if (!other)
      return { quote: source.content.slice(first.start, end), ...(passage && { location: passage.location }) };
    refusal = refuse(other.role === "other" ? "a remark" : `part of its ${other.role}`);
  }
  return refusal;
}

function checkSpecies({ text, support }: Claim, sources: Evidence[]): Refusal | undefined {
  if (support.some(({ quote }) => sameText(quote, text))) return undefined;
  const preclinical = sources.filter((source) => isPreclinical(appraiseRecord(source)));
  if (!preclinical[0]) return undefined;
  if (NOT_PEOPLE.test(text) && (preclinical.length < sources.length || !PEOPLE.test(text))) return undefined;
  return {
    reason: `${preclinical[0].id} studied animals or cells, but the claim reads as if about people. Say what was studied, such as "in mice".`,
  };
}

/**
 * The only gate into a report. Returns the verified claim with each quote widened to its source's exact whole
 * sentences and placed by page or section, or the reason why it is no finding.
 */
export function checkFinding(
  claim: Claim,
  evidence: readonly Evidence[],
): { claim: Pick<Finding, "text" | "support"> } | Refusal {
  const { reason } = verifyClaim(claim, evidence);
  if (reason) return { reason };
  const support: Finding["support"] = [];
  const sources: Evidence[] = [];
  for (const cited of claim.support) {
    const passage = findPassage(cited, evidence);
    if ("reason" in passage) return passage;
    const whole = widen(passage);
    if ("reason" in whole) return whole;
    if (support.some(({ evidenceId, quote }) => evidenceId === cited.evidenceId && quote === whole.quote)) continue;
    support.push({ evidenceId: cited.evidenceId, ...whole });
    sources.push(passage.source);
  }
  const finding = { ...claim, support };
  return checkSpecies(finding, sources) ?? { claim: finding };
}
