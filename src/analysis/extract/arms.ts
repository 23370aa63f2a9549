import type { Concepts } from "../../domain/concepts.js";
import { type Arm, type ArmMention, armsIn, castOf } from "../../judges/builtin/cast.js";
import { isInactiveControl } from "../../text/controls.js";
import { isDrugName } from "../../text/drug-names.js";
import { isGeneric, overlap, tokenise } from "../../text/mentions.js";
import { aliasesIn } from "../../text/terms.js";
import { stem, stems, words } from "../../text/words.js";
import type { Document } from "./document.js";

export type Side = Exclude<Arm, "other">;
export const SIDES = ["intervention", "comparator"] as const;

/** Tells which group a study's words stand for. */
export type ArmReader = {
  /** The groups that a sentence names, in order. */
  mentions(text: string): ArmMention[];
  /** Which of a table's heads are the two arms, if just one is each. */
  pick(heads: readonly string[]): Record<Side, number> | undefined;
  manyArms: boolean;
};

const DOSE = /(?<![\d.])(\d+(?:\.\d+)?)[ -]?(?:mg|[µμu]g|mcg|g|iu)\b/gi;
const LABEL = /\b(?:[Gg]roup|GROUP|[Aa]rm) ([A-Z]{1,3}\d?|\d)\b/g;
const TESTED =
  /^(?:the )?(?:intervention|experiment(?:al)?|treatment|treated|study|active|test|cases?)(?: (?:group|arm))?$/i;
const WITHHELD = /^(?:no|non|without)\b/i;
const SIZE_NOTE =
  /[([,]? ?\b(?:n|no\.?) ?[=:] ?\d+[)\]]?|,? ?\b(?:n|no\.?)(?: ?\/ ?(?:n|total)\S*)? ?\(%\)|\(%\)|\(\d+\)/gi;

export const armName = (head: string): string => head.replace(SIZE_NOTE, " ").replace(/\s+/g, " ").trim();
const dosesIn = (text: string): string[] => [...text.matchAll(DOSE)].map(([, amount]) => String(Number(amount)));
const labelsIn = (text: string): string[] =>
  [...text.matchAll(LABEL)].map(([, label = ""]) => `group:${label.toLowerCase()}`);
const unitsIn = (text: string): string[] => [...stems(text.replace(LABEL, "")), ...labelsIn(text)];

/** "PBO" may stand for placebo: its letters come in that order, from the start of a word. */
function spells(head: string, term: string): boolean {
  const letters = /^[A-Z]{2,}/.exec(head)?.[0];
  return letters !== undefined && new RegExp(`\\b${[...letters].join("[^]{0,20}?")}`, "i").test(term);
}

export function armReader(concepts: Concepts, { statements, tables }: Document): ArmReader {
  const texts = [...statements.map(({ text }) => text), ...tables.map(({ notes }) => notes)];
  const whole = texts.join("\n");
  const withAliases = (terms: string[]): string[] => [...new Set([...terms, ...aliasesIn(whole, terms)])];
  const terms = { intervention: withAliases(concepts.intervention), comparator: withAliases(concepts.comparator) };
  const passages = texts.map((text) => ({ text, tokens: tokenise(text) }));
  const cast = castOf({ ...concepts, ...terms }, passages);
  // A question may give a group's label without the word: "H1 (haloperidol 1 mg)".
  const ownLabel = (term: string): string[] => labelsIn(`group ${/^[A-Z]{1,3}\d?(?= ?\(|$)/.exec(term)?.[0] ?? ""}`);
  const units = (side: Side): Set<string> =>
    new Set(terms[side].flatMap((term) => [...unitsIn(term), ...ownLabel(term)]));
  const asked = { intervention: units("intervention"), comparator: units("comparator") };
  const other = (side: Side): Side => (side === "intervention" ? "comparator" : "intervention");
  const hasOtherDose = (text: string, side: Side): boolean => {
    const [wanted, given] = [terms[side].flatMap(dosesIn), dosesIn(text)];
    return wanted.length > 0 && given.length > 0 && !given.some((dose) => wanted.includes(dose));
  };

  function mentions(text: string): ArmMention[] {
    const tokens = tokenise(text);
    const named = armsIn({ text, tokens }, cast);
    const labelled = [...text.matchAll(LABEL)]
      .map(({ 0: label, index: start }) => ({
        start,
        end: start + label.length,
        arm: SIDES.find((side) => asked[side].has(labelsIn(label)[0] ?? "")),
      }))
      .flatMap(({ arm, ...span }) => (arm && !named.some((each) => overlap(each, span)) ? { ...span, arm } : []));
    return [...named, ...labelled]
      .sort((a, b) => a.start - b.start)
      .map((mention) => {
        const before = /[\d.]+[ -]?\w+(?: of)? $/.exec(text.slice(0, mention.start))?.[0] ?? "";
        const after = /^ \(?[\d.]+[ -]?\w+/.exec(text.slice(mention.end))?.[0] ?? "";
        const name = before + text.slice(mention.start, mention.end) + after;
        return mention.arm !== "other" && hasOtherDose(name, mention.arm) ? { ...mention, arm: "other" } : mention;
      });
  }

  /** How much of what tells this arm from the other stands in a head. */
  function likeness(head: string, side: Side): number {
    const name = armName(head);
    if (hasOtherDose(name, side)) return 0;
    const isControl = WITHHELD.test(name) || isInactiveControl(name);
    const wantsControl = side === "comparator" ? cast.wantsInactive : terms.intervention.some(isInactiveControl);
    if (WITHHELD.test(name)) return Number(wantsControl);
    const own = [...new Set(unitsIn(name))].filter((unit) => asked[side].has(unit) && !asked[other(side)].has(unit));
    const hits = own.filter((unit) => !isGeneric(unit) || /^\d/.test(unit)).length;
    const named = new Set(mentions(/\b(?:group|arm)\b/i.test(name) ? name : `the ${name} group`).map(({ arm }) => arm));
    const isNamed = (named.has(side) && !named.has(other(side))) || (side === "intervention" && TESTED.test(name));
    return hits + Number(isNamed || (isControl && wantsControl)) / 2;
  }

  function pick(heads: readonly string[]): Record<Side, number> | undefined {
    const scores = heads.map((head) => ({
      intervention: likeness(head, "intervention"),
      comparator: likeness(head, "comparator"),
    }));
    const best = (side: Side): number[] => {
      const leads = scores.map((score) => score[side] - score[other(side)]);
      return leads.flatMap((lead, at) => (lead > 0 && lead === Math.max(...leads) ? at : []));
    };
    const found = { intervention: best("intervention"), comparator: best("comparator") };
    const strangers = (at: number): string[] =>
      words(heads[at] ?? "").filter((word) => isDrugName(word) && !SIDES.some((side) => asked[side].has(stem(word))));
    // An arm that is the other without its addition has no word of its own: "A" beside "A plus B".
    for (const side of SIDES) {
      const [taken, ...more] = found[other(side)];
      if (found[side].length > 0 || heads.length !== 2 || taken === undefined || more.length > 0) continue;
      const name = armName(heads[1 - taken] ?? "");
      const isShared = unitsIn(name).some((unit) => asked[side].has(unit) && !isGeneric(unit));
      const isControl = side === "comparator" && /^controls?\b/i.test(name);
      const isInitials =
        /^[A-Z][\w+-]{0,6}(?: (?:[Gg]roup|[Aa]rm))?$/.test(name) &&
        terms[side].some((term) => spells(name, term)) &&
        !cast.manyArms;
      if (
        (isShared || isControl || isInitials) &&
        (scores[1 - taken]?.[other(side)] ?? 0) < 1 &&
        !hasOtherDose(name, side)
      )
        found[side].push(1 - taken);
    }
    const [[intervention, ...doses], [comparator, ...controls]] = [found.intervention, found.comparator];
    if (intervention === undefined || comparator === undefined || doses.length + controls.length > 0) return undefined;
    return strangers(intervention).join() === strangers(comparator).join() ? { intervention, comparator } : undefined;
  }

  return { mentions, pick, manyArms: cast.manyArms };
}
