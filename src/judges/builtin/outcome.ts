import { findMentions, headOf, type Mention, type Name, outside, overlap, type Span } from "../../text/mentions.js";
import { type Clause, populationsIn } from "./clauses.js";
import type { Definitions, Focus, Passage, Question } from "./question.js";
import { valenceOf } from "./stance.js";

/** Where the outcome is named. `valence` is set where the words there only refer to it: "the primary outcome". */
export type OutcomeMention = Mention & { valence?: number };

type Rank = "primary" | "secondary";

type Named = { terms: readonly string[]; names: readonly Name[] };
type Text = Pick<Passage, "text" | "tokens">;

const DISEASE = /^\w+(?:pathy|itis|oma|sclerosis)$/i;
const LEAST_SHARE = 0.55;
const NAME_SLACK = 0.22;
const RANKED =
  /\b(?:(?<primary>primary|main|principal)|secondary|other) (?:(?!and |or )[\w-]+ ){0,2}?(?:outcomes?|end[- ]?points?)\b/gi;
const COMPOSITE = /\b(?:composite|combined (?:end ?point|outcome|risk|occurrence|incidence))\b/i;
const EITHER = /\bdeaths? or \w+|\w+,? or death\b/i;
const ASKS_FOR_COMPOSITE = /composite|combined|\p{L}\/\p{L}|events\b|\bdeaths? or |or death\b/iu;

/** The best mention of the outcome that holds its head word, and that is no part of a group's name. */
export function findOutcome(
  { terms, names }: Named,
  passage: Text,
  arms: readonly Span[] = [],
  prose = passage.text,
): Mention | undefined {
  if (!passage.tokens.some(({ unit }) => names.some((name) => name.has(unit)))) return undefined;
  const tokens = outside(passage.tokens, [...populationsIn(prose), ...arms]);
  return names
    .flatMap((name, at) => {
      const found = findMentions([name], tokens, LEAST_SHARE);
      const head = found.length > 0 ? headOf(terms[at] ?? "") : undefined;
      return found.filter((span) => !head || tokens.some((token) => token.unit === head && overlap(token, span)));
    })
    .sort((a, b) => b.share - a.share)[0];
}

const rankOf = ({ groups }: RegExpMatchArray): Rank => (groups?.primary ? "primary" : "secondary");

/** Reads "The primary outcome was death at 28 days". One of several primary outcomes does not stand for them all. */
export function definitionsIn(passages: readonly Passage[], outcome: Named, asked: string): Definitions {
  const definitions: Definitions = {};
  for (const passage of passages.filter(({ role }) => role === "method" || role === "aim")) {
    const { text, tokens } = passage;
    const ranks = [...text.matchAll(RANKED)];
    const mention = ranks.length > 0 ? findOutcome(outcome, passage) : undefined;
    const rank = mention && (ranks.findLast(({ index }) => index < mention.start) ?? ranks[0]);
    if (!mention || !rank) continue;
    const isOneOfMany =
      rankOf(rank) === "primary" &&
      (COMPOSITE.test(text) || EITHER.test(text) || /s$/.test(rank[0]) || /, or /.test(text));
    // In "vascular events, a composite of…" the outcome is the whole.
    const isWhole = COMPOSITE.test(text.slice(mention.end)) || /composite|combined/i.test(asked);
    if (isOneOfMany && !isWhole) continue;
    const isFreedom =
      /^[- ]free\b/.test(text.slice(mention.end)) ||
      /\b(?:free(?:dom)? (?:of|from)|without) $/.test(text.slice(0, mention.start));
    const valence = isFreedom
      ? 1
      : valenceOf(tokens.filter((token) => overlap(token, mention)).map(({ word }) => word));
    definitions[rankOf(rank)] ??= { share: mention.share, valence };
  }
  return definitions;
}

/** Where a clause names the outcome, or refers to it by its rank. Only a null result holds for all secondary outcomes. */
export function outcomeIn(clause: Clause, focus: Focus, arms: readonly Span[]): OutcomeMention | undefined {
  const { question, names, definitions } = focus;
  const named = findOutcome({ terms: question.outcome, names: names.outcome }, clause, arms, clause.prose);
  // Where a paper names the outcome in full, what shares only part of the name is another thing: HDL beside LDL.
  if (named) return named.share >= focus.fullestName - NAME_SLACK ? named : undefined;
  for (const match of clause.prose.matchAll(RANKED)) {
    const definition = definitions[rankOf(match)];
    const end = match.index + match[0].length;
    const coversAll =
      /s$/.test(match[0]) &&
      /\b(?:no|not|none|similar)\b/i.test(clause.prose) &&
      !/^,? of|\b(?:including|such as)\b/.test(clause.prose.slice(end));
    if (definition && (rankOf(match) === "primary" || coversAll)) {
      return { start: match.index, end, ...definition, share: definition.share * (match.groups?.primary ? 1 : 0.7) };
    }
  }
  return undefined;
}

/** "Other strokes" are the rest, and the progression of retinopathy is not that of nephropathy. */
export function isOfSomethingElse(prose: string, { text }: Question, { start, end }: Span): boolean {
  const [before, own, after] = [prose.slice(0, start), prose.slice(start, end), prose.slice(end)];
  if (/\bother $/.test(before)) return true;
  const neighbour = /^ of (?:\w+ )?/.test(after) ? after.split(" ").slice(2, 4) : before.trim().split(" ").slice(-1);
  const disease = /^(?:progress|recur)\w+$/i.test(own) ? neighbour.find((word) => DISEASE.test(word)) : undefined;
  return disease !== undefined && !text.toLowerCase().includes(disease.toLowerCase());
}

/**
 * Fewer "deaths or admissions" need not be fewer deaths. After a denial, "stroke or death" may just as well be a list,
 * and is only "perhaps" a composite.
 */
export function inComposite(prose: string, asked: string, outcome?: OutcomeMention): "surely" | "perhaps" | undefined {
  if (!outcome || outcome.valence !== undefined || ASKS_FOR_COMPOSITE.test(asked)) return undefined;
  const [before, after] = [prose.slice(0, outcome.start), prose.slice(outcome.end)];
  const isJoined = /\p{L}{3}\/$/u.test(before) || /^\/(?!day|week|month|year|patient|person|min)\p{L}{3}/u.test(after);
  if (isJoined || (COMPOSITE.test(before) && !/\b(?:components?|as (?:was|were|did)|including)\b/.test(before)))
    return "surely";
  return COMPOSITE.test(prose) || EITHER.test(prose) ? "perhaps" : undefined;
}
