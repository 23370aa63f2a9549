import { requiredTerms, type Understanding } from "../domain/concepts.js";
import { contentWords } from "../text/words.js";
import { type Phrases, toConcepts } from "./phrases-to-concepts.js";
import { findPredicate } from "./predicates.js";

type Reading = Pick<Understanding, "kind" | "asks"> & { phrases: Phrases };

const AUXILIARY = /^(?:is|are|was|were|do|does|did|can|could|should|will|would|may|might|must|has|have) /i;
const OPENER = /^(?:what|which|how|why|when|who|where)\b/i;
const PREAMBLE =
  /^(?:please |can you |could you |tell me |i(?:'d| would)? (?:want|like|need) to know |find out )+|^(?:what(?:'s| is) the |is there (?:any |good )?)evidence (?=that |whether )|^is it true (?=that )/i;
const HIGHER_OR_LOWER =
  /^(?:is|are|was|were) (?<outcome>.+?),? (?:higher|lower),? (?:or )?(?:higher|lower)(?:,? or (?:the same|unchanged|no different))?,? (?:when )?(?:comparing|with|in|for|after|on|between)? ?(?<arms>.+)$/i;
const COMPARATIVE =
  /^(?<outcome>.+?) (?:(?<up>higher|greater|longer|more (?:common|frequent|likely))|lower|shorter|less (?:common|frequent|likely)) (?:with|in|on|after|among) (?<intervention>.+)$/i;
const HARMS = "(?:side[- ]effects|adverse (?:effects|events|reactions)|harms|risks|safety(?: profile)?|toxicity)";
const HARM_TERMS = "adverse events or adverse effects or side effects or safety";
const BENEFIT_TERMS = "efficacy or effective or pharmacotherapy";
const WHAT = "^what(?:'s| is| are| was| were) (?:the )?(?:\\S+ ){0,2}?";

const OPEN_FRAMES: [asks: Understanding["asks"], pattern: RegExp, fixed?: Phrases][] = [
  [
    "harm",
    new RegExp(`(?:${WHAT}|^)${HARMS} (?:of|with|from|associated with) (?<intervention>.+)`, "i"),
    { outcome: HARM_TERMS },
  ],
  [
    "harm",
    new RegExp(`^(?:what|which) ${HARMS} (?:does|do|can) (?<intervention>.+) (?:have|cause)`, "i"),
    { outcome: HARM_TERMS },
  ],
  ["harm", /^how safe (?:is|are) (?<intervention>.+)/i, { outcome: HARM_TERMS }],
  [
    "other",
    new RegExp(`(?:${WHAT}|^)mechanisms?(?: of action)? (?:of|behind|for) (?<intervention>.+)`, "i"),
    { outcome: "mechanism or mode of action" },
  ],
  [
    "other",
    /^how (?:does|do) (?<intervention>.+?) (?:work|act)\b(?<condition>.*)/i,
    { outcome: "mechanism or mode of action" },
  ],
  ["other", /^how (?:does|do) (?<intervention>.+?) compare (?:with|to) (?<comparator>.+)/i],
  [
    "other",
    new RegExp(`(?:${WHAT}|^(?:the )?)(?:effects?|impact|influence) of (?<intervention>.+?) on (?<outcome>.+)`, "i"),
  ],
  [
    "other",
    new RegExp(
      `(?:${WHAT}|^(?:the )?)(?:effects?|role|efficacy|effectiveness|benefits?|evidence|doses?|dosage) (?:of|for|on|about) (?<intervention>.+)`,
      "i",
    ),
  ],
  [
    "other",
    /^what (?:is known|do we know|does (?:the )?(?:evidence|research|literature) (?:say|show)) (?:about|on|of) (?<intervention>.+)/i,
  ],
  [
    "other",
    /^how (?:effective|useful|good|well (?:does|do)) (?:is |are )?(?<intervention>.+?)(?: work\b(?<condition>.*))?$/i,
  ],
  [
    "other",
    /^(?:what|which)\b.*?\b(?:treatments?|therap(?:y|ies)|drugs?|medications?|medicines?|interventions?|options?|works?|helps?)\b.*? (?:for|in|treat|treating|against|with) (?<condition>.+)/i,
    { outcome: BENEFIT_TERMS },
  ],
  [
    "other",
    /^how (?:is|are|should|can) (?<condition>.+?) (?:be )?(?:best )?(?:treated|managed)/i,
    { outcome: BENEFIT_TERMS },
  ],
  [
    "other",
    /^what (?:causes|are the (?:causes of|risk factors for)) (?<condition>.+)/i,
    { outcome: "risk factors or aetiology or etiology or cause" },
  ],
];

/** Reads a question by rules: what kind it is, what "yes" would mean, and its concepts with their synonyms. */
export function readQuestion(question: string): Understanding {
  const { clause, topic } = mainClause(question);
  const { phrases, ...form } = readDirection(clause) ?? readYesNo(clause) ?? readOpen(clause);
  let concepts = toConcepts({ ...phrases, condition: phrases.condition || topic });
  if (requiredTerms(concepts).length === 0) {
    const keywords = contentWords(question).join(" ") || question;
    concepts = { ...concepts, intervention: [keywords] };
  }
  return { ...concepts, ...form, planner: "rules" };
}

/** "Statins after stroke: are they safe?" is about what stands before the colon. */
function mainClause(question: string): { clause: string; topic?: string } {
  const parts = question
    .replace(/\s+/g, " ")
    .replace(/[’‘]/g, "'")
    .split(/[:?]\s*|(?<!\bvs|\b[A-Za-z])\. |\s[-–—]+\s|--|(?<=^(?:in|for|among) [^,]+), /i)
    .map((part) =>
      part
        .trim()
        .replace(/[.!]$/, "")
        .replace(PREAMBLE, "")
        .replace(/^(?:that|whether|if) /i, "does "),
    )
    .filter(Boolean);
  const asking = parts.findIndex((part) => AUXILIARY.test(part) || OPENER.test(part));
  if (asking < 0) return { clause: parts.join(" ") + (question.trim().endsWith("?") ? "?" : "") };
  const [clause = "", topic] = [parts[asking], parts[asking - 1]];
  const pronoun = /(?<=^\w+ )(?:it|they|this)\b/i;
  return topic && pronoun.test(clause) ? { clause: clause.replace(pronoun, () => topic) } : { clause, topic };
}

function readDirection(clause: string): Reading | undefined {
  const { outcome, arms } = HIGHER_OR_LOWER.exec(clause)?.groups ?? {};
  if (!outcome || !arms) return undefined;
  const marker = [/ (?:compared (?:with|to)|versus|vs\.?|than(?: with| in)?) /i, / to /i, / and /i, / with /i].find(
    (each) => each.test(arms),
  );
  const [intervention, ...rest] = marker ? arms.split(marker) : [arms];
  return { kind: "direction", asks: "other", phrases: { outcome, intervention, comparator: rest.join(" to ") } };
}

function readYesNo(clause: string): Reading | undefined {
  if (OPENER.test(clause)) return undefined;
  const isAsked = AUXILIARY.test(clause);
  const statement = clause.replace(AUXILIARY, "").replace(/\?$/, "");
  const yesNo = (asks: Reading["asks"], phrases: Phrases): Reading => ({ kind: "yes-no", asks, phrases });

  const link = /^there (?:an?|any) (?:association|relationship|link|correlation) between (.+?) and (.+)/i.exec(
    statement,
  );
  if (link) return yesNo("difference", { intervention: link[1], outcome: link[2] });
  const gain =
    /^(?:there (?:an?y? )?(?:benefit|role) (?:of|for|from|to) (?<a>.+)|(?<who>.+?) (?:benefit from|take|receive|be (?:given|treated with)) (?<b>.+))/i.exec(
      statement,
    )?.groups;
  if (gain) return yesNo("benefit", { intervention: gain.a ?? gain.b, condition: gain.who });

  const predicate = findPredicate(statement.replace(/ (?:is|are|can|does) /i, " "));
  const { outcome, intervention, up } = (isAsked && !predicate && COMPARATIVE.exec(statement)?.groups) || {};
  if (outcome)
    return yesNo(up ? "increase" : "decrease", {
      outcome,
      intervention: intervention?.replace(/than (?:with|in|on) /i, "than "),
    });
  if (predicate) return yesNo(predicate.asks, { intervention: predicate.before, [predicate.object]: predicate.after });
  if (!isAsked && !clause.endsWith("?")) return undefined;
  return yesNo(!isAsked && / for /i.test(statement) ? "benefit" : "other", { intervention: statement });
}

function readOpen(clause: string): Reading {
  for (const [asks, pattern, fixed] of OPEN_FRAMES) {
    const groups = pattern.exec(clause)?.groups;
    if (groups) return { kind: "open", asks, phrases: { ...fixed, ...groups } };
  }
  const rest = clause
    .replace(/^(?:what|which|how|why|when|who|where)(?:'s| much| many| long| often| common)? /i, "")
    .replace(AUXILIARY, "");
  const predicate = findPredicate(rest);
  const phrases = predicate
    ? { intervention: predicate.before, [predicate.object]: predicate.after }
    : { intervention: rest };
  return { kind: "open", asks: "other", phrases };
}
