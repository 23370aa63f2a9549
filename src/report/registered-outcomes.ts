import { appraiseRecord } from "../appraisal/appraise.js";
import { readSentences } from "../appraisal/sections.js";
import { abstractOf, type Evidence, type Passage, passagesInContent } from "../domain/evidence.js";
import type { RegisteredOutcome } from "../domain/registered-outcomes.js";
import { compact } from "../formats/compact.js";
import type { Weighing } from "../judges/builtin/weigh.js";
import { withSynonyms } from "../planning/synonyms.js";
import { findMentions, type Name, tokenise, toName } from "../text/mentions.js";
import { aliasesIn } from "../text/terms.js";
import { checkFinding } from "./check-finding.js";

/** Every passage of a paper's full text, by the paper's id. A search result's own `passages` are only a few. */
export type FullTexts = ReadonlyMap<string, readonly Passage[]>;

type Found = Pick<RegisteredOutcome, "paperId" | "state" | "quote" | "location">;

const REPORTED = 0.8;
/** "Absent" is a charge against the authors, so even a part of the name withholds it. */
const HINTED = 0.35;
const FRAMING =
  /\b(?:(?:the )?(?:percent(?:age)?|number|proportion|count)s? of (?:participants|subjects|patients)(?: (?:with|who|achieving|experiencing|reporting))?|(?:mean |percent )?change(?: from baseline)?(?: in)?|from baseline|(?:at|to|through|by|up to) (?:(?:day|week|month|year)s? \d+|\d+ (?:hour|day|week|month|year)s?)|\d+-(?:day|week|month|year)|participants?)\b/gi;
const LATER_PAPER =
  /\b(?:sub-?stud(?:y|ies)|sub-?groups?|post[- ]hoc|(?:secondary|exploratory|interim) analys[ie]s|follow-up of|extension)\b/i;
const PRIMARY = /\bprimary (?:\w+ )?(?:outcome|end[- ]?point)/i;

function namesOf(measure: string, text: string): Name[] {
  const short = [...measure.matchAll(/\((\p{Lu}[\p{Lu}\d-]{2,})\)/gu)].map(([, letters = ""]) => letters);
  const core =
    measure
      .replace(/\([^()]*\)/g, "")
      .replace(FRAMING, "")
      .trim() || measure;
  const terms = withSynonyms([core]);
  return [...terms, ...short, ...aliasesIn(text, terms)].map((term) => toName(term));
}

const shareIn = (names: readonly Name[], text: string): number =>
  Math.max(0, ...findMentions(names, tokenise(text), 0).map(({ share }) => share));

function withFullText(paper: Evidence, fullText: readonly Passage[]): Evidence {
  const abstract = abstractOf(paper);
  const passages = fullText.filter(({ part }) => part !== "references");
  const rest = passages.map(({ text }) => text).filter((text) => !abstract.includes(text));
  return { ...paper, content: [abstract, ...rest].filter(Boolean).join("\n\n"), passages };
}

function reportIn(paper: Evidence, measure: string): Found | undefined {
  const names = namesOf(measure, paper.content);
  const sentences = readSentences(paper).map((sentence) => ({ ...sentence, share: shareIn(names, sentence.text) }));
  // Papers name the primary outcome once, and from then on call it just that.
  const isTheirPrimary = sentences.some(({ text, share }) => share >= REPORTED && PRIMARY.test(text));
  const candidates = sentences
    .filter(({ role }) => role === "result" || role === "conclusion")
    .filter(({ text, share }) => share >= REPORTED || (isTheirPrimary && PRIMARY.test(text)))
    .map(({ text, role, share }) => ({
      text,
      merit: 2 * Number(role === "result") + Number(/\d/.test(text)) + Number(PRIMARY.test(text)) + share,
    }))
    .sort((a, b) => b.merit - a.merit);
  for (const { text } of candidates) {
    const checked = checkFinding({ text, support: [{ evidenceId: paper.id, quote: text }] }, [paper]);
    const [support] = "claim" in checked ? checked.claim.support : [];
    if (support) return { paperId: paper.id, state: "reported", quote: support.quote, location: support.location };
  }
  return undefined;
}

function notReported(paper: Evidence, measure: string, isWhole: boolean): Found {
  const names = namesOf(measure, paper.content);
  const least = isWhole ? HINTED : REPORTED;
  const passages = passagesInContent(paper);
  if (shareIn(names, `${paper.citation.title}\n${paper.content}`) >= least) {
    const location = passages.find(({ text }) => shareIn(names, text) >= least)?.location;
    return { paperId: paper.id, state: "mentioned", location };
  }
  const partly = passages.some(({ part }) => part !== "abstract") ? "not-in-passages" : "not-in-abstract";
  return { paperId: paper.id, state: isWhole ? "absent" : partly };
}

/** For each trial with both a registration and a paper. Without `fullTexts`, no outcome is ever called absent. */
export function compareOutcomes(
  { studies }: Pick<Weighing, "studies">,
  fullTexts: FullTexts = new Map(),
): RegisteredOutcome[] {
  return studies.flatMap(({ records, excluded }) => {
    const { citation, registration } = records.find((record) => record.registration) ?? {};
    const papers = records
      .filter((record) => !record.registration && !record.retracted && record.content)
      .filter((record) => appraiseRecord(record).design !== "protocol")
      .map((paper) => (fullTexts.has(paper.id) ? withFullText(paper, fullTexts.get(paper.id) ?? []) : paper));
    const nctId = citation?.nctId;
    if (!nctId || excluded === "off-topic" || excluded === "retracted") return [];
    // A later paper need not repeat the primary outcome, and a text without results is no whole paper.
    const main = papers.filter(({ citation }) => !LATER_PAPER.test(citation.title));
    const isWhole = main.every(({ id }) => fullTexts.get(id)?.some(({ part }) => part === "results"));
    return (registration?.primaryOutcomes ?? []).flatMap(({ measure, timeFrame }) => {
      const unreported = main.map((paper) => notReported(paper, measure, isWhole));
      const found =
        [...new Set([...main, ...papers])].map((paper) => reportIn(paper, measure)).find(Boolean) ??
        unreported.find(({ state }) => state === "mentioned") ??
        unreported[0];
      return found ? compact({ nctId, measure, timeFrame, ...found }) : [];
    });
  });
}
