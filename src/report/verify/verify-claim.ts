import type { Evidence } from "../../domain/evidence.js";
import { type Claim, ClaimSchema } from "../../domain/report.js";
import { words } from "../../text/words.js";
import { alignClauses } from "./align.js";
import { asFollowedBy, withoutAsides } from "./asides.js";
import { checkAttachment } from "./attachment.js";
import { readClauses } from "./clauses.js";
import { checkFigures } from "./figures.js";
import { checkIdentifiers, withoutIdentifiers } from "./identifiers.js";
import { checkNamedArms } from "./named-arms.js";
import { checkNearCopy } from "./near-copy.js";
import { checkNegatedWords } from "./negation.js";
import { checkPolarity } from "./polarity.js";
import { checkPosted } from "./posted.js";
import { findPassage, type Passage, sameText } from "./quotes.js";
import { checkAddedCertainty, checkScope, checkStrength } from "./strength.js";
import { checkSubject } from "./subject.js";
import { isDirection, keysOf, type Token, tokenize } from "./tokens.js";

export type Verification = { verified: boolean; reason?: string };

const MAX_CLAIM_LENGTH = 3000;

function checkClauses(claim: Token[], sentences: Token[][], titles: Token[]): string | undefined {
  for (const pairing of alignClauses(readClauses(claim), sentences.flatMap(readClauses))) {
    const faults = pairing.map(
      ({ claimed, quoted }) =>
        checkPolarity(claimed, quoted) ?? checkStrength(claimed, quoted) ?? checkScope(claim, quoted, titles),
    );
    if (faults.every(Boolean)) return faults[0];
  }
  return undefined;
}

/** Whether the claim's verdicts all stand outside the brackets, so that it needs none of the figures in them. */
function restsOnWords(claim: Token[], sentences: Token[]): boolean {
  const kinds = new Set(sentences.map(({ kind }) => kind));
  return claim.every(({ kind }) => kinds.has(kind) || !(isDirection(kind) || /^(?:negation|same|effect)$/.test(kind)));
}

function checkMeaning(claim: Token[], whole: Token[][], shortened: Token[][], titles: Token[]): string | undefined {
  const check = (sentences: Token[][]): string | undefined =>
    checkClauses(claim, sentences, titles) ?? checkNegatedWords(claim, sentences.flat());
  const fault = check(whole);
  return fault && restsOnWords(claim, shortened.flat()) && !check(shortened) ? undefined : fault;
}

function holdsFiguresOf(claim: Token[], sentences: Token[]): boolean {
  const keys = keysOf(sentences);
  return claim.every(({ kind, key }) => kind !== "number" || keys.has(key));
}

function checkWording(written: string, passages: Passage[]): string | undefined {
  if (passages.every(({ quote, sentence }) => sameText(written, sentence) && sameText(written, quote)))
    return undefined;
  if (written.length > MAX_CLAIM_LENGTH) return `The claim is over ${MAX_CLAIM_LENGTH} characters. State one finding.`;
  const text = withoutIdentifiers(written);
  const sources = [...new Set(passages.map(({ source }) => source))];
  const claim = tokenize(text);
  // Meaning is read from whole sentences, since a clipped quote may have lost its "not".
  const sentences = passages.map(({ sentence }) => tokenize(withoutIdentifiers(sentence)));
  const quotes = sentences.flat();
  // Brackets that the claim leaves out come between the words that it keeps.
  const followed = passages.map(({ sentence }) => asFollowedBy(text, withoutIdentifiers(sentence)));
  const shortened = followed.map(tokenize);
  const titles = sources.flatMap(({ citation }) => tokenize(citation.title));
  return (
    checkIdentifiers(written, sources) ??
    checkPosted(text, passages) ??
    checkFigures(
      text,
      passages.flatMap(({ quote }) => [quote, withoutAsides(quote)].map(withoutIdentifiers)),
    ) ??
    checkSubject(claim, sentences, [...titles, ...sources.flatMap(({ content }) => tokenize(content))]) ??
    checkMeaning(claim, sentences, shortened, titles) ??
    checkAttachment(claim, holdsFiguresOf(claim, shortened.flat()) ? shortened.flat() : quotes) ??
    checkNearCopy(text, followed.join("\n")) ??
    checkNamedArms(text, followed.join(";")) ??
    checkAddedCertainty(claim, quotes)
  );
}

function findFault(claim: Claim, evidence: readonly Evidence[]): string | undefined {
  if (!ClaimSchema.safeParse(claim).success || words(claim.text).length === 0) {
    return "A claim needs a text and a list of support, each with an evidenceId and a quote.";
  }
  if (claim.support.length === 0) return "The claim has no support. Add a quote from the evidence.";
  const passages: Passage[] = [];
  for (const support of claim.support) {
    const passage = findPassage(support, Array.isArray(evidence) ? evidence : []);
    if ("reason" in passage) return passage.reason;
    passages.push(passage);
  }
  return checkWording(claim.text, passages);
}

/**
 * Checks a claim against its quotes, and the quotes against their sources; see docs/checks.md.
 * Never throws. `reason` says what to mend.
 */
export function verifyClaim(claim: Claim, evidence: readonly Evidence[]): Verification {
  const reason = findFault(claim, evidence);
  return reason ? { verified: false, reason } : { verified: true };
}
