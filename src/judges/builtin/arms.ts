import type { Span } from "../../text/mentions.js";
import type { Arm, ArmMention, Cast } from "./cast.js";
import { type Clause, inProse } from "./clauses.js";

/** Whose result a clause gives. */
export type Arms = {
  /** "swapped": the comparator's, against the intervention. "other": it compares what the question does not ask about. */
  order: "direct" | "swapped" | "other";
  /** How many of the two groups it names. */
  named: number;
};

const THAN =
  /\b(?:than|compar(?:ed|ison) (?:with|to|against)|versus|vs|v(?=\. )|relative to|(?:superior|inferior|similar|comparable|equivalent|preferable)(?: efficacy| effectiveness| in efficacy)? (?:to|with)|(?:advantages?|benefits?|superiority|favou?red|preferred)\b.{0,40}? over|as \w+ as(?<!well as)|differ\w* (?:\w+ )?from)\b(?!\.? \d+(?:\.\d+)? ?(?:[a-z]|$))/i;
const RANKS = /^(?:than|superior|inferior)/i;
const BETWEEN = /\bbetween\b/i;
const END_OF_YARDSTICK =
  /,(?! *\d| *(?:and|or) to)|(?<=\S.*) (?:was|were|had|did|is|are|in (?:terms|reducing|preventing)|for|at) |$/;
const ONE_GROUP =
  /\bgroup (?:[A-Z]{1,3}|\d)\b|\b(?:in|for) the (?!(?:whole|entire|total|overall) )\S+ (?:\S+ )?(?:group|arm)\b/i;
const NO_GROUP = /\b(?:baseline|before|pre-?treatment|previous)/i;
const NAMES_GROUPS = /\b(?:groups?|arms?|treat\w+|regimens|(?:non-?)?users?|use|those|patients)\b/i;
const OWN_GROUPS = /\b(?:not|no|without|non|alone|groups?|arms?|treatments|regimens|two|them)\b|^\W*(?:\d|$)/i;

/** The words that name the group measured against, or both groups. */
function yardstickOf({ prose }: Clause): (Span & { both: boolean; ranks: boolean }) | undefined {
  const than = THAN.exec(prose);
  const marker = than ?? BETWEEN.exec(prose);
  if (!marker) return undefined;
  const start = marker.index + marker[0].length;
  return { start, end: start + prose.slice(start).search(END_OF_YARDSTICK), both: !than, ranks: RANKS.test(marker[0]) };
}

/** Whether the two groups stand side by side, as in "A and B". */
function areListed(mentions: readonly ArmMention[], text: string): boolean {
  return mentions.some(({ arm, end }, at) => {
    const next = mentions[at + 1];
    return next && next.arm !== arm && /^,? (?:and|or) $/.test(text.slice(end, next.start));
  });
}

/** "Both A and B were effective" sets neither against the other. */
export const speaksOfBoth = (clause: Clause, mentions: readonly ArmMention[]): boolean =>
  !yardstickOf(clause) && !/respectively|\b(?:vs|versus)\b/.test(clause.text) && areListed(mentions, clause.text);

/** `earlier` is what the sentence's last clause was about: a clause that names no one goes on about the same. */
export function readArms(clause: Clause, mentions: readonly ArmMention[], cast: Cast, earlier?: Arms): Arms {
  const named = mentions.filter((mention) => inProse(clause, mention));
  const yardstick = yardstickOf(clause);
  const against = named.filter(({ start }) => yardstick && start >= yardstick.start && start < yardstick.end);
  const rest = named.filter((mention) => !against.includes(mention));
  const before = rest.filter(({ start }) => !yardstick || start < yardstick.start);
  const has = (list: readonly ArmMention[], arm: Arm): boolean => list.some((mention) => mention.arm === arm);
  const arms = (order: Arms["order"], count = 0): Arms => ({ order, named: count });

  const subject = before.length > 0 ? before : rest;
  const startsAfresh = /\bbetween (?:the )?(?:two |2 )?(?:\w+ )?(?:groups|arms)\b/i.test(clause.prose);
  const implied = (startsAfresh ? undefined : earlier) ?? arms(!cast.contested ? "direct" : "other");
  if ((yardstick?.both || subject.length === 0) && has(against, "intervention") && has(against, "comparator")) {
    // "X was better than the drug and placebo" is about X.
    if (yardstick?.ranks && subject.length === 0 && areListed(against, clause.text)) return arms("other");
    return arms(against[0]?.arm === "comparator" && !has(subject, "intervention") ? "swapped" : "direct", 2);
  }
  // In "X plus A against A", A is not what was tested.
  if (has(against, "intervention") && has(subject, "other")) return arms("other");
  if (has(against, "comparator") && has(subject, "intervention")) return arms("direct", 2);
  if (has(subject, "other") && !has(subject, "intervention")) return arms("other");
  if (has(against, "intervention")) {
    if (yardstick?.both) return against.length === 1 && !cast.contested ? arms("direct", 1) : arms("other");
    if (has(subject, "comparator") && !has(subject, "intervention")) return arms("swapped", 2);
    // In a study with no untreated group, whatever was set against the treatment is another treatment.
    const isAnotherTreatment = cast.isTreatment && cast.wantsInactive && !cast.controlled;
    const twoArms = subject.length === 0 && !cast.contested && !isAnotherTreatment && !has(against, "comparator");
    return twoArms && earlier?.order !== "direct" ? arms("swapped", 0) : arms("other");
  }
  if (has(against, "comparator")) {
    return subject.length === 0 && implied.order === "direct" ? arms("direct", implied.named + 1) : arms("other");
  }
  if (against.length > 0) return arms("other");

  const yardstickText = yardstick ? clause.prose.slice(yardstick.start, yardstick.end) : "";
  // "Greater in women than in men" and "lower than at baseline" do not compare the groups.
  if (NO_GROUP.test(yardstickText)) return arms("other");
  if (yardstick && !OWN_GROUPS.test(yardstickText) && (cast.controlled || cast.contested) && !yardstick.both)
    return arms("other");
  if (yardstick?.both && cast.isTreatment && / and /.test(yardstickText) && !NAMES_GROUPS.test(yardstickText))
    return arms("other");
  // A result for "group B" could be either group's.
  if (named.length === 0 && ONE_GROUP.test(clause.prose) && !/\bno\b.* differ|not differ/i.test(clause.prose))
    return arms("other");
  if (named.length === 0 && !cast.wantsInactive && has(mentions, "other")) return arms("other");
  if (named.length === 0) return { ...implied, named: Math.min(implied.named, 1) };
  if (has(named, "intervention") && has(named, "comparator")) {
    return arms(named[0]?.arm === "comparator" && subject.length > 0 ? "swapped" : "direct", 2);
  }
  if (has(named, "intervention")) {
    if (has(named, "other")) return arms("other");
    const onlyTwoArms = !cast.contested && !/placebo/i.test(clause.text);
    return cast.wantsInactive || onlyTwoArms ? arms("direct", 1) : arms("other");
  }
  if (has(named, "other") || cast.contested) return arms("other");
  // In "34 in the hormone group and 13 in the placebo group", the group under another name is the treated one.
  const followsOwnGroup = /\b(?:group|arm)\b/.test(clause.prose.slice(0, named[0]?.start));
  return arms(followsOwnGroup && cast.wantsInactive ? "direct" : "swapped", 1);
}
