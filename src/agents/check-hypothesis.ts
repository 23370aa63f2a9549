import type { Evidence } from "../domain/evidence.js";
import type { Hypothesis, Link } from "../domain/team.js";
import { isWebPage } from "../domain/web-page.js";
import { checkFigures } from "../report/verify/figures.js";
import { checkIdentifiers, withoutIdentifiers } from "../report/verify/identifiers.js";
import { findPassage } from "../report/verify/quotes.js";
import { verifyClaim } from "../report/verify/verify-claim.js";
import { stems } from "../text/words.js";

const ADDRESS = /:\/\/|\bwww\./i;

// 5-HT1D, 5α-reductase, 5-lipoxygenase: the digit is no figure.
const NUMBERED_NAME = /(?<![\p{L}\d.])\d+(?:-\p{Lu}{2}|[αβ]-\p{L}|-\p{L}+(?:genase|ductase|dase))[\p{L}\d]*/gu;

const statementOf = ({ from, relation, to }: Link): string => `${from} ${relation} ${to}`;

const ACTION =
  /^(?:activat|inhibit|block|stimulat|suppress|induc|promot|enhanc|increas|decreas|reduc|antagoni|agoni|(?:up|down)regul)/;

/**
 * Whether the sentence has the link's own words in the link's order, with no other action before its object. The
 * verifier alone knows clinical wording, and would take "inhibits" for "activates".
 */
function states(sentence: string, { from, relation, to }: Link): boolean {
  const said = stems(sentence);
  let at = -1;
  const [, verb, object] = [from, relation, to].map((term) =>
    stems(term).map((word) => {
      at = said.includes(word, at + 1) ? said.indexOf(word, at + 1) : said.length;
      return at;
    }),
  );
  const [verbEnd, objectStart] = [verb?.at(-1), object?.[0]];
  if (at === said.length || verbEnd === undefined || objectStart === undefined || stems(from).length === 0)
    return false;
  const isPassive = new RegExp(String.raw`\b${said[verbEnd]?.replace(/\W/g, "")}\w* by\b`, "i").test(sentence);
  return !isPassive && !said.slice(verbEnd + 1, objectStart).some((word) => ACTION.test(word));
}

/** The link with its quote widened to the whole sentence, or as a conjecture if the quote does not bear it out. */
function checkLink({ support, ...link }: Link, evidence: readonly Evidence[]): Link {
  const conjecture = { ...link, conjecture: true };
  const passage = support && findPassage(support, evidence);
  if (!support || !passage || "reason" in passage || isWebPage(passage.source)) return conjecture;
  const whole = { ...support, quote: passage.sentence };
  const isBorneOut =
    states(passage.sentence, link) && verifyClaim({ text: statementOf(link), support: [whole] }, evidence).verified;
  return isBorneOut ? { ...link, conjecture: false, support: whole } : conjecture;
}

/** Among many records almost any number stands somewhere, so a conjecture may hold none. */
function conjectureFault(statement: string, evidence: readonly Evidence[]): string | undefined {
  const standing = evidence.filter(({ retracted }) => !retracted);
  const isKnown = (name: string): boolean =>
    standing.some(({ citation, content }) => `${citation.title} ${content}`.includes(name));
  const text = statement.replace(NUMBERED_NAME, (name) => (isKnown(name) ? "_" : name));
  if (ADDRESS.test(text) || checkFigures(withoutIdentifiers(text), []))
    return "A conjecture may hold no figure or web address.";
  return (
    checkIdentifiers(text, standing) && "A conjecture may hold no identifier or numbered name that the records lack."
  );
}

/** Run again for the report, since a cited paper may have turned out to be retracted. */
export function checkHypothesis(proposed: Hypothesis, evidence: readonly Evidence[]): Hypothesis | { reason: string } {
  const links = proposed.links.map((link) => checkLink(link, evidence));
  for (const link of links) {
    const reason = link.conjecture && conjectureFault(statementOf(link), evidence);
    if (reason) return { reason };
  }
  const isStanding = (id: string): boolean => evidence.some((record) => record.id === id && !record.retracted);
  return {
    ...proposed,
    links,
    evidenceIds: [...new Set(links.flatMap(({ support }) => support?.evidenceId ?? []))],
    refutingSearches: proposed.refutingSearches.map((search) => ({
      ...search,
      evidenceIds: search.evidenceIds.filter(isStanding),
    })),
  };
}
