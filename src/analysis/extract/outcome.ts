import type { Concepts } from "../../domain/concepts.js";
import { isGeneric, tokenise } from "../../text/mentions.js";
import { abbreviate, aliasesIn } from "../../text/terms.js";
import { respell, reword } from "../../text/variants.js";
import { stems, words } from "../../text/words.js";
import type { Document } from "./document.js";
import { isSameTime, TIME, type TimePoint, timesIn } from "./time-point.js";

/** `fit` is 1 where the words are the outcome's own, and less where some are missing or added. */
export type OutcomeMatch = { fit: number; outcome: string; timePoint?: TimePoint };

export type OutcomeReader = {
  /** `heading` is the row's section, and `caption` the table's. */
  inRow(label: string, heading: string, caption: string): OutcomeMatch | undefined;
  /** `clause` has its arms and numbers blanked out; `opening` is what the sentence said before any number. */
  inClause(clause: string, opening: string): OutcomeMatch | undefined;
  /** Whether a text is about only some of those randomised, or about the time before treatment. */
  isAside(text: string): boolean;
  /** False where no word of any of the outcome's names is among these stems, so that nothing there can match. */
  mayBeIn(stems: ReadonlySet<string>): boolean;
  /** False only where both the question and the study give a time, and they differ. */
  isInTime(time: TimePoint | undefined): boolean;
};

const FILLER = new Set(
  stems(`n no subjects women men children infants cases all cause experienced experiencing developed developing development
  achieved achieving achievement reported reporting presence occurred requiring required need needed primary secondary end point
  cumulative crude observed prevalence probability profile yes more 1 s study trial post`),
);
// Generic in a question, but each names another outcome in a table.
const TELLING = new Set(stems("complete long short composite disease dose severity clinical postoperative"));
const ASIDES = [
  /\bsub-?groups?\b|\bsubsets?\b|\bpost[- ]hoc\b|\bstrat(?:um|a)\b|\bsensitivity analys/i,
  /\bper[- ]protocol\b|\bas[- ]treated\b|\bcompleters\b|\bPPS?\b/i,
  /(?<!from |since |for |than |with |to )\bbaseline\b|\bdemographic|\bcharacteristics\b|\bhistory of\b|\bat (?:enrol?lment|entry)\b|\bpre-?treatment\b/i,
  /\bper \d+ ?(?:\w+[- ])?(?:years?|days?|months?)\b|\b(?:person|patient)[- ](?:years?|days)|\bper (?:year|patient)\b/i,
];
const TURNED = /\b(?:no(?!\.| of| ?\(%)|not|non|without|free(?:dom)?|absence|never|lack|neither)\b/i;
const JOINED = /\bcomposite\b|\bcombined\b|\p{L} (?:or|and\/or|and) (?!more\b)\p{L}|\p{L}{3}\/\p{L}{3}/iu;
const NARROWING =
  /\b(?:severe|serious|major|minor|mild|moderate|grade|early|late|fatal|related|due|from|if|when|among|with|in|who)\b/i;
const PRIMARY = /\b(?:primary|main) (?:(?:efficacy|composite|study) )?(?:outcome|end[- ]?point)(?: measure| event)?\b/i;
const VERBS =
  /^(?:\w+ed|had|has|saw|shown?|seen|found|fewer|less|more|lower|higher|greater|similar|however|significant\w*|only|respectively|versus|results?|overall|finally|moreover|furthermore|likewise|similarly|while|whereas|rates?|hospital)$/;
const NARROWS_AFTER =
  /^(?:[- ](?:free|related|specific|associated)\b|,? (?:or|and\/or) (?!_)|\/\p{L}|,? and (?!_|the\b|in\b|was\b)|, [\p{L} -]+, (?:or|and) | (?:due to|from(?! any| all| _)|because of|caused by|attribut\w+ to|related to|leading to|requiring|of grade) )/iu;
const NARROWS_BEFORE =
  /(?:\b(?:or|and\/or|grades? [\w≥/–-]+(?: or \w+)?|time to|free(?:dom)? (?:of|from)|without|not \w+|no|(?:died|deaths?) (?:of|from)) |\p{L}\/|\bnon-?)$/iu;

const isFiller = (unit: string): boolean =>
  FILLER.has(unit) || (isGeneric(unit) && !TELLING.has(unit) && !/^\d/.test(unit));
const keyUnits = (text: string): string[] => [
  ...new Set(stems(text.replace(TIME, " ")).filter((unit) => !isFiller(unit))),
];

/** "Objective response rate (ORR)" is two names. */
function spellings(term: string): string[] {
  const short = /\((\p{Lu}[\p{Lu}\d-]+s?)\)/u.exec(term);
  return short?.[1] ? [term.replace(short[0], ""), short[1] + term.slice(short.index + short[0].length)] : [term];
}

export function outcomeReader(concepts: Concepts, { statements, tables }: Document, question = ""): OutcomeReader {
  const text = [
    ...statements.map((each) => each.text),
    ...tables.flatMap(({ notes, lines }) => [notes, ...(lines[0]?.cells ?? []), ...lines.map(({ cells }) => cells[0])]),
  ].join("\n");
  const vocabulary = new Set(words(text));
  const [asked = ""] = concepts.outcome;
  const [wantedTime] = [
    ...timesIn(asked),
    ...timesIn(/\b(?:at|by|within) .*|\d+-\w+ (?:mortality|survival).*/.exec(question)?.[0] ?? ""),
  ];
  // A question's synonyms take survival for mortality, which is the same subject but the other people.
  const given = concepts.outcome
    .filter((term) => /surviv/i.test(term) === /surviv/i.test(asked))
    .flatMap(spellings)
    .map((term) => respell(term, vocabulary));
  // "Sustained response (SR)" is no other name for "early response".
  const isAliasOf = (term: string, alias: string): boolean =>
    (!/\s/.test(term.trim()) && /\p{Lu}{2}/u.test(term)) ||
    aliasesIn(text, [alias]).some((long) => keyUnits(long).join() === keyUnits(term).join());
  const aliases = given.flatMap((term) => aliasesIn(text, [term]).filter((alias) => isAliasOf(term, alias)));

  const names = [
    ...given,
    ...aliases,
    ...given.flatMap((term) => [...reword(term, vocabulary), ...abbreviate(term, text)]),
  ]
    .map(keyUnits)
    .filter((units) => units.length > 0);
  const known = new Set([...names.flat(), ...concepts.condition.flatMap(keyUnits)]);
  const inLabels = new Set(tables.flatMap(({ lines }) => lines.flatMap(({ cells }) => keyUnits(cells[0] ?? ""))));
  const isAside = (words: string): boolean => ASIDES.some((aside) => aside.test(words) && !aside.test(asked));
  const shareIn = (units: readonly string[]): number =>
    Math.max(0, ...names.map((name) => name.filter((unit) => units.includes(unit)).length / name.length));

  const isInTime = (time: TimePoint | undefined): boolean => !wantedTime || !time || isSameTime(wantedTime, time);

  function timed(fit: number, outcome: string, places: readonly string[]): OutcomeMatch | undefined {
    const times = places.map(timesIn).find((found) => found.length > 0) ?? [];
    const [timePoint] = times;
    if (timePoint && times.some((time) => !isSameTime(time, timePoint))) return undefined;
    if (!isInTime(timePoint)) return undefined;
    return { fit: wantedTime && !timePoint ? fit - 0.15 : fit, outcome, timePoint };
  }

  /** A row may drop a few words of a long name, if they neither narrow it nor tell another row from this one. */
  function isShortened(own: readonly string[], around: readonly string[]): boolean {
    const [name = []] = names;
    const missing = name.filter((unit) => !around.includes(unit));
    if (JOINED.test(asked) || NARROWING.test(asked) || own.length === 0 || missing.length > 0.4 * name.length)
      return false;
    return missing.every((unit) => !/\d/.test(unit) && !inLabels.has(unit));
  }

  function inRow(label: string, heading: string, caption: string): OutcomeMatch | undefined {
    const name = label
      .replace(
        /\((?:\p{Lu}[\p{Lu}\d-]+s?|n ?=[^()]*)\)|[,–—]? ?\b(?:n|no\.?)(?: ?\/ ?\w+(?: no\.)?)? ?\(%\)/giu,
        (found) => (/^\(\p{Lu}?\p{Ll}{2}/u.test(found) ? found : ""),
      )
      .trim();
    // What stands in brackets or after a colon defines the outcome, unless the question gives it too.
    const bare = keyUnits(name.replace(/\((?![^()]*(?:grade|severe|serious|major|minor))[^()]*\)|: .*[<>≤≥].*/gi, ""));
    const own = keyUnits(name).filter((unit) => bare.includes(unit) || known.has(unit));
    const near = [...own, ...keyUnits(heading)];
    const all = [...near, ...keyUnits(caption)];
    const worded = own.length > 0 ? name : `${near.length > 0 ? heading : asked} ${name}`.trim();
    if (isAside(`${heading} ${label}`) || TURNED.test(worded) !== TURNED.test(asked) || /^no$/i.test(name))
      return undefined;
    const isTotal = /^(?:total|overall|any)\b/i.test(name);
    const isOfCaption =
      near.length === 0 &&
      (isTotal || timesIn(name).length > 0) &&
      shareIn(all) === 1 &&
      !/\boutcomes\b/i.test(caption);
    const subject = own.length > 0 ? own : near;
    if (!isOfCaption && (subject.length === 0 || subject.some((unit) => !known.has(unit)))) return undefined;
    // "Nausea" is not "nausea and vomiting", whatever the caption says.
    const isWhole = shareIn(JOINED.test(asked) ? near : all) === 1;
    if (!isOfCaption && !isWhole && !isShortened(own, all)) return undefined;
    // Under "Serious adverse events", "Headache" counts only some headaches.
    const isNarrowed = /\b(?:serious|severe|grade|related|leading|causes?|reasons?|due to)\b/i.exec(
      `${heading} ${caption}`,
    );
    if (isNarrowed && !asked.toLowerCase().includes(isNarrowed[0].toLowerCase()) && isNarrowed.index < heading.length)
      return undefined;
    const fit = shareIn(near) === 1 ? 1 : isOfCaption && !isTotal ? 0.7 : isWhole ? 0.9 : 0.8;
    return timed(fit, worded, [name, heading, caption]);
  }

  function named(clause: string): string | undefined {
    const tokens = tokenise(clause.replace(TIME, (time) => "_".repeat(time.length)));
    const content = tokens
      .map((token) => ({ ...token, unit: token.unit && (stems(token.word)[0] ?? "") }))
      .filter(({ unit }) => unit && !isFiller(unit));
    for (const [at, first] of content.entries()) {
      if (
        at > 0 &&
        known.has(content[at - 1]?.unit ?? "") &&
        !/[,;_]/.test(clause.slice(content[at - 1]?.end, first.start))
      )
        continue;
      const length = content
        .slice(at)
        .findIndex(({ unit, start }) => !known.has(unit) || /,\s+and\b|;/.test(clause.slice(first.start, start)));
      const run = content.slice(at, length < 0 ? undefined : at + length);
      const last = run.at(-1);
      if (!last || shareIn(run.map(({ unit }) => unit)) < 1) continue;
      const [before, after] = [clause.slice(0, first.start), clause.slice(last.end).replace(/^ \([^()_]*\)/, "")];
      const [previous, next] = [content[at - 1], content[at + run.length]];
      const touches = (from: number, to: number): boolean =>
        /^[ -]?(?:(?!(?:of|in|the|an?|and|with|for|to|at|by|was|were|had|that|than)\b)[a-z]+[ -])?$/i.test(
          clause.slice(from, to),
        );
      const isVerb = (word: string): boolean =>
        VERBS.test(word) && !/^(?:related|associated|induced|confirmed)$/.test(word);
      if (previous && touches(previous.end, first.start) && !isVerb(previous.word)) continue;
      if (
        next &&
        touches(last.end, next.start) &&
        !isVerb(next.word) &&
        !/^(?:compar|occur|fell|rose|did)/.test(next.word)
      )
        continue;
      const words = clause.slice(first.start, last.end);
      const isChanged =
        NARROWS_BEFORE.test(before) || NARROWS_AFTER.test(after) || TURNED.test(words) !== TURNED.test(asked);
      return isChanged || (/\bcomposite\b/i.test(before) && !JOINED.test(asked))
        ? undefined
        : words.replace(/_+/g, "").trim();
    }
    return undefined;
  }

  const definition = statements
    .map(
      (each) => new RegExp(`${PRIMARY.source},? (?:was|is) (?!\\w+ed (?:in|by) |met )(.*)`, "i").exec(each.text)?.[1],
    )
    .find(Boolean);

  function inClause(clause: string, opening: string): OutcomeMatch | undefined {
    const own = named(clause);
    if (own) return timed(0.95, own, [clause, opening]);
    const refers = definition && new RegExp(`${PRIMARY.source}(?! of|,| \\((?!_))`, "i").test(clause);
    const meant = refers && (!JOINED.test(definition) || JOINED.test(asked)) ? named(definition) : undefined;
    return meant && definition ? timed(0.95, meant, [clause, opening, definition]) : undefined;
  }

  const mayBeIn = (present: ReadonlySet<string>): boolean => names.flat().some((unit) => present.has(unit));

  return { inRow, inClause, isAside, mayBeIn, isInTime };
}
