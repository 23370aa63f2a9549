import { armsIn } from "../../judges/builtin/cast.js";
import type { Focus, Passage } from "../../judges/builtin/question.js";
import { isTreatment } from "../../planning/synonyms.js";
import { isDrugName } from "../../text/drug-names.js";
import { outside, overlap, type Span, spansOf } from "../../text/mentions.js";
import { aliasesIn } from "../../text/terms.js";

/** A group as a sentence names it: a drug that was asked about, an untreated control, or any other treatment. */
export type Group = Span & { kind: "asked" | "control" | "rival"; name: string };

const CLASS_OF_DRUG =
  /\b(?:NSAIDs?|(?:other|active) (?:comparators?|drugs|agents|treatments?)|comparators?|combination|(?:[\w-]+ )(?:inhibitors?|blockers?|agonists?|antagonists?)|anti(?:psychotic|depressant|bodie)s?|diuretics?|mAbs)\b/g;
const SHORT_LABEL = /\b[A-Z]{2,5}(?:-[A-Z]{2,3})?(?=[ -](?:group|arm|treat|patients|recipients|only|alone|\d+ ?mg))/g;
// A treatment with a name that no rule knows.
const TREATED_WITH =
  /\b(?!placebo|active)[a-z]{6,}(?=-treated| recipients)|(?<=\b(?:and|or|than) )[a-z]{6,}(?<!al|ve|ed|ic|ing|ard|er|nt)(?= (?:treatment|therapy))|(?<=than with )[a-z]{6,}(?= ?[(,.;])/g;
const COMBINED = /^ ?(?:\+|\/|-|plus|combined with|in combination with) ?$/;

/** In "AD patients" the letters are as likely a disease, unless the paper also uses them for a treatment. */
const labelsGroup = (label: string, recordText: string): boolean =>
  new RegExp(
    String.raw`\b${label}[ -](?:group|arm|treated|recipients|only|alone|\d+ ?mg)|(?:to|received?) ${label}\b`,
  ).test(recordText);

const rivalName = (written: string): string => (/^\p{Lu}\p{Ll}/u.test(written) ? written.toLowerCase() : written);

/** The full name behind a paper's short one. */
export function nameOf(written: string, { question }: Focus, text: string): string {
  const drugs = question.intervention.filter((term) => term === term.toLowerCase());
  const lower = written.toLowerCase();
  const term =
    question.intervention.find((each) => each.toLowerCase().replace(/s$/, "") === lower.replace(/s$/, "")) ??
    drugs.find((each) => lower.includes(each));
  if (term && (drugs.includes(term) || /[a-z]{3}/.test(term))) return term;
  return drugs.find((each) => aliasesIn(text, [each]).includes(term ?? written)) ?? question.intervention[0] ?? written;
}

/** Every group that a sentence names, in order. Two drugs given together are neither of them. */
export function groupsIn(passage: Passage, focus: Focus, recordText: string): Group[] {
  const { text, tokens } = passage;
  const written = ({ start, end }: Span): string => text.slice(start, end);
  const arms = armsIn(passage, focus.cast).map(({ start, end, arm }): Group => {
    const span = { start, end };
    if (arm === "intervention") return { ...span, kind: "asked", name: nameOf(written(span), focus, recordText) };
    if (arm === "other") return { ...span, kind: "rival", name: rivalName(written(span)) };
    return { ...span, kind: "control", name: /placebo/i.test(written(span)) ? "placebo" : "control" };
  });
  const drugs = tokens.filter(({ word }) => isDrugName(word) || (word.length > 5 && isTreatment(word)));
  for (const span of [
    ...drugs,
    ...spansOf(CLASS_OF_DRUG, text),
    ...spansOf(SHORT_LABEL, text).filter((span) => labelsGroup(written(span), recordText)),
    ...spansOf(TREATED_WITH, text),
  ]) {
    if (!arms.some((arm) => overlap(arm, span)))
      arms.push({ start: span.start, end: span.end, kind: "rival", name: rivalName(written(span)) });
  }
  arms.sort((a, b) => a.start - b.start);
  const pairs = arms.flatMap((first, at): Group[] => {
    const next = arms[at + 1];
    if (!next || !COMBINED.test(text.slice(first.end, next.start))) return [];
    const span = { start: first.start, end: next.end };
    return [{ ...span, kind: "rival", name: written(span) }];
  });
  return [...outside(arms, pairs), ...pairs].sort((a, b) => a.start - b.start);
}
