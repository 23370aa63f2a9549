import { requiredTerms, type Understanding } from "../domain/concepts.js";
import { contentWords } from "../text/words.js";
import { withoutBrands } from "./brand-names.js";
import { AUXILIARY, mainClause, OPENER } from "./main-clause.js";
import { readChoice, readFrame, readKeywords, readOpen } from "./open-questions.js";
import { type Phrases, toConcepts } from "./phrases-to-concepts.js";
import { findPredicate } from "./predicates.js";
import { THEMES } from "./wording.js";

type Reading = Pick<Understanding, "kind" | "asks"> & { phrases: Phrases };

const HIGHER_OR_LOWER =
  /^(?:is|are|was|were) (?<outcome>.+?),? (?:higher|lower),? (?:or )?(?:higher|lower)(?:,? or (?:the same|unchanged|no different))?,? (?:when )?(?:comparing|with|in|for|after|on|between)? ?(?<arms>.+)$/i;
const COMPARATIVE =
  /^(?<outcome>.+?) (?:(?<up>higher|greater|longer|more (?:common|frequent|likely))|lower|shorter|less (?:common|frequent|likely)) (?:with|in|on|after|among) (?<intervention>.+)$/i;
const BE = "(?:be |is |are )?";
const DOER = "(?:i|we|you|one|doctors|clinicians|physicians|gps) (?:still |routinely )?";

/** Statements whose treatment is not their subject. A group named `who` is the condition. */
const FRAMES: [asks: Reading["asks"], pattern: string][] = [
  [
    "difference",
    "^there (?:an? |any )?(?:association|relationship|link|correlation|connection) between (?<intervention>.+?) and (?<outcome>.+)",
  ],
  [
    "difference",
    "^there (?:an? |any )?difference (?:in (?<outcome>.+?) )?between (?<intervention>.+?) and (?<comparator>.+)",
  ],
  ["benefit", "^there (?:still )?(?:an? |any )?(?:benefit|role|need|place) (?:of|for|from|to|in) (?<intervention>.+)"],
  [
    "benefit",
    `^${DOER}(?:be )?(?:use|using|give|giving|take|taking|prescribe|prescribing|start|offer|recommend|add) (?<intervention>.+?)(?: to (?!treat|prevent|reduce|lower|improve)(?<who>.+))?$`,
  ],
  ["benefit", `^${DOER}treat (?<who>.+) with (?<intervention>.+)`],
  ["harm", `^${DOER}(?:avoid|withhold) (?<intervention>.+)`],
  [
    "decrease",
    `^(?<outcome>.+?) ${BE}(?:reduced|lowered|decreased|prevented|shortened) (?:by|with) (?<intervention>.+)`,
  ],
  ["increase", `^(?<outcome>.+?) ${BE}(?:increased|raised|caused|triggered|prolonged) by (?<intervention>.+)`],
  ["benefit", `^(?<outcome>.+?) ${BE}(?:improved|relieved) (?:by|with) (?<intervention>.+)`],
  ["difference", `^(?<outcome>.+?) ${BE}(?:affected|influenced|altered) by (?<intervention>.+)`],
  [
    "benefit",
    "^(?<who>.+?) (?:benefit from|respond to|(?<! to)(?: ?take|receive)|be (?:put|started) on|be (?:treated|cured|managed|eradicated) (?:with|by)|be (?:given|offered|prescribed)(?! (?:to|for|in|after|before|during|with)\\b)) (?<intervention>.+)",
  ],
];
const PATTERNS = FRAMES.map(([asks, pattern]) => ({ asks, pattern: new RegExp(pattern, "i") }));
const STOPPING = new RegExp(
  `^(?:${DOER}(?:stop|discontinue) (?<a>.+?)|(?<b>.+?) be (?:stopped|discontinued|withdrawn))(?<who> (?:in|before|after|during|for) .+)?$`,
  "i",
);
const AIMS_LOWER = /\b(?:(?:in|for|at|to) (?:prevent|reduc|lower)(?:e|ing)?|prevention|prophylaxis)\b/i;

/** Reads a question by rules: what kind it is, what "yes" would mean, and its concepts with their synonyms. */
export function readQuestion(question: string): Understanding {
  const { clause, topic, hasQuestionMark } = mainClause(withoutBrands(question));
  const choice = readChoice(clause);
  const { phrases, ...form }: Reading = choice
    ? { kind: "open", ...choice }
    : (readDirection(clause) ?? readYesNo(clause, hasQuestionMark) ?? { kind: "open", ...readOpen(clause) });
  let concepts = toConcepts(phrases);
  const lacksSubject = form.kind !== "open" && concepts.intervention.length === 0;
  if (topic && lacksSubject) concepts = toConcepts({ ...phrases, intervention: topic });
  else if (topic && concepts.condition.length === 0) concepts = toConcepts({ ...phrases, condition: topic });
  if (requiredTerms(concepts).length === 0) {
    const keywords = contentWords(question).join(" ") || question;
    concepts = { ...concepts, intervention: [keywords] };
  }
  return { ...concepts, ...form, planner: "rules" };
}

function readDirection(clause: string): Reading | undefined {
  const { outcome, arms } = HIGHER_OR_LOWER.exec(clause)?.groups ?? {};
  if (!outcome || !arms) return undefined;
  const marker = [/ (?:compared (?:with|to)|versus|vs\.?|than(?: with| in)?) /i, / to /i, / and /i, / with /i].find(
    (each) => each.test(arms),
  );
  const [intervention, ...rest] = marker ? arms.split(marker) : [arms];
  // The "in" of "change in weight" starts no setting.
  const measured = outcome.replace(
    /\b(change|difference|improvement|increase|decrease|reduction|retention|gain)s? in /gi,
    "$1 of ",
  );
  return {
    kind: "direction",
    asks: "other",
    phrases: { outcome: measured, intervention, comparator: rest.join(" to ") },
  };
}

function readYesNo(clause: string, hasQuestionMark: boolean): Reading | undefined {
  const isAsked = AUXILIARY.test(clause);
  if (OPENER.test(clause) || (!isAsked && readFrame(clause))) return undefined;
  const statement = clause
    .replace(AUXILIARY, "")
    .replace(
      /(?:(?:make|help)s? \w+ live longer|(?:extend|prolong)s? life)\b(?! \w*(?:span|expectancy))/i,
      "improve survival",
    )
    .replace(
      /\bmakes? (.+?) (worse|better)\b/i,
      (_, what, way) => `${/worse/i.test(way) ? "worsen" : "improve"} ${what}`,
    );
  const reading = readStatement(statement, isAsked || hasQuestionMark);
  if (reading) return { kind: "yes-no", ...reading, asks: refine(reading, clause) };
  if (isAsked)
    return { kind: "yes-no", asks: "other", phrases: { intervention: statement.replace(/^(?:there|we) /i, "") } };
  // "Melatonin for jet lag?" asks whether it helps. Other bare keywords leave the question open.
  const asksIfItHelps =
    hasQuestionMark && /^(?:\S+ ){1,4}for /i.test(statement) && !/ (?:vs\.?|versus|or) /i.test(statement);
  if (asksIfItHelps) return { kind: "yes-no", asks: "benefit", phrases: { intervention: statement } };
  const isTerse = statement.split(" ").length <= 4 || / (?:vs\.?|versus|or) /i.test(statement);
  return hasQuestionMark && !isTerse ? { kind: "yes-no", asks: "other", phrases: readKeywords(statement) } : undefined;
}

/** "Effective for prevention" asks for fewer events, and "can I take it" whether it is safe. */
function refine({ asks, phrases }: Omit<Reading, "kind">, clause: string): Reading["asks"] {
  if (asks !== "benefit" || phrases.outcome) return asks;
  const { condition, outcome } = toConcepts(phrases);
  if (outcome.length > 0) return AIMS_LOWER.test(clause) ? "decrease" : asks;
  const treatsNothing = condition.length === 0 || /^(?:pregnan|breast-?feeding|lactation)/i.test(condition[0] ?? "");
  const asksLeave = /^(?:can|may) .*\b(?:take|taken|give|given|use|used|prescribed?)\b/i.test(clause);
  return asksLeave && treatsNothing ? "safety" : asks;
}

function readStatement(statement: string, isAsked: boolean): Omit<Reading, "kind"> | undefined {
  // Trials that show a drug's benefit must not be read as a "yes" to stopping it.
  const { a, b, who } = STOPPING.exec(statement)?.groups ?? {};
  const stopped = a ?? b;
  if (stopped) {
    const intervention = ["discontinuation", "withdrawal", "cessation"]
      .map((word) => `${stopped} ${word}`)
      .join(" or ");
    return { asks: "benefit", phrases: { intervention, condition: who } };
  }

  const predicate = findPredicate(statement);
  // The first verb decides: "aspirin prevents strokes caused by…" is no passive.
  const precedes = (subject = ""): boolean => !predicate || subject.length <= predicate.before.length;
  for (const { asks, pattern } of PATTERNS) {
    const { who, ...phrases } = pattern.exec(statement)?.groups ?? {};
    const subject = [who, phrases.outcome].find((phrase) => phrase && statement.startsWith(phrase));
    if (!phrases.intervention || !precedes(subject) || /\b(?:who|that|which)$/i.test(subject ?? "")) continue;
    if (subject && / not$/i.test(subject)) {
      return { asks: "equivalence", phrases: { ...phrases, [who ? "condition" : "outcome"]: subject.slice(0, -4) } };
    }
    return { asks, phrases: { ...phrases, condition: who } };
  }

  const { outcome, intervention, up } = COMPARATIVE.exec(statement)?.groups ?? {};
  if (outcome && precedes(outcome)) {
    const arms = intervention?.replace(/than (?:with|in|on|after) /i, "than ");
    return { asks: up ? "increase" : "decrease", phrases: { outcome, intervention: arms } };
  }
  if (!predicate || (predicate.ambiguous && !isAsked)) return undefined;
  const { asks, before, object, after } = predicate;
  const isAnyHarm = /^(?:any |serious )*(?:side[- ]effects|adverse (?:effects|events))$/i.test(after);
  return { asks, phrases: { intervention: before, [object]: isAnyHarm ? THEMES.harms : after } };
}
