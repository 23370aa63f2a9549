import type { Concepts } from "../../domain/concepts.js";
import { INACTIVE_CONTROL, isInactiveControl } from "../../text/controls.js";
import { isDrugName } from "../../text/drug-names.js";
import {
  findMentions,
  isGeneric,
  type Name,
  outside,
  type Span,
  spansOf,
  type Token,
  toName,
} from "../../text/mentions.js";
import { termUnits } from "../../text/terms.js";

export type Arm = "intervention" | "comparator" | "other";
export type ArmMention = Span & { arm: Arm };
type Passage = { text: string; tokens: readonly Token[]; role?: string };

/** How one record names the groups that a question is about, and what else it tested. */
export type Cast = {
  intervention: Name[];
  comparator: Name[];
  /** The question sets the intervention against no treatment. */
  wantsInactive: boolean;
  /** Other treatments that the record tests, as units. */
  rivals: ReadonlySet<string>;
  /** The record has a group that got no specific treatment. */
  controlled: boolean;
  /** The record is about another treatment, or gave this one to everybody. */
  incidental: boolean;
};

// The name, but not the treatment: "estrogen receptor", "aspirin resistance".
const NOT_GIVEN =
  /^[- ](?:receptors?|antagonists?|levels?|concentrations?|deficien|resistan|refractory|na[iï]ve|intoleran|sensitiv|dependent|status|induced|duration|time|test|capacity|tolerance|exposure)/i;
const GIVEN_TO_ALL =
  /\b(?:add(?:ed|-on|ition)(?: therapy)? to|adjunct\w*(?: therapy)? to|on top of|despite|background|(?:refractory|resistant|response|respond\w+|intolerant) to|controlled (?:with|on|by)) (?:[\w-]+,? (?:and |or )|[\w-]+, )*(?:[\w-]+ )?$/i;
const WITHHELD = /\b(?:no|non|without|not (?:receiv|tak|us|giv|treated with)\w*)[- ]$/i;
const TESTED_GROUP = /\b(?:intervention|experimental|treatment|treated|study|active)(?= (?:group|arm)\b)/gi;
const CONTROL_GROUP = new RegExp(`${INACTIVE_CONTROL.source}(?![- ]controlled)`, "gi");
const CLASS = /^(?:diuretics?|inhibitors?|blockers?|antagonists|agonists|antidepressants|antibiotics|opioids|nsaids)$/;
const BESIDE =
  /^(?:[\s,\d.()/-]|\b(?:mg|g|and|or|versus|vs|than|compared|with|to|either|both|oral|daily|that|of)\b)+$/i;

const namesIn = (names: readonly Name[], { tokens }: Passage): Span[] => findMentions(names, tokens, 0.51);

/** Where a passage names the intervention as something given to be tested. */
export function givenIn(names: readonly Name[], passage: Passage, least = 0.51): Span[] {
  const { text, tokens } = passage;
  return findMentions(names, tokens, least).filter(
    ({ start, end }) => !NOT_GIVEN.test(text.slice(end)) && !GIVEN_TO_ALL.test(text.slice(0, start)),
  );
}

export function castOf(concepts: Concepts, passages: readonly Passage[]): Cast {
  const { intervention, comparator, condition, outcome } = concepts;
  const wantsInactive = comparator.length === 0 || comparator.some(isInactiveControl);
  const apartFrom = (terms: string[], other: string[]): Name[] => {
    const shared = new Set([...other, ...condition, ...outcome].flatMap(termUnits));
    return terms.map((term) => toName(term, shared));
  };
  const active = comparator.filter((term) => !isInactiveControl(term));
  const names = { intervention: apartFrom(intervention, active), comparator: apartFrom(active, intervention) };
  const controlled = passages.some(
    (passage) =>
      INACTIVE_CONTROL.test(passage.text) ||
      namesIn(names.intervention, passage).some(({ start }) => WITHHELD.test(passage.text.slice(0, start))),
  );
  const rivals = rivalsIn(passages, concepts, names.intervention);
  const incidental = passages.some((passage) => {
    if (passage.role !== "title" || givenIn(names.intervention, passage).length > 0) return false;
    return namesIn(names.intervention, passage).length > 0 || passage.tokens.some(({ unit }) => rivals.has(unit));
  });
  return { ...names, wantsInactive, controlled, rivals, incidental };
}

/** Any other drug, and any other treatment that the record sets side by side with the intervention. */
function rivalsIn(passages: readonly Passage[], concepts: Concepts, intervention: readonly Name[]): Set<string> {
  const { intervention: terms, comparator, condition, outcome } = concepts;
  const asked = new Set([...terms, ...comparator, ...condition, ...outcome].flatMap(termUnits));
  return new Set(
    passages.flatMap((passage) => {
      const { text, tokens } = passage;
      const own = namesIn(intervention, passage);
      const isBeside = (token: Token): boolean =>
        own.some(({ start, end }) => {
          const between = start > token.end ? text.slice(token.end, start) : text.slice(end, token.start);
          return BESIDE.test(between) && /\b(?:and|or|versus|vs|than|compared)\b/i.test(between);
        });
      return tokens
        .filter(({ unit }) => unit && !asked.has(unit))
        .filter((token) => {
          if (isDrugName(token.word)) return true;
          const dosed =
            /^\p{L}{6,}$/u.test(token.word) && /^,? \(?\d[\d.]* ?(?:mg|mcg|µg)\b/.test(text.slice(token.end));
          const named = CLASS.test(token.word) || (dosed && !/(?:ed|ing|ly|s|al|either)$/.test(token.word));
          return named && (isBeside(token) || (passage.role === "title" && own.length === 0));
        })
        .map(({ unit }) => unit);
    }),
  );
}

/** One word of a long name is enough to label a group: "the ultrasound group". */
function labelledGroups({ tokens }: Passage, cast: Cast): ArmMention[] {
  const labels = tokens.filter((_, at) =>
    [1, 2].some((gap) => /^(?:groups?|arms?)$/.test(tokens[at + gap]?.word ?? "")),
  );
  return labels.flatMap((token) => {
    const arm = (["intervention", "comparator"] as const).find((each) =>
      cast[each].some((name) => name.has(token.unit) && !isGeneric(token.unit)),
    );
    return arm ? [{ ...token, arm }] : [];
  });
}

/** Each group that a passage names, in order. */
export function armsIn(passage: Passage, cast: Cast): ArmMention[] {
  const { text, tokens } = passage;
  const untreated: Arm = cast.wantsInactive ? "comparator" : "other";
  const candidates: ArmMention[] = [
    ...givenIn(cast.intervention, passage).map((span) => ({
      ...span,
      arm: WITHHELD.test(text.slice(0, span.start)) ? untreated : ("intervention" as const),
    })),
    ...namesIn(cast.comparator, passage).map((span) => ({ ...span, arm: "comparator" as const })),
    ...spansOf(CONTROL_GROUP, text).map((span) => ({
      ...span,
      // Whatever the control group got, it is the yardstick.
      arm: /^(?:control|usual|standard|routine|conventional)/i.test(text.slice(span.start))
        ? ("comparator" as const)
        : untreated,
    })),
    ...labelledGroups(passage, cast),
    ...tokens.filter(({ unit }) => cast.rivals.has(unit)).map((token) => ({ ...token, arm: "other" as const })),
    ...(cast.rivals.size === 0 ? spansOf(TESTED_GROUP, text) : []).map((span) => ({
      ...span,
      arm: "intervention" as const,
    })),
  ];
  const taken: ArmMention[] = [];
  for (const candidate of candidates) taken.push(...outside([candidate], taken));
  return taken.sort((a, b) => a.start - b.start);
}
