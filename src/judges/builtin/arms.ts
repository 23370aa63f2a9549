import { isInactiveControl } from "../../text/controls.js";
import { coverage } from "../../text/terms.js";
import { NAMED, type Question, unitsOf } from "./focus.js";

/** Which groups a clause compares. */
export type Arms = {
  /** The intervention is the yardstick, so the clause's direction is the other group's. */
  swapped: boolean;
  /** It sets the intervention against something that the question does not ask about. */
  otherRival: boolean;
};

const THAN =
  /\b(?:than|compar(?:ed|ison) (?:with|to)|versus|vs|relative to|(?:superior|inferior|similar|comparable|equivalent|preferable) to|(?:advantages?|benefits?|superiority) over|as \w+ as|differ\w* (?:\w+ )?from)\b(?! \d+(?:\.\d+)? ?(?:[a-z]|$))/i;
const BETWEEN = /\bbetween (.+?) and (.+)/i;
const BEFORE_TREATMENT = /\b(?:baseline|before|pre-?treatment|previous)/i;

export function readArms(prose: string, { intervention, comparator }: Question): Arms {
  const names = (terms: string[], text: string): number => coverage(terms, unitsOf(text));
  const wantsInactive = comparator.length === 0 || comparator.some(isInactiveControl);
  const isIntervention = (text: string): boolean =>
    names(intervention, text) >= NAMED && names(intervention, text) >= names(comparator, text);
  const isComparator = (text: string): boolean =>
    names(comparator, text) >= NAMED || (wantsInactive ? isInactiveControl(text) : /\bcontrols?\b/i.test(text));

  const sides = splitAtComparison(prose);
  if (!sides)
    return {
      swapped:
        isComparator(prose) && !isIntervention(prose) && /\b(?:in|with) (?:the )?\S+ (?:group|arm)\b/.test(prose),
      otherRival: false,
    };
  const [subject, yardstick] = sides;
  if (isComparator(yardstick) && !(isIntervention(yardstick) && !isIntervention(subject))) {
    return { swapped: false, otherRival: false };
  }
  if (isIntervention(yardstick))
    return { swapped: !isIntervention(subject), otherRival: !isComparator(subject) || isIntervention(subject) };
  const unnamed =
    BEFORE_TREATMENT.test(yardstick) ||
    /\b(?:not|no|without|non)\b|^\W*(?:the )?(?:two )?(?:groups|arms)/.test(yardstick);
  return {
    swapped: isComparator(subject) && !isIntervention(subject),
    otherRival: !unnamed && /\p{L}{4}/u.test(yardstick),
  };
}

/** The group spoken of, and the one it is measured against. "Compared with B, A …" names them the other way round. */
function splitAtComparison(prose: string): [string, string] | undefined {
  const marker = THAN.exec(prose);
  if (!marker) {
    const [, first, second] = BETWEEN.exec(prose) ?? [];
    return first && second ? [first, second] : undefined;
  }
  const [before, after] = [prose.slice(0, marker.index), prose.slice(marker.index + marker[0].length)];
  const comma = after.indexOf(",");
  if (/^\W*(?:when |as |in )?$/i.test(before) && comma > 0) return [after.slice(comma), after.slice(0, comma)];
  return [before, after.trim().split(/\s+/).slice(0, 10).join(" ")];
}
