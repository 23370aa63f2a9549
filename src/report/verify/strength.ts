import type { Clause } from "./clauses.js";
import { isDirection, keysOf, phraseFrom, type Token, topicsOf, wordsOf } from "./tokens.js";

const CAUSE = /^(?:caus(?:e|es|ed)|leads?|led|induc(?:es|ed))$/;
const VERB_FORM = /(?:ed|[^s]s|duce|ease|prove|vent|tect)$/;
const BEFORE_ADJECTIVE = /^(?:was|were|is|are|had|has|have|with|an?|the|of|showed|experienced)$/;
const PEOPLE = /^(?:patients|participants|subjects|those|people|individuals|persons|adults)$/;
const SUBGROUP = /^(?:women|men|children|infants|adolescents|smokers|elderly|older|younger|carriers)$/;
const UNIVERSAL =
  /\b(?:everyone|everybody|always|(?:all|every) (?:patients?|people|adults|participants|subjects)|cures?|proves?)\b/;

function assertsCause({ tokens }: Clause): boolean {
  return tokens.some(({ word, kind }, at) => {
    const before = tokens.slice(0, at).findLast((token) => !token.word.endsWith("ly"))?.word ?? "the";
    if (CAUSE.test(word)) return before !== "all";
    return isDirection(kind) && VERB_FORM.test(word) && !BEFORE_ADJECTIVE.test(before);
  });
}

/** Why a clause of the claim is surer than its quoted clause, if it is. */
export function checkStrength(claimed: Clause, quoted: Clause): string | undefined {
  if (quoted.hedge && !claimed.hedge) {
    return `The source hedges ("${quoted.hedge}") where the claim states a fact. Keep the hedge.`;
  }
  if (quoted.association && !claimed.association && assertsCause(claimed) && !assertsCause(quoted)) {
    return `The source reports an association ("${quoted.association}"), but the claim states a cause. Say "associated with".`;
  }
  return undefined;
}

/** Phrases such as "in patients with diabetes" and "only among women". `marked` if the source calls it a subgroup. */
function findRestrictions(tokens: Token[]): { phrase: Token[]; marked: boolean }[] {
  return tokens.flatMap(({ word }, at) => {
    if (word !== "in" && word !== "among") return [];
    const rest = phraseFrom(tokens, at + 1, ({ kind, word }) =>
      kind === "topic" || kind === "number"
        ? false
        : kind !== "filler" || /^(?:than|and|in|compared|was|were)$/.test(word),
    );
    const [first = "", second = "", third = ""] = rest.map((token) => token.word);
    const marked = tokens[at - 1]?.word === "only" || rest.some((token) => /^sub(?:group|set)s?$/.test(token.word));
    const narrowed = [
      [first, second],
      [second, third],
    ].some(
      ([noun = "", link = ""]) => PEOPLE.test(noun) && /^(?:with|who|whose|aged|over|under|older|younger)$/.test(link),
    );
    return marked || narrowed || SUBGROUP.test(first) ? [{ phrase: rest, marked }] : [];
  });
}

/** Why a claim holds for more people than its quoted clause, if it does. A group that the title names is everyone studied. */
export function checkScope(claim: Token[], quoted: Clause, titles: Token[]): string | undefined {
  const [claimed, studied] = [keysOf(claim), keysOf(titles)];
  const restrictions = findRestrictions(quoted.tokens).filter(({ phrase, marked }) => {
    const named = phrase.filter(({ kind }) => kind === "topic" || kind === "number");
    return named.length > 0 && (marked || !topicsOf(named).some(({ key }) => studied.has(key)));
  });
  const kept = restrictions.some(({ phrase }) =>
    phrase.some(({ kind, key }) => (kind === "topic" || kind === "number") && claimed.has(key)),
  );
  if (!restrictions[0] || kept) return undefined;
  return `The source limits this to "${wordsOf(restrictions[0].phrase)}", but the claim does not. Name the group.`;
}

/** Words of certainty that the claim adds to its quotes. */
export function checkAddedCertainty(claim: Token[], quotes: Token[]): string | undefined {
  const [claimed, quoted] = [wordsOf(claim), wordsOf(quotes)];
  const universal = UNIVERSAL.exec(claimed)?.[0];
  if (universal && !UNIVERSAL.test(quoted)) return `The quote does not say "${universal}". Claim no more than it does.`;
  const significant = /(?<!\b(?:no|not|without)\b.{0,40})\bsignificant/.test(claimed);
  if (significant && !/signific|\b(?:p|ci|interval)\b/.test(quoted)) {
    return 'The quote does not say that the result was "significant". Leave the word out.';
  }
  return undefined;
}
