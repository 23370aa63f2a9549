import type { Concepts } from "../../domain/concepts.js";
import { isTreatment as isKnownTreatment } from "../../planning/synonyms.js";
import { INACTIVE_CONTROL, isInactiveControl } from "../../text/controls.js";
import { isDrugClass, isDrugName, otherClassesIn } from "../../text/drug-names.js";
import {
  findMentions,
  isGeneric,
  type Name,
  outside,
  overlap,
  type Span,
  spansOf,
  type Token,
  toName,
} from "../../text/mentions.js";
import { termUnits } from "../../text/terms.js";
import { isGrade } from "../../text/variants.js";
import { isInitialsOf, labelsUsed } from "./group-labels.js";

export type Arm = "intervention" | "comparator" | "other";
export type ArmMention = Span & { arm: Arm };
type Passage = { text: string; tokens: readonly Token[]; role?: string };

/** How one record names the groups that a question is about, and what else it tested. */
export type Cast = {
  intervention: Name[];
  comparator: Name[];
  /** What two arms that are forms of one treatment have in common: the "protein" of high and low protein. */
  common: Name[];
  /** The question sets the intervention against no treatment. */
  wantsInactive: boolean;
  /** The intervention is known to be a treatment, and no exposure, test or trait. */
  isTreatment: boolean;
  /** Other treatments that the record tests, as units. */
  rivals: ReadonlySet<string>;
  /** One of those has a group of its own, so "the groups" need not be the question's. */
  contested: boolean;
  /** It has more than two groups. */
  manyArms: boolean;
  /** The record has a group that got no specific treatment. */
  controlled: boolean;
  /** The record is about another treatment, or gave this one to everybody. */
  incidental: boolean;
};

// The name, but not the treatment: "estrogen receptor", "aspirin resistance".
const NOT_GIVEN =
  /^[- ](?:receptors?|antagonists?|levels?|concentrations?|deficien|resistan|refractory|na[iï]ve|intoleran|sensitiv|dependent|status|induced|duration|time|test|capacity|tolerance|exposure|failures?|inadequacy)/i;
const GIVEN_TO_ALL =
  /\b(?:add(?:ed|-on|ition)(?: therapy)? to|adjunct\w*(?: therapy)? to|on top of|despite|background|(?:refractory|resistant|response|respond\w+|intolerant) to|controlled (?:with|on|by)) (?:[\w-]+,? (?:and |or )|[\w-]+, )*(?:[\w-]+ )?$/i;
const WITHHELD = /\b(?:no|non|without|not (?:receiv|tak|us|giv|treated with)\w*)[- ]$/i;
const TESTED_GROUP =
  /\b(?:intervention|experimental?|treatment|treated|study|active|test|supplemented)(?= (?:group|arm)\b| (?:and|vs\.?|versus) (?:the )?(?:control|placebo))|\b(?:intervention|experimental|supplemented)(?= (?:patients|participants|subjects|women|children|infants|practices|clinics|schools|sites|villages|clusters)\b)|(?<=(?:control|placebo) and (?:the )?)(?:intervention|experimental|treatment)\b/gi;
const GIVEN = /^(?:receiv\w+|consum(?:ed|ing)|taking|took|given|than|versus|vs)$/;
const CONTROL_GROUP = new RegExp(`${INACTIVE_CONTROL.source}(?![- ]controlled)`, "gi");
const GROUP_LABEL = /\b(?:[Gg]roup|[Aa]rm)[ -](?:[A-Z]|I{1,3}|\d)\b|(?<=\()[A-Z][A-Za-z]?[A-Z]{1,3}(?=[),;]| group)/g;
const MORE_ARMS = /\b(?:three|four|five|[345])[- ](?:\w+ ){0,2}(?:groups|arms?)\b|\b1:1:1\b|\bfactorial\b/i;
const GROUP_WORD = /^(?:groups?|arms?|doses?|dosages?|mg|g|iu|regimens?|strateg\w+)$/;
const CLASS = /^(?:diuretics?|inhibitors?|blockers?|antagonists|agonists|antidepressants|antibiotics|opioids|nsaids)$/;
const BESIDE =
  /^(?:[\s,\d.()/-]|\b(?:mg|g|and|or|versus|vs|than|compared|with|to|either|both|oral|daily|that|of|blockers?|inhibitors?|antagonists?)\b)+$/i;

export const isAnyTreatment = (term: string): boolean =>
  isKnownTreatment(term) || isDrugClass(term) || isDrugName(term.toLowerCase());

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
  const active = comparator.filter((term) => !INACTIVE_CONTROL.test(term) && !/^(?:no|not|non|without)\b/i.test(term));
  const apartFrom = (terms: string[], other: string[]): Name[] => {
    const shared = new Set([...other, ...condition, ...outcome].flatMap(termUnits));
    return terms.map((term) => toName(term, shared));
  };
  const inBoth = termUnits(intervention[0] ?? "").filter(
    (unit) => !isGeneric(unit) && termUnits(active[0] ?? "").includes(unit),
  );
  const common = inBoth.length > 0 ? [new Map(inBoth.map((unit, at) => [unit, at === 0 ? 0.6 : 0.4 / at]))] : [];
  const given = {
    intervention: apartFrom(intervention, active),
    comparator: apartFrom(active, intervention),
    common,
    wantsInactive,
  };
  const labels = labelsIn(passages, given);
  const names = {
    common,
    intervention: [...given.intervention, ...labels.intervention],
    comparator: [...given.comparator, ...labels.comparator],
  };
  const controlled = passages.some(
    (passage) =>
      INACTIVE_CONTROL.test(passage.text) ||
      namesIn(names.intervention, passage).some(({ start }) => WITHHELD.test(passage.text.slice(0, start))),
  );
  const rivals = rivalsIn(passages, concepts, names.intervention);
  const incidental = passages.some((passage) => {
    if (passage.role !== "title" || givenIn([...names.intervention, ...common], passage).length > 0) return false;
    return namesIn(names.intervention, passage).length > 0 || passage.tokens.some(({ unit }) => rivals.has(unit));
  });
  const contested = passages.some((passage) =>
    hasRivalGroup(passage, rivals, [...names.intervention, ...names.comparator]),
  );
  const manyArms = contested || passages.some(({ text }) => MORE_ARMS.test(text));
  const isTreatment = intervention.some(isAnyTreatment);
  const cast = { ...names, wantsInactive, isTreatment, controlled, rivals, contested, manyArms, incidental };
  return withImpliedLabels(cast, { intervention, comparator: active }, passages);
}

const SIDES = ["intervention", "comparator"] as const;
type Side = (typeof SIDES)[number];

/** Labels that a record never explains: an arm's initials or, of just two groups, the one that is left. */
function withImpliedLabels(cast: Cast, terms: Record<Side, string[]>, passages: readonly Passage[]): Cast {
  const meanings = new Map<string, Arm | undefined>();
  const implied: Record<Side, Name[]> = { intervention: [], comparator: [] };
  for (const label of labelsUsed(passages)) {
    if (meanings.has(label.unit)) continue;
    const known = armsIn(label.passage, cast).find(
      (span) => span.start < label.end && label.start <= span.end + 1,
    )?.arm;
    const [side, rival] = known ? [] : SIDES.filter((each) => terms[each].some((term) => isInitialsOf(label, term)));
    if (side && !rival) implied[side].push(new Map([[label.unit, 1]]));
    meanings.set(label.unit, known ?? (rival ? undefined : side));
  }
  const open = [...meanings].filter(([, arm]) => !arm).map(([unit]) => unit);
  const [taken, ...others] = new Set([...meanings.values()].filter(Boolean));
  const isNamed = cast.wantsInactive
    ? cast.controlled
    : passages.some((passage) => namesIn(cast.comparator, passage).length > 0);
  if (open[0] && open.length === 1 && taken && taken !== "other" && others.length === 0 && isNamed && !cast.manyArms) {
    implied[taken === "intervention" ? "comparator" : "intervention"].push(new Map([[open[0], 1]]));
  }
  return {
    ...cast,
    intervention: [...cast.intervention, ...implied.intervention],
    comparator: [...cast.comparator, ...implied.comparator],
  };
}

const standsBeside = (token: Span, own: readonly Span[], text: string): boolean =>
  own.some(({ start, end }) => {
    const between = start > token.end ? text.slice(token.end, start) : text.slice(end, token.start);
    return BESIDE.test(between) && /\b(?:and|or|versus|vs|than|compared)\b/i.test(between);
  });

function hasRivalGroup(passage: Passage, rivals: ReadonlySet<string>, arms: readonly Name[]): boolean {
  const { text, tokens } = passage;
  const named = tokens.filter(({ unit }) => rivals.has(unit));
  const own = named.length > 0 ? [...namesIn(arms, passage), ...spansOf(CONTROL_GROUP, text)] : [];
  return named.some(
    (token) => standsBeside(token, own, text) || /^[- ](?:group|arm|treated|recipients)/.test(text.slice(token.end)),
  );
}

type Named = Pick<Cast, "intervention" | "comparator" | "common" | "wantsInactive">;

/** The labels that a record gives its groups: "open repair (group A)", "group B received placebo". */
function labelsIn(passages: readonly Passage[], cast: Named): Pick<Cast, "intervention" | "comparator"> {
  const meanings = new Map<string, Set<Arm>>();
  for (const passage of passages.filter(({ role }) => role !== "result" && role !== "conclusion")) {
    const { text } = passage;
    const arms = namedIn(passage, cast);
    const labels = [...text.matchAll(GROUP_LABEL)];
    for (const [at, { 0: label, index }] of labels.entries()) {
      const [from, to] = [labels[at - 1]?.index ?? 0, labels[at + 1]?.index ?? text.length];
      const follows = /[([](?:[^()]{0,12}[,;] )?$/.test(text.slice(0, index));
      const near = follows
        ? arms.filter(
            ({ start, end }) =>
              start > from &&
              end <= index &&
              index - end < (/group|arm/i.test(text.slice(index, index + label.length + 6)) ? 60 : 20),
          )
        : arms.filter(({ start }) => start > index && start < Math.min(to, index + 90));
      const arm = near.find((each) => each.arm === "intervention" && !follows)?.arm ?? near.at(follows ? -1 : 0)?.arm;
      const unit = termUnits(label).at(-1);
      if (arm && unit) meanings.set(unit, (meanings.get(unit) ?? new Set<Arm>()).add(arm));
    }
  }
  const of = (arm: Arm): Name[] =>
    [...meanings].filter(([, arms]) => arms.size === 1 && arms.has(arm)).map(([unit]) => new Map([[unit, 1]]));
  return { intervention: of("intervention"), comparator: of("comparator") };
}

/** Any other drug, and any other treatment that the record sets side by side with the intervention. */
function rivalsIn(passages: readonly Passage[], concepts: Concepts, intervention: readonly Name[]): Set<string> {
  const { intervention: terms, comparator, condition, outcome } = concepts;
  const asked = new Set([...terms, ...comparator, ...condition, ...outcome].flatMap(termUnits));
  const title = passages.find(({ role }) => role === "title")?.text ?? "";
  const classes = otherClassesIn(title, [...terms, ...comparator, ...condition, ...outcome]);
  return new Set(
    passages.flatMap((passage) => {
      const { text, tokens } = passage;
      const own = namesIn(intervention, passage);
      const foreign = tokens.filter(({ unit }) => unit && !asked.has(unit));
      // Beside calcium channel blockers, it is the "beta" of beta blockers that names the other class.
      const ofClasses = classes
        .flatMap((name) => spansOf(new RegExp(name, "gi"), text))
        .map((span) => foreign.findLast((token) => overlap(token, span)));
      return foreign
        .filter((token) => {
          if (isDrugName(token.word) || ofClasses.includes(token)) return true;
          const dosed =
            /^\p{L}{6,}$/u.test(token.word) && /^,? \(?\d[\d.]* ?(?:mg|mcg|µg)\b/.test(text.slice(token.end));
          const named = CLASS.test(token.word) || (dosed && !/(?:ed|ing|ly|s|al|either)$/.test(token.word));
          return named && (standsBeside(token, own, text) || (passage.role === "title" && own.length === 0));
        })
        .map(({ unit }) => unit);
    }),
  );
}

/** One word of a long name is enough to label a group: "the ultrasound group". */
function labelledGroups({ tokens }: Passage, cast: Named): ArmMention[] {
  const labels = tokens.filter(
    (_, at) =>
      [1, 2].some((gap) => /^(?:groups?|arms?)$/.test(tokens[at + gap]?.word ?? "")) ||
      /^(?:treated|recipients)$/.test(tokens[at + 1]?.word ?? "") ||
      GIVEN.test(tokens[at - 1]?.word ?? ""),
  );
  return labels.flatMap((token) => {
    const arm = SIDES.find((each) => cast[each].some((name) => name.has(token.unit) && !isGeneric(token.unit)));
    return arm ? [{ ...token, arm }] : [];
  });
}

/** "Higher" names a group in "the higher dose", and none in "higher mortality". */
function namesGroup(span: Span, { tokens }: Passage, { common }: Named): boolean {
  const inside = tokens.filter((token) => token.unit && overlap(token, span));
  if (!inside.every(({ word, unit }) => isGrade(word) && !unit.startsWith("group"))) return true;
  const next = tokens.filter(({ start }) => start >= span.end).slice(0, 2);
  return next.some(({ word, unit }) => GROUP_WORD.test(word) || common.some((name) => name.has(unit)));
}

/** Where the question's two groups are named. Of two readings of the same words, the first listed holds. */
function namedIn(passage: Passage, cast: Named, others: readonly ArmMention[] = []): ArmMention[] {
  const { text } = passage;
  const untreated: Arm = cast.wantsInactive ? "comparator" : "other";
  const as = (spans: Span[], arm: (span: Span) => Arm): ArmMention[] =>
    spans.map((span) => ({ ...span, arm: arm(span) }));
  const isWithheld = ({ start }: Span): boolean =>
    WITHHELD.test(text.slice(0, start)) ||
    (cast.comparator.length > 0 && /\b(?:standard|usual|conventional) $/i.test(text.slice(0, start)));
  const candidates: ArmMention[] = [
    ...[
      ...as(givenIn(cast.intervention, passage), (span) => (isWithheld(span) ? "comparator" : "intervention")),
      ...as(namesIn(cast.comparator, passage), () => "comparator"),
    ].filter((span) => namesGroup(span, passage, cast)),
    // Whatever a control group got, it is the yardstick; a placebo is not, where the question names a treatment.
    ...as(spansOf(CONTROL_GROUP, text), ({ start }) =>
      /^(?:placebo|sham|saline|vehicle)/i.test(text.slice(start)) ? untreated : "comparator",
    ),
    ...labelledGroups(passage, cast),
    ...others,
  ];
  const taken: ArmMention[] = [];
  for (const candidate of candidates) taken.push(...outside([candidate], taken));
  return taken.sort((a, b) => a.start - b.start);
}

/** Each group that a passage names, in order. */
export function armsIn(passage: Passage, cast: Cast): ArmMention[] {
  const rivals = passage.tokens.filter(({ unit }) => cast.rivals.has(unit));
  const tested = cast.contested ? [] : spansOf(TESTED_GROUP, passage.text);
  return namedIn(passage, cast, [
    ...rivals.map((span) => ({ ...span, arm: "other" as const })),
    ...tested.map((span) => ({ ...span, arm: "intervention" as const })),
  ]);
}
