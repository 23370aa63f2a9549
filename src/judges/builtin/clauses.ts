import { outside, type Span, spansOf, type Token, tokenise } from "../../text/mentions.js";

const FINITE = "(?:was|were|is|are|had|has|did|does|remained|showed)";
const JOINT = new RegExp(
  [
    ";",
    String.raw`,? (?:but|whereas|while|although|though|yet|despite|however|except|with(?= no (?:\w+ )?(?:increase|diff|effect|change))|without(?= (?:an?y? |\w+ing |significant|increas|major|serious)))(?: |, )`,
    String.raw`, (?=(?:and|with) (?:no|an? |there|the|it)|nor |which |\w+ing that )`,
    `,? and (?=(?:there |it )?${FINITE} |no |that (?!of|in|for|with))`,
    ", (?:and )?(?=(?:show|demonstrate|suggest|indicate|confirm)s? )",
    // "A was lower and B was not": both halves have a verb of their own.
    String.raw`,? and (?<= (?:${FINITE}|\w{3,}ed) .+)(?=(?:[^\s,]+ +){1,7}${FINITE} )`,
  ].join("|"),
  "gi",
);
const OPENING_ASIDE = /^(?:although|while|whereas|despite|though) [^,]+,/i;
const MORE_FIGURES = /^; ?(?:9\d ?%|p\b|[A-Z]{2}\b|(?:\w+ )?\w+ ratio|relative risk)/i;

/** Takes back the result before it: "lower, but not significantly". */
export const NOT_SIGNIFICANT =
  /\b(?:(?:did|does) not|failed to|without) (?:reach|achiev|attain)\w* (?:\w+ ){0,3}significance|\bnot (?:statistically )?(?:significant(?:ly)?|meaningful)(?: so)?(?= *(?:[.,;]|$))/i;
const TAKEN_BACK = new RegExp(
  String.raw`^\W*(?:but|although|though|however|yet|which)?,? ?(?:(?:this|these|that|it)\b(?: [\w-]+)? |the (?:difference|effect|reduction|increase|decrease)s?(?: between(?: [\w-]+){1,4})? )?(?:was |were |is )?(?:${NOT_SIGNIFICANT.source})`,
  "i",
);

const PEOPLE =
  "patients|women|men|children|infants|neonates|adolescents|adults|subjects|people|persons|individuals|participants|those";
// "In women with heart disease" says who was studied; "the share of women with heart disease" is a result.
const POPULATION = new RegExp(
  String.raw`(?:\b(?:in|among|for|to) (?:(?!proportion|number|percent|fewer|more|\d)[\w-]+ ){0,3}|^(?:(?!more|fewer|less)[a-z]+(?:ic|ive|al|ly) )?)(?:${PEOPLE}) (?:with|who|at|undergoing|after|suffering)\b(?: +(?!${FINITE}\b|than\b|compared\b|\w+ly\b|(?:reduc|increas|decreas|improv|lower|result)(?:e|e?s|ed)?\b)[^\s,;.]+){1,8}`,
  "gi",
);

export type Clause = {
  text: string;
  /** The text with what stands in brackets blanked, at the same offsets. */
  prose: string;
  /** Of the whole text, brackets included. */
  tokens: Token[];
  /** A concession, such as "although X rose": the sentence's point is elsewhere. */
  aside: boolean;
};

function blankBrackets(sentence: string): string {
  let prose = sentence;
  for (let last = ""; last !== prose; ) {
    [last, prose] = [prose, prose.replace(/\([^()[\]]*\)|\[[^()[\]]*\]/g, (inside) => " ".repeat(inside.length))];
  }
  return prose;
}

export const inProse = ({ prose }: Clause, { start }: Span): boolean => prose[start] !== " ";

/** The phrases that say who was studied. */
export const populationsIn = (text: string): Span[] => spansOf(POPULATION, text);

/** Cuts a sentence where it turns from one result to another. Figures in brackets stay with their clause. */
export function splitClauses(sentence: string): Clause[] {
  const prose = blankBrackets(sentence);
  const opening = OPENING_ASIDE.exec(prose)?.[0].length;
  const joints = [...prose.matchAll(JOINT)].map(({ index }) => index);
  const cuts = [...new Set([0, opening ?? 0, ...joints])]
    .filter((at) => at === 0 || !(MORE_FIGURES.test(prose.slice(at)) || TAKEN_BACK.test(prose.slice(at))))
    .sort((a, b) => a - b);
  return cuts.map((start, index) => {
    const [text, part] = [sentence.slice(start, cuts[index + 1]), prose.slice(start, cuts[index + 1])];
    return {
      text,
      prose: part,
      tokens: tokenise(text),
      aside: /^[, ]*(?:although|though|despite|except)\b/i.test(part) || (start === 0 && opening !== undefined),
    };
  });
}

const VERDICT_WORD =
  /^(?:no|not|however|although|though|yet|differ\w*|(?:non|in)?significan\w+|non|statistical\w*|groups?|arms?|two|three|treatments?|study|found|observed|seen|detected|noted|reach\w*|similar|comparable|highly|result|rates?)$/;

/** "But the groups did not differ" has no subject of its own, and goes on about the last one. */
export function onlyGivesVerdict(clause: Clause, arms: readonly Span[]): boolean {
  const own = outside(clause.tokens, arms).filter((token) => token.unit && inProse(clause, token));
  return own.length > 1 && own.every(({ word }) => VERDICT_WORD.test(word));
}

/** A sentence uncut. */
export const asClause = (text: string): Clause => ({
  text,
  prose: blankBrackets(text),
  tokens: tokenise(text),
  aside: false,
});
