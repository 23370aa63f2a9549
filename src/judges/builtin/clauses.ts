const JOINT =
  /;|,? (?:but|whereas|while|although|though|yet|despite|however|except|without(?= (?:an?y? |\w+ing |significant|increas|major|serious)))(?: |, )|, (?=(?:and|with) (?:no|an? |there|the|it|was|were|had|did|\w+ (?:was|were))|nor |which |\w+ing that )| and (?=(?:there |it )?(?:was|were|is|are|had|has|did|does) )/gi;
const OPENING_ASIDE = /^(?:although|while|whereas|despite|though) [^,]+,/i;

export type Clause = {
  text: string;
  /** The text with what stands in brackets blanked, at the same offsets. */
  prose: string;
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

/** Cuts a sentence where it turns from one result to another. Figures in brackets stay with their clause. */
export function splitClauses(sentence: string): Clause[] {
  const prose = blankBrackets(sentence);
  const opening = OPENING_ASIDE.exec(prose)?.[0].length;
  const joints = [...prose.matchAll(JOINT)].filter(
    ({ index }) => !/^; ?(?:9\d ?%|p\b|[A-Z]{2}\b|\w+ ratio)/i.test(prose.slice(index, index + 20)),
  );
  const cuts = [...new Set([0, opening ?? 0, ...joints.map(({ index }) => index)])].sort((a, b) => a - b);
  return cuts.map((start, index) => {
    const part = prose.slice(start, cuts[index + 1]);
    return {
      text: sentence.slice(start, cuts[index + 1]),
      prose: part,
      aside: /^[, ]*(?:although|though|despite|except)\b/i.test(part) || (start === 0 && opening !== undefined),
    };
  });
}
